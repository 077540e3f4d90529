import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { useEffect, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { toast } from "../../../ui/toast.tsx";
import { rulesListLink } from "../../rules/list-link.ts";
import { messages } from "../messages.ts";
import type { EditorStore } from "../state/editor-store.ts";
import { saveDraft } from "./save-draft.ts";

export interface Saving {
  save: () => void;
  /** Forgets the draft and leaves, as when it has gone into a proposal. */
  close: () => void;
  isPending: boolean;
  failure: Error | null;
}

export function useSave(store: EditorStore, forgetDraft: () => void): Saving {
  const t = useMessages(messages);
  const navigate = useNavigate();
  const [exit, setExit] = useState<ReturnType<typeof rulesListLink>>();
  // An effect, so that a save which ends after the person has left does not pull them back.
  useEffect(() => {
    if (exit) void navigate(exit);
  }, [exit, navigate]);

  function close(item?: { kind: string; id: string }): void {
    forgetDraft();
    setExit(rulesListLink(item));
  }

  function onSaved(id: string, isWhole: boolean): void {
    const { kind } = store.draft;
    // It has none if the person chose to leave it deleted.
    if (id !== "") toast(t[kind].saved(id));
    if (isWhole) close({ kind, id });
  }

  const { mutate, isPending, error } = useMutation({
    mutationFn: () => saveDraft(store, { onSaved, onProposed: close }),
  });

  return { save: () => isPending || mutate(), close: () => close(), isPending, failure: error };
}
