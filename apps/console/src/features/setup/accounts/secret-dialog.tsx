import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { CopyButton } from "../../../ui/copy-button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { messages } from "./messages.ts";

export interface Secret {
  title: string;
  label: string;
  hint: string;
  value: string;
}

/** The one showing of a link or a token. */
export function SecretDialog({ secret, onClose }: { secret: Secret; onClose: () => void }): ReactElement {
  const t = useMessages(messages);
  const footer = (
    <>
      <Button onPress={onClose}>{t.done}</Button>
      <CopyButton text={secret.value} variant="primary" size="md" />
    </>
  );
  return (
    <Dialog title={secret.title} footer={footer} onClose={onClose}>
      <TextField
        label={secret.label}
        description={secret.hint}
        value={secret.value}
        inputProps={{ onFocus: (event) => event.currentTarget.select() }}
        isReadOnly
        autoFocus
        mono
      />
    </Dialog>
  );
}
