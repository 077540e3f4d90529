import { useMutation } from "@tanstack/react-query";
import { type FormEvent, type ReactElement, useState } from "react";
import { signIn } from "../../api/session.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { linkToken } from "./link-token.ts";
import { messages } from "./messages.ts";

export function SignInForm({ onSignedIn }: { onSignedIn?: () => void }): ReactElement {
  const t = useMessages(messages);
  const [link, setLink] = useState("");
  const attempt = useMutation({
    mutationFn: async () => {
      if (link.trim() === "") throw new Error(t.pasteLink);
      await signIn(linkToken(link));
    },
    onSuccess: onSignedIn,
  });

  function submit(event: FormEvent): void {
    event.preventDefault();
    attempt.mutate();
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-3">
      <TextField
        label={t.link}
        value={link}
        onChange={setLink}
        placeholder={`${location.origin}/sign-in#token=…`}
        error={attempt.error?.message}
      />
      <Button type="submit" variant="primary" isPending={attempt.isPending}>
        {t.signIn}
      </Button>
      <p className="text-xs text-muted">
        {t.whereToGetLink} <code className="whitespace-nowrap text-ink">usher link</code>
      </p>
    </form>
  );
}
