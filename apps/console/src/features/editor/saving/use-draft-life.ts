import { useNavigate } from "@tanstack/react-router";
import { useEffect, useState } from "react";
import { invalidatePolicy } from "../../../api/policy.ts";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { toast } from "../../../ui/toast.tsx";
import { type Draft, draftOf, jsonOf } from "../draft/draft.ts";
import { messages } from "../messages.ts";
import type { Inventory } from "../review/inventory.ts";
import { reviewOf } from "../review/review.ts";
import { EditorStore } from "../state/editor-store.ts";
import type { Stored, Version } from "./documents-api.ts";
import { type Baseline, baselineOf, type Opening } from "./opening.ts";
import { restoreDraft } from "./restore.ts";
import { type Keeping, useKeptDraft } from "./use-kept-draft.ts";
import { type Saving, useSave } from "./use-save.ts";

export interface DraftLife {
  store: EditorStore;
  /** What a save replaces. */
  version: Version | undefined;
  keeping: Keeping;
  /** When the draft that was brought back was last kept. */
  restoredAtMs: number | undefined;
  isGone: boolean;
  saving: Saving;
  /** Goes back to what is saved, or to another stored version. Undo brings the draft back. */
  discard: (to?: Baseline) => void;
}

/** A draft from its opening to its save. It lives in its own store, where no refetch can reach it. */
export function useDraftLife(opening: Opening, draftKey: string | undefined, inventory: Inventory): DraftLife {
  const { kind } = opening.baseline.draft;
  const t = useMessages(messages);
  const locale = useLocale();
  const navigate = useNavigate();
  const [{ store, kept }] = useState(() => {
    const fresh = new EditorStore(reviewOf(opening.baseline.draft, inventory, locale));
    const found = draftKey === undefined ? undefined : restoreDraft(fresh, draftKey);
    // A new one starts at its first blank.
    const [blank] = fresh.state.getState().review.errors.keys();
    if (blank !== undefined && found === undefined && opening.baseline.version === undefined) fresh.focus(blank);
    return { store: fresh, kept: found };
  });
  const [baseline, setBaseline] = useState(opening.baseline);
  // A restored draft began from the version that was stored then, and must not overwrite a later one unseen.
  const [restored, setRestored] = useState(kept);
  const [isGone, setGone] = useState(opening.isGone);
  const version = baseline.version && { ...baseline.version, etag: restored?.etag ?? baseline.version.etag };
  const { keeping, finish } = useKeptDraft(store, draftKey, baseline.draft, version?.etag);

  const [isDone, setDone] = useState(false);
  // An effect, so that a save which ends after the person has left does not pull them back.
  useEffect(() => {
    if (isDone) void navigate({ to: "/" });
  }, [isDone, navigate]);

  function rebase(next: Baseline): void {
    setBaseline(next);
    setRestored(undefined);
    setGone(false);
  }

  function onSaved(saved: Stored, sent: Draft): void {
    toast(t[kind].saved(saved.document.id));
    void invalidatePolicy();
    // What was typed while the save was under way is not saved yet, so the editor stays open.
    if (jsonOf(sent) !== jsonOf(store.draft)) rebase(baselineOf(kind, saved));
    else {
      finish();
      setDone(true);
    }
  }

  function onGone(): void {
    rebase({ draft: draftOf(kind, {}) });
    setGone(true);
  }

  const saving = useSave({ store, inventory, onSaved, onGone });

  function discard(to: Baseline = baseline): void {
    store.edit({ do: "replace", draft: to.draft });
    rebase(to);
    saving.closeConflict();
  }

  return { store, version, keeping, restoredAtMs: restored?.atMs, isGone, saving, discard };
}
