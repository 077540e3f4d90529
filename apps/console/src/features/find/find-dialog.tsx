import { useNavigate, useRouter } from "@tanstack/react-router";
import { type ReactElement, useEffect, useState } from "react";
import { useMessages } from "../../i18n/locale.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { messages as buttonMessages } from "./button-messages.ts";
import { PersonView } from "./person-view.tsx";
import type { Person, Result } from "./results.ts";
import { SearchView } from "./search-view.tsx";

export function FindDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useMessages(buttonMessages);
  const router = useRouter();
  const navigate = useNavigate();
  const [text, setText] = useState("");
  const [person, setPerson] = useState<Person>();
  // A user's result has links, also to the page behind it. That page changing its own query is no reason to close.
  useEffect(
    () =>
      router.subscribe(
        "onBeforeNavigate",
        ({ pathChanged, hrefChanged }) => (pathChanged || !hrefChanged) && onClose(),
      ),
    [router, onClose],
  );

  function open(result: Result): void {
    if ("person" in result) {
      setPerson(result.person);
      return;
    }
    onClose();
    void navigate(result.page);
  }

  return (
    <Dialog title={t.find} size={person ? "xl" : "md"} onClose={onClose}>
      {person ? (
        <PersonView {...person} onBack={() => setPerson(undefined)} />
      ) : (
        <SearchView text={text} onText={setText} onOpen={open} />
      )}
    </Dialog>
  );
}
