import { useMutation } from "@tanstack/react-query";
import type { FieldError } from "@usher/engine";
import type { ReactElement, ReactNode } from "react";
import { type FieldPath, type FieldValues, type UseFormReturn, useFormState } from "react-hook-form";
import { ApiError } from "../api/api-error.ts";
import { useMessages } from "../i18n/locale.ts";
import { Button } from "./button.tsx";
import { CancelButton } from "./cancel-button.tsx";
import { Dialog } from "./dialog.tsx";
import { ErrorState } from "./error-state.tsx";
import { fieldName } from "./form-resolver.ts";
import { messages } from "./messages.ts";

interface FormDialogProps<Values extends FieldValues, Output, Result> {
  form: UseFormReturn<Values, unknown, Output>;
  title: string;
  action: string;
  size?: "sm" | "md" | "lg";
  /** Gets what the form's resolver made of the values. */
  onSubmit: (output: Output) => Result | Promise<Result>;
  /** Follows a submit that succeeded. By default the dialog closes. */
  onDone?: (result: Result) => void;
  onClose: () => void;
  children: ReactNode;
}

/** A dialog round a form. The server's errors go to their fields, or below them if they name none. */
export function FormDialog<Values extends FieldValues, Output, Result>(
  props: FormDialogProps<Values, Output, Result>,
): ReactElement {
  const { form, title, action, size, onSubmit, onClose, onDone = () => onClose(), children } = props;
  const t = useMessages(messages);
  const { errors } = useFormState({ control: form.control });

  function errorsAtFields(failure: Error): FieldError[] {
    const named = failure instanceof ApiError ? failure.errors : [];
    return named.filter((each) => Object.hasOwn(form.getValues(), fieldName(each)));
  }

  const { mutate, error, isPending } = useMutation({
    mutationFn: async (output: Output) => onSubmit(output),
    // The result may be a secret.
    gcTime: 0,
    onError(failure) {
      for (const each of errorsAtFields(failure).toReversed()) {
        form.setError(fieldName(each) as FieldPath<Values>, { message: each.message }, { shouldFocus: true });
      }
    },
  });
  const submit = form.handleSubmit((output) => mutate(output, { onSuccess: (result) => onDone(result) }));

  const footer = (
    <>
      <CancelButton onPress={onClose} />
      <Button type="submit" variant="primary" isPending={isPending}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} size={size} onClose={onClose} onSubmit={() => isPending || submit()} footer={footer}>
      {children}
      {error && errorsAtFields(error).length === 0 && <ErrorState error={error} />}
      {Object.keys(errors).length > 0 && (
        <p role="alert" className="text-xs text-danger">
          {t.correctFields}
        </p>
      )}
    </Dialog>
  );
}
