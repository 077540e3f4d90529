import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useStore } from "zustand";
import type { Seen } from "../../draft/edits.ts";
import { PROPOSED } from "../../draft/edits.ts";
import { isSame } from "../../draft/merge.ts";
import { type RuleDraft, type Saveable, toContent, toDocument } from "../model/rule-draft.ts";
import type { EditorStore } from "../state/editor-store.ts";
import { storedQuery } from "./stored-documents.ts";

/** A proposal's documents have no versions to compare. */
function isLater(stored: Seen, seen: Seen): boolean {
  return stored.version === PROPOSED ? !isSame(stored.document, seen.document) : stored.version > seen.version;
}

/** The draft with a later save taken in, where that needs no question: it has no changes of its own, or only the switch moved. */
function caughtUp(draft: RuleDraft, stored: Seen<Saveable>): RuleDraft | undefined {
  const { kind, seen, values } = draft;
  if (seen === undefined || !isLater(stored, seen)) return undefined;
  const document = toDocument(draft);
  if (isSame(document, stored.document)) return { ...draft, seen: stored };
  if (isSame(document, seen.document)) return { ...draft, ...toContent(kind, stored.document), seen: stored };
  const { enabled } = stored.document;
  if (enabled === seen.document.enabled || !isSame({ ...seen.document, enabled }, stored.document)) return undefined;
  return { ...draft, values: { ...values, enabled }, seen: stored };
}

interface StoredState {
  /** What is saved now. Null if that is nothing, undefined if it is not known or the draft is new. */
  stored: Seen<Saveable> | null | undefined;
  /** It is no longer what the draft was made from. */
  hasMoved: boolean;
}

/** Follows the saved document, which is loaded again whenever the person comes back to this tab. */
export function useStored(store: EditorStore, proposalId: string | undefined): StoredState {
  const seen = useStore(store.history, ({ present }) => present.seen);
  const query = storedQuery(store.draft.kind, seen?.document.id ?? "", proposalId);
  const { data: stored } = useQuery({ ...query, enabled: seen !== undefined });
  useEffect(() => {
    const next = stored && caughtUp(store.draft, stored);
    if (next) store.replace(next);
  }, [store, stored]);
  const hasChanged = seen && stored && isLater(stored, seen) && !isSame(stored.document, seen.document);
  return { stored, hasMoved: stored === null || Boolean(hasChanged) };
}
