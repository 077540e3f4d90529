import { listSchema, type NamedList, validate } from "@usher/engine";
import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { ChipsField } from "../../../../ui/chips-field.tsx";
import { FormDialog } from "../../../../ui/form-dialog.tsx";
import { mistakeAt, resolverOf } from "../../../../ui/form-resolver.ts";
import { TextField } from "../../../../ui/text-field.tsx";
import { useFormField } from "../../../../ui/use-form-field.ts";
import { messages as draftMessages } from "../../draft/messages.ts";
import { messages } from "../messages.ts";

interface NewListDialogProps {
  initial: NamedList;
  taken: readonly NamedList[];
  onCreate: (list: NamedList) => void;
  onClose: () => void;
}

/** Saves nothing: the list joins the draft. */
export function NewListDialog({ initial, taken, onCreate, onClose }: NewListDialogProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const form = useForm({
    defaultValues: { description: "", ...initial },
    resolver: resolverOf(({ id, description, values }: Required<NamedList>) =>
      taken.some((list) => list.id === id)
        ? mistakeAt("id", draftMessages[locale].idTaken(id))
        : validate(listSchema, { id, ...(description && { description }), values }, locale),
    ),
  });
  return (
    <FormDialog form={form} title={t.lists.newTitle} action={t.lists.use} onSubmit={onCreate} onClose={onClose}>
      <p className="text-muted">{t.lists.newHint}</p>
      <TextField label={t.lists.id} autoFocus {...useFormField(form, "id")} />
      <TextField label={t.description} {...useFormField(form, "description")} />
      <ChipsField label={t.lists.values} placeholder={t.listPlaceholder} {...useFormField(form, "values")} />
    </FormDialog>
  );
}
