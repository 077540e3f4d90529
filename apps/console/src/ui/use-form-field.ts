import {
  type Control,
  type FieldPath,
  type FieldPathValue,
  type FieldValues,
  type RefCallBack,
  useController,
} from "react-hook-form";

interface FormField<Value> {
  value: Value;
  onChange: (value: Value) => void;
  onBlur: () => void;
  error: string | undefined;
  /** A refused submit puts the focus on the first field with an error, in the order of the calls to this hook. */
  ref: RefCallBack;
}

/** The props that tie one of the shared fields to a form. */
export function useFormField<Values extends FieldValues, Name extends FieldPath<Values>, Output>(
  { control }: { control: Control<Values, unknown, Output> },
  name: Name,
): FormField<FieldPathValue<Values, Name>> {
  const { field, fieldState } = useController({ control, name });
  const { value, onChange, onBlur, ref } = field;
  return { value, onChange, onBlur, ref, error: fieldState.error?.message };
}
