import { useEffect, useRef } from "react";
import * as z from "zod";
import type { DraftEdit } from "../../draft/edits.ts";
import { keptDraft } from "../../draft/kept-draft.ts";
import { hasChanges } from "../model/draft-edits.ts";
import { withJson } from "../model/read-document.ts";
import { type RuleDraft, toJson } from "../model/rule-draft.ts";
import type { EditorStore } from "../state/editor-store.ts";

export const keptRuleSchema = z.object({
  /** The draft in its stored shape, blanks and all. */
  json: z.string(),
  unappliedJson: z.string().optional(),
  seen: z.custom<RuleDraft["seen"]>().optional(),
  alongside: z.array(z.custom<DraftEdit>()),
});

export type KeptRule = z.infer<typeof keptRuleSchema>;

const TYPING_PAUSE_MS = 300;

export function toKept(draft: RuleDraft): KeptRule {
  const { unappliedJson, seen, alongside } = draft;
  return { json: toJson(draft), unappliedJson, seen, alongside: [...alongside] };
}

/** Puts a kept draft into the store as one step, so that Undo shows what is saved. */
export function restoreDraft(store: EditorStore, { json, unappliedJson, seen, alongside }: KeptRule): void {
  const draft = withJson(store.draft, json);
  store.replace({ ...draft, unappliedJson: unappliedJson ?? draft.unappliedJson, seen, alongside });
}

/** Keeps the draft in the browser for as long as it has changes. Gives a function that ends that, after a save. */
export function useKeeping(store: EditorStore, draftKey: string, start: RuleDraft): () => void {
  const isFinished = useRef(false);
  const kept = keptDraft(draftKey, keptRuleSchema);

  useEffect(() => {
    let written: RuleDraft | undefined;
    function write(): void {
      const { draft } = store;
      if (isFinished.current || draft === written) return;
      written = draft;
      const isChanged = draft !== start && hasChanges(draft, start);
      kept.set(isChanged ? toKept(draft) : undefined);
    }
    write();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = store.history.subscribe(({ run }) => {
      clearTimeout(timer);
      timer = setTimeout(write, run ? TYPING_PAUSE_MS : 0);
    });
    addEventListener("pagehide", write);
    return () => {
      unsubscribe();
      clearTimeout(timer);
      removeEventListener("pagehide", write);
      write();
    };
  }, [store, kept, start]);

  return () => {
    isFinished.current = true;
  };
}
