import {
  type FieldError,
  type FieldPath,
  type FieldPathValue,
  get,
  useController,
  useFormState,
} from "react-hook-form";
import type { FormValues } from "../model/rule-draft.ts";
import { useEditor } from "../state/editor-context.ts";
import { type Notes, useShownError, useWarning } from "./notes.tsx";

export type ActionName = `actions.${number}`;
export type ServerName = `${ActionName}.servers.${number}`;

interface Binding<Value> extends Notes {
  value: Value;
  onChange: (value: Value) => void;
}

function useErrorText(error: FieldError | undefined): string | undefined {
  return useShownError(error?.message, error?.type === "required");
}

/** The props that tie one of the shared controls to a field of the form. */
export function useField<Name extends FieldPath<FormValues>>(name: Name): Binding<FieldPathValue<FormValues, Name>> {
  const { field, fieldState } = useController({ control: useEditor().store.form.control, name });
  const { value, onChange } = field;
  return { value, onChange, error: useErrorText(fieldState.error), warning: useWarning(name) };
}

/** For text that may be left out: emptied, it is no longer stored. */
export function useOptionalText(name: "description" | `${ActionName}.reason`): Binding<string> {
  const field = useField(name);
  return { ...field, value: field.value ?? "", onChange: (text) => field.onChange(text || null) };
}

/** The error of a list as a whole, such as that it is empty. */
export function useListError(name: "actions" | `${ActionName}.servers`): string | undefined {
  const { errors } = useFormState({ control: useEditor().store.form.control, name });
  return useErrorText(get(errors, `${name}.root`));
}
