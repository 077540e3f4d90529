import type { ReactElement } from "react";
import type { UseFormReturn } from "react-hook-form";
import { useMessages } from "../../../../i18n/locale.ts";
import { TextArea } from "../../../../ui/text-area.tsx";
import { TextField } from "../../../../ui/text-field.tsx";
import { useFormField } from "../../../../ui/use-form-field.ts";
import { messages } from "./messages.ts";

export interface Heading {
  title: string;
  description: string;
}

export function HeadingFields({ form }: { form: UseFormReturn<Heading> }): ReactElement {
  const t = useMessages(messages);
  return (
    <>
      <TextField autoFocus label={t.titleField} {...useFormField(form, "title")} />
      <TextArea label={t.descriptionField} {...useFormField(form, "description")} />
    </>
  );
}
