import { type ReactElement, useEffect } from "react";
import { resumeSession, signOut } from "../../api/session.ts";
import { useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { toastError } from "../../ui/toast.tsx";
import { messages } from "./messages.ts";
import { SignInForm } from "./sign-in-form.tsx";

/** Floats over the page, which stays as it is, so that unsaved work can be read, copied and then saved. */
export function ExpiredSession(): ReactElement {
  const t = useMessages(messages);

  // The person may have signed in from another tab.
  useEffect(() => {
    const tryToResume = (): void => void resumeSession().catch(() => {});
    addEventListener("focus", tryToResume);
    return () => removeEventListener("focus", tryToResume);
  }, []);

  return (
    // As a top layer it stays usable while a dialog is open.
    <section
      data-react-aria-top-layer
      aria-label={t.expired}
      className="popover fixed right-4 bottom-4 z-60 flex w-88 max-w-[calc(100vw-2rem)] flex-col gap-3 border-warning p-4"
    >
      <div role="alert">
        <p className="text-base font-semibold">{t.expired}</p>
        <p className="mt-1 text-muted">{t.workIsKept}</p>
      </div>
      <SignInForm onSignedIn={resumeSession} />
      <Button variant="ghost" size="sm" onPress={() => signOut().catch(toastError)}>
        {t.signOut}
      </Button>
    </section>
  );
}
