import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { useEffect, useState } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { toast } from "../../../ui/toast.tsx";
import type { DraftEdit } from "../../draft/edits.ts";
import { saveEdits } from "../../draft/save-edits.ts";
import { rulesListLink } from "../../rules/list-link.ts";
import { messages } from "../messages.ts";
import { withEdits } from "../model/draft-edits.ts";
import { toDocument } from "../model/rule-draft.ts";
import { JSON_FIELD } from "../review/field-key.ts";
import type { EditorStore } from "../state/editor-store.ts";

export interface Saving {
  save: () => void;
  /** Forgets the draft and leaves, as when it has gone into a proposal. */
  close: () => void;
  isPending: boolean;
  failure: Error | null;
}

/** The draft's edits; or nothing, with the focus on what stands in the way. */
function checkedEdits(store: EditorStore): DraftEdit[] | undefined {
  if (store.draft.unappliedJson !== undefined) return void store.focus(JSON_FIELD);
  const { edits } = store.review();
  if (store.focusFirstError()) store.state.setState({ showsBlanks: true });
  return edits;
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

  async function send(edits: DraftEdit[]): Promise<void> {
    let sent = store.draft;
    await saveEdits(edits, {
      refusesTakenId: true,
      onProposed: close,
      onRebased(rebased) {
        store.replace(withEdits(store.draft, rebased));
        sent = store.draft;
      },
      onWritten(version) {
        const { kind, values, alongside } = sent;
        if (values.id !== "") toast(t[kind].saved(values.id));
        if (store.draft === sent) return close({ kind, id: values.id });
        // What was typed while the save was under way is not saved yet, so the editor stays open.
        const unsaved = store.draft.alongside.filter((edit) => !alongside.includes(edit));
        store.replace({ ...store.draft, seen: { document: toDocument(sent), version }, alongside: unsaved });
      },
    });
  }

  const { mutate, isPending, error, reset } = useMutation({ mutationFn: send });

  function save(): void {
    if (isPending) return;
    reset();
    const edits = checkedEdits(store);
    if (edits) mutate(edits);
  }

  return { save, close: () => close(), isPending, failure: error };
}
