import { useMutation } from "@tanstack/react-query";
import type { FieldError } from "@usher/engine";
import type { ReactElement, ReactNode } from "react";
import { ApiError } from "../../../api/api-error.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { ErrorState } from "../../../ui/error-state.tsx";
import { messages } from "./messages.ts";

/** The message for the field with this path, or for anything inside it. */
export type ErrorAt = (path: string) => string | undefined;

interface FormDialogProps {
  title: string;
  action: string;
  isDanger?: boolean;
  size?: "sm" | "md" | "lg";
  /** The dialog closes when this succeeds. */
  onSubmit: () => Promise<void>;
  onClose: () => void;
  children: (errorAt: ErrorAt) => ReactNode;
}

/** For `onSubmit` to throw, when it finds mistakes without the server. */
export function invalid(errors: FieldError[]): ApiError {
  return new ApiError(422, { code: "InvalidInput", errors });
}

export function FormDialog({
  title,
  action,
  isDanger,
  size,
  onSubmit,
  onClose,
  children,
}: FormDialogProps): ReactElement {
  const t = useMessages(messages);
  const { mutate, error, isPending } = useMutation({ mutationFn: onSubmit });
  const errors = error instanceof ApiError ? error.errors : [];
  const errorAt: ErrorAt = (field) => errors.find(({ path }) => `${path}.`.startsWith(`${field}.`))?.message;
  const submit = (): void => void (isPending || mutate(undefined, { onSuccess: onClose }));
  const footer = (
    <>
      <Button onPress={onClose}>{t.cancel}</Button>
      <Button type="submit" variant={isDanger ? "danger" : "primary"} isPending={isPending}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog
      title={title}
      size={size}
      role={isDanger ? "alertdialog" : "dialog"}
      onClose={onClose}
      onSubmit={submit}
      footer={footer}
    >
      {children(errorAt)}
      {error && errors.length === 0 && <ErrorState error={error} />}
      {errors.length > 0 && (
        <p role="alert" className="text-xs text-danger">
          {t.correctFields}
        </p>
      )}
    </Dialog>
  );
}
