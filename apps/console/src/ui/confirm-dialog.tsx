import { useMutation } from "@tanstack/react-query";
import type { ReactElement, ReactNode } from "react";
import { Button } from "./button.tsx";
import { CancelButton } from "./cancel-button.tsx";
import { Dialog } from "./dialog.tsx";
import { ErrorState } from "./error-state.tsx";

interface ConfirmDialogProps {
  title: string;
  action: string;
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function ConfirmDialog({ title, action, onConfirm, onClose, children }: ConfirmDialogProps): ReactElement {
  const { mutate, isPending, error } = useMutation({ mutationFn: onConfirm, onSuccess: onClose });
  return (
    <Dialog
      role="alertdialog"
      size="sm"
      title={title}
      onClose={onClose}
      onSubmit={() => isPending || mutate()}
      footer={
        <>
          <CancelButton autoFocus onPress={onClose} />
          <Button type="submit" variant="danger" isPending={isPending}>
            {action}
          </Button>
        </>
      }
    >
      {children}
      {error && <ErrorState error={error} />}
    </Dialog>
  );
}
