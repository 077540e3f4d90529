import { useEffect, useRef, useState } from "react";
import { type Draft, jsonOf } from "../draft/draft.ts";
import type { EditorStore } from "../state/editor-store.ts";
import { forgetDraft, hasUnstoredDrafts, keepDraft } from "./kept-drafts.ts";

export type Keeping = "unchanged" | "kept" | "noRoom";

const TYPING_PAUSE_MS = 300;

// Stays after the editor has gone, as the draft in memory does.
addEventListener("beforeunload", (event) => hasUnstoredDrafts() && event.preventDefault());

/** Keeps the draft in the browser for as long as it differs from the baseline. `finish` ends that, after a save. */
export function useKeptDraft(
  store: EditorStore,
  key: string | undefined,
  baseline: Draft,
  etag: string | undefined,
): { keeping: Keeping; finish: () => void } {
  const [keeping, setKeeping] = useState<Keeping>("unchanged");
  const isFinished = useRef(false);
  // An editor that changed nothing must not forget what another tab has kept under the same key.
  const hasKept = useRef(false);

  useEffect(() => {
    if (key === undefined) return;
    const unchanged = jsonOf(baseline);
    const write = (): void => {
      if (isFinished.current) return;
      const json = jsonOf(store.draft);
      const typed = store.drafts.getState().typedJson;
      const typedJson = typed?.isApplied === false ? typed.text : undefined;
      const isChanged = json !== unchanged || typedJson !== undefined;
      if (isChanged) {
        setKeeping(keepDraft(key, { json, typedJson, etag, atMs: Date.now() }) ? "kept" : "noRoom");
      } else if (hasKept.current) {
        forgetDraft(key);
        setKeeping("unchanged");
      }
      hasKept.current = isChanged;
    };
    write();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = store.drafts.subscribe((now, before) => {
      if (now.history.present === before.history.present && now.typedJson === before.typedJson) return;
      clearTimeout(timer);
      timer = setTimeout(write, TYPING_PAUSE_MS);
    });
    addEventListener("pagehide", write);
    return () => {
      unsubscribe();
      clearTimeout(timer);
      removeEventListener("pagehide", write);
      write();
    };
  }, [store, key, baseline, etag]);

  function finish(): void {
    isFinished.current = true;
    if (key !== undefined) forgetDraft(key);
  }

  return { keeping, finish };
}
