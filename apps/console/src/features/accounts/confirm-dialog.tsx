import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Callout } from "../../ui/callout.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { refreshAccounts } from "./accounts-api.ts";
import { messages } from "./messages.ts";

export interface Question {
  title: string;
  consequence: string;
  confirmLabel: string;
  act: () => Promise<unknown>;
}

export function ConfirmDialog({ question, onClose }: { question: Question; onClose: () => void }): ReactElement {
  const t = useMessages(messages);
  const action = useMutation({ mutationFn: question.act, onSuccess: onClose, onSettled: () => void refreshAccounts() });
  const footer = (
    <>
      <Button onPress={onClose} autoFocus>
        {t.cancel}
      </Button>
      <Button variant="danger" isPending={action.isPending} onPress={() => action.mutate()}>
        {question.confirmLabel}
      </Button>
    </>
  );
  return (
    <Dialog title={question.title} role="alertdialog" size="sm" footer={footer} onClose={onClose}>
      <p>{question.consequence}</p>
      {action.error && <Callout tone="danger">{action.error.message}</Callout>}
    </Dialog>
  );
}
