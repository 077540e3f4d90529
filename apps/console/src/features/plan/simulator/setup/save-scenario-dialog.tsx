import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { useMessages } from "../../../../i18n/locale.ts";
import { FormDialog } from "../../../../ui/form-dialog.tsx";
import { TextField } from "../../../../ui/text-field.tsx";
import { useFormField } from "../../../../ui/use-form-field.ts";
import { messages } from "./messages.ts";

interface SaveScenarioDialogProps {
  onSave: (name: string) => Promise<void>;
  onClose: () => void;
}

export function SaveScenarioDialog({ onSave, onClose }: SaveScenarioDialogProps): ReactElement {
  const t = useMessages(messages);
  const form = useForm({ defaultValues: { name: "" } });
  return (
    <FormDialog
      form={form}
      title={t.saveScenario}
      action={t.save}
      size="sm"
      onSubmit={({ name }) => onSave(name)}
      onClose={onClose}
    >
      <TextField autoFocus label={t.name} description={t.scenarioExplained} {...useFormField(form, "name")} />
    </FormDialog>
  );
}
