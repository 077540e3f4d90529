import { useMutation, useQuery } from "@tanstack/react-query";
import { useLocation, useSearch } from "@tanstack/react-router";
import { type ReactElement, useEffect, useRef } from "react";
import { authApi, sessionQuery } from "../../api/session.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorState } from "../../ui/error-state.tsx";
import { LoadingState } from "../../ui/loading-state.tsx";
import { useRetryAfter } from "../../ui/use-retry-after.ts";
import { LanguageMenu, ThemeMenu } from "../preference-menus.tsx";
import { messages } from "./messages.ts";
import { SignInForm } from "./sign-in-form.tsx";

/** Only a page of this console may follow a sign-in. */
function localPath(next = "/"): string {
  return /^\/(?![/\\])\S*$/.test(next) ? next : "/";
}

/** Opens a link at once, unless that would replace someone's session and use up an invitation meant for another. */
function OpenedLink({ token, next }: { token: string; next: string }): ReactElement {
  const t = useMessages(messages);
  const session = useQuery({ ...sessionQuery, refetchOnWindowFocus: false, refetchOnMount: "always" });
  const enter = (): void => location.replace(next);
  const attempt = useMutation({ mutationFn: () => authApi.link.$post({ json: { token } }), onSuccess: enter });
  useRetryAfter(attempt.error, attempt.mutate);

  const isNobodySignedIn = session.isError && !session.isFetching;
  const hasTried = useRef(false);
  useEffect(() => {
    if (!isNobodySignedIn || hasTried.current) return;
    hasTried.current = true;
    attempt.mutate();
  }, [isNobodySignedIn, attempt.mutate]);

  const failure = attempt.error && <ErrorState error={attempt.error} />;
  if (session.isSuccess) {
    return (
      <>
        <p>{t.alreadySignedIn(session.data.name)}</p>
        {failure}
        <div className="flex flex-col gap-2">
          <Button variant="primary" className="h-auto min-h-8 whitespace-normal" onPress={enter}>
            {t.stayAs(session.data.name)}
          </Button>
          <Button isPending={attempt.isPending} onPress={() => attempt.mutate()}>
            {t.useLink}
          </Button>
        </div>
      </>
    );
  }
  if (!failure) return <LoadingState label={t.signingIn} />;
  return (
    <>
      {failure}
      <SignInForm next={next} onSignedIn={enter} />
    </>
  );
}

export function SignInPage(): ReactElement {
  const t = useMessages(messages);
  const search = useSearch({ from: "/sign-in" });
  const next = localPath(search.next);
  const providerFailure = new Map(Object.entries(t.providerFailures)).get(search.error ?? "");
  const token = useLocation({ select: ({ hash }) => hash });

  return (
    <main className="mx-auto flex max-w-md flex-col gap-3 px-4 pt-[16vh] sm:px-6">
      <div className="card flex flex-col gap-5 p-6 shadow-xs sm:p-8">
        <img src="/favicon.svg" alt="" className="size-9" />
        <div>
          <h1 className="text-xl font-semibold tracking-tight">{t.title}</h1>
          <p className="mt-1 text-muted">{t.tagline}</p>
        </div>
        {providerFailure && <ErrorState error={providerFailure} />}
        {token ? (
          <OpenedLink key={token} token={token} next={next} />
        ) : (
          <SignInForm next={next} onSignedIn={() => location.replace(next)} />
        )}
      </div>
      <div className="flex justify-center">
        <LanguageMenu />
        <ThemeMenu />
      </div>
    </main>
  );
}
