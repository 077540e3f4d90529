import type { Objections } from "@usher/server/policy/override.ts";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { messages } from "./messages.ts";
import { ObjectionList } from "./objection-list.tsx";

export interface OverrideDialogProps {
  objections: Objections;
  /** With the reason, or with nothing if the person goes back. */
  onAnswer: (reason?: string) => void;
}

export function OverrideDialog({ objections, onAnswer }: OverrideDialogProps): ReactElement {
  const t = useMessages(messages);
  const [reason, setReason] = useState("");
  const [hasTried, setTried] = useState(false);
  return (
    <Dialog
      title={t.overrideTitle}
      role="alertdialog"
      onClose={() => onAnswer()}
      onSubmit={() => (reason.trim() ? onAnswer(reason.trim()) : setTried(true))}
      footer={
        <>
          <Button onPress={() => onAnswer()}>{t.goBack}</Button>
          <Button type="submit" variant="danger">
            {t.override}
          </Button>
        </>
      }
    >
      <ObjectionList {...objections} />
      <TextField
        label={t.reason}
        description={t.reasonHelp}
        error={hasTried && !reason.trim() ? t.reasonRequired : undefined}
        value={reason}
        onChange={setReason}
        inputProps={{ maxLength: 500 }}
        autoFocus
      />
    </Dialog>
  );
}
