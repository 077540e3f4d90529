import { useMutation, useQuery } from "@tanstack/react-query";
import { type FormEvent, type ReactElement, useState } from "react";
import { json } from "../../api/client.ts";
import { authApi } from "../../api/session.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { ButtonAnchor } from "../../ui/button-link.tsx";
import { TextField } from "../../ui/text-field.tsx";
import { useRetryAfter } from "../../ui/use-retry-after.ts";
import { messages } from "./messages.ts";

interface SignInFormProps {
  /** Where single sign-on comes back to. Without it, that happens in a new tab and this page stays. */
  next?: string;
  onSignedIn: () => unknown;
}

export function SignInForm({ next, onSignedIn }: SignInFormProps): ReactElement {
  const t = useMessages(messages);
  const [link, setLink] = useState("");
  const hasProvider = useQuery({ queryKey: ["sign-in-methods"], queryFn: () => json(authApi.methods.$get()) }).data
    ?.provider;
  const attempt = useMutation({
    mutationFn: async () => {
      if (link.trim() === "") throw new Error(t.pasteLink);
      await authApi.link.$post({ json: { token: link.trim().replace(/^.*#/, "") } });
      await onSignedIn();
    },
  });
  useRetryAfter(attempt.error, attempt.reset);

  function submit(event: FormEvent): void {
    event.preventDefault();
    attempt.mutate();
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-3">
      {hasProvider && (
        <ButtonAnchor
          variant="primary"
          className="mb-2"
          href={`/auth/provider?${new URLSearchParams({ next: next ?? "/" })}`}
          target={next ? undefined : "_blank"}
        >
          {t.singleSignOn}
        </ButtonAnchor>
      )}
      <TextField
        label={t.signInLink}
        value={link}
        onChange={setLink}
        placeholder={`${location.origin}/sign-in#…`}
        error={attempt.error?.message}
      />
      <Button type="submit" variant={hasProvider ? "secondary" : "primary"} isPending={attempt.isPending}>
        {t.signIn}
      </Button>
      <p className="text-xs text-muted">
        {t.whereToGetLink} <code className="whitespace-nowrap text-ink">usher link</code>
      </p>
    </form>
  );
}
