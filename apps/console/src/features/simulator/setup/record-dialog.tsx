import { type ReactElement, useState } from "react";
import { json } from "../../../api/client.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { useFormat } from "../../../i18n/use-format.ts";
import { DateTimeField } from "../../../ui/date-time-field.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { api } from "../api.ts";
import { FormDialog } from "./form-dialog.tsx";
import { lastWeek } from "./last-week.ts";
import { messages } from "./messages.ts";

export interface WorkloadDialogProps {
  onAdded: (workloadId: string) => Promise<void>;
  onClose: () => void;
}

export function RecordDialog({ onAdded, onClose }: WorkloadDialogProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const [form, setForm] = useState(() => ({ name: t.recordedName(format.date(Date.now())), ...lastWeek() }));

  async function record(): Promise<void> {
    await onAdded((await json(api.workloads.recorded.$post({ json: form }))).id);
  }

  return (
    <FormDialog title={t.record} action={t.addWorkload} onSubmit={record} onClose={onClose}>
      {(errorAt) => (
        <>
          <p className="text-muted">{t.recordExplained}</p>
          <TextField
            label={t.name}
            value={form.name}
            onChange={(name) => setForm({ ...form, name })}
            error={errorAt("name")}
          />
          <div className="grid grid-cols-2 gap-3">
            {(["from", "to"] as const).map((end) => (
              <DateTimeField
                key={end}
                label={t[end]}
                timeZone={format.timeZone}
                value={form[end]}
                onChange={(instant) => setForm({ ...form, [end]: instant ?? "" })}
                error={errorAt(end)}
              />
            ))}
          </div>
        </>
      )}
    </FormDialog>
  );
}
