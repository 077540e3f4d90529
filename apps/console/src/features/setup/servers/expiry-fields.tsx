import { Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { NumberField } from "../../../ui/number-field.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { messages } from "./messages.ts";
import type { ServerDraft } from "./pool-draft.ts";

type Expiries = ServerDraft["expiries"];

interface ExpiryFieldsProps {
  expiries: Expiries;
  isReadOnly: boolean;
  /** Takes a path in the server. */
  errorAt: (path: string) => string | undefined;
  onChange: (expiries: Expiries) => void;
}

export function ExpiryFields({ expiries, isReadOnly, errorAt, onChange }: ExpiryFieldsProps): ReactElement {
  const t = useMessages(messages);
  return (
    <div className="col-span-full flex flex-col items-start gap-2">
      {expiries.map((expiry, at) => (
        <div key={at} className="flex items-start gap-2">
          <TextField
            label={t.fields.expires}
            inputProps={{ type: "date", max: "9999-12-31" }}
            isReadOnly={isReadOnly}
            value={expiry.date}
            error={errorAt(`expiries.${at}.date`)}
            onChange={(date) => onChange(expiries.with(at, { ...expiry, date }))}
          />
          <NumberField
            label={t.fields.expiringSeats}
            className="w-28"
            min={0}
            isReadOnly={isReadOnly}
            value={expiry.seats}
            error={errorAt(`expiries.${at}.seats`)}
            onChange={(seats) => onChange(expiries.with(at, { ...expiry, seats }))}
          />
          {!isReadOnly && (
            <IconButton
              icon={X}
              label={t.removeExpiry}
              className="mt-5"
              onPress={() => onChange(expiries.toSpliced(at, 1))}
            />
          )}
        </div>
      ))}
      {!isReadOnly && (
        <Button size="sm" icon={Plus} onPress={() => onChange([...expiries, { date: "", seats: null }])}>
          {t.addExpiry}
        </Button>
      )}
    </div>
  );
}
