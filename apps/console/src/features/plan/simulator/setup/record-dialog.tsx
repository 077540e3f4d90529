import { validate } from "@usher/engine";
import { recordSchema } from "@usher/server/contract";
import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { json } from "../../../../api/client.ts";
import { api } from "../../../../api/simulation.ts";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { DateTimeField } from "../../../../ui/date-time-field.tsx";
import { FormDialog } from "../../../../ui/form-dialog.tsx";
import { resolverOf } from "../../../../ui/form-resolver.ts";
import { TextField } from "../../../../ui/text-field.tsx";
import { useFormField } from "../../../../ui/use-form-field.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import { lastWeek } from "./last-week.ts";
import { messages } from "./messages.ts";

export interface WorkloadDialogProps {
  onAdded: (workloadId: string) => Promise<void>;
  onClose: () => void;
}

interface RecordForm {
  name: string;
  from: string | null;
  to: string | null;
}

export function RecordDialog({ onAdded, onClose }: WorkloadDialogProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const { date, timeZone } = useFormat();
  const form = useForm({
    defaultValues: { name: t.recordedName(date(Date.now())), ...lastWeek() },
    resolver: resolverOf(({ name, from, to }: RecordForm) =>
      validate(recordSchema, { name, from: from ?? "", to: to ?? "" }, locale),
    ),
  });
  return (
    <FormDialog
      form={form}
      title={t.record}
      action={t.addWorkload}
      onSubmit={async (body) => onAdded((await json(api.workloads.recorded.$post({ json: body }))).id)}
      onClose={onClose}
    >
      <p className="text-muted">{t.recordExplained}</p>
      <TextField label={t.name} {...useFormField(form, "name")} />
      <div className="grid gap-3 sm:grid-cols-2">
        <DateTimeField label={t.from} timeZone={timeZone} {...useFormField(form, "from")} />
        <DateTimeField label={t.to} timeZone={timeZone} {...useFormField(form, "to")} />
      </div>
    </FormDialog>
  );
}
