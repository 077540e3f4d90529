import { useMutation } from "@tanstack/react-query";
import { useLocation, useRouter, useSearch } from "@tanstack/react-router";
import { type ReactElement, useEffect, useRef } from "react";
import { resumeSession, signIn } from "../../api/session.ts";
import { LanguageMenu, ThemeMenu } from "../../app/preference-menus.tsx";
import { useMessages } from "../../i18n/locale.ts";
import { ErrorState } from "../../ui/error-state.tsx";
import { LoadingState } from "../../ui/loading-state.tsx";
import { messages } from "./messages.ts";
import { SignInForm } from "./sign-in-form.tsx";

/** Only a page of this console may follow a sign-in. */
function localPath(next = "/"): string {
  return /^\/(?![/\\])\S*$/.test(next) ? next : "/";
}

/** A used link still lets in someone who is signed in, as when it is opened twice. */
async function openLink(token: string): Promise<void> {
  await signIn(token).catch((refusal: unknown) => resumeSession().catch(() => Promise.reject(refusal)));
}

export function SignInPage(): ReactElement {
  const t = useMessages(messages);
  const { history } = useRouter();
  const { next, error: failure } = useSearch({ strict: false });
  const providerFailure = new Map(Object.entries(t.providerFailures)).get(failure ?? "");
  const token = useLocation({ select: ({ hash }) => hash });
  const enter = (): void => history.replace(localPath(next));
  const { mutate: open, isPending, error } = useMutation({ mutationFn: openLink, onSuccess: enter });

  const triedToken = useRef("");
  useEffect(() => {
    if (token === "" || token === triedToken.current) return;
    triedToken.current = token;
    open(token);
  }, [token, open]);

  return (
    <main className="mx-auto flex max-w-md flex-col gap-3 px-6 pt-[16vh]">
      <div className="card flex flex-col gap-5 p-8 shadow-xs">
        <img src="/favicon.svg" alt="" className="size-9" />
        <div>
          <h1 className="text-xl font-semibold tracking-tight">{t.title}</h1>
          <p className="mt-1 text-muted">{t.tagline}</p>
        </div>
        {providerFailure && <ErrorState error={providerFailure} />}
        {error && <ErrorState error={error} />}
        {isPending ? <LoadingState label={t.signingIn} /> : <SignInForm next={localPath(next)} onSignedIn={enter} />}
      </div>
      <div className="flex justify-center">
        <LanguageMenu />
        <ThemeMenu />
      </div>
    </main>
  );
}
