import { jsonOf } from "../draft/draft.ts";
import type { EditorStore } from "../state/editor-store.ts";
import { typeJson } from "../state/typed-json.ts";
import { forgetDraft, type KeptDraft, readKeptDraft } from "./kept-drafts.ts";

/** Puts a kept draft into the store as an edit, so that Undo shows what is saved. Gives it, if there was one. */
export function restoreDraft(store: EditorStore, key: string): KeptDraft | undefined {
  const kept = readKeptDraft(key);
  if (kept === undefined) return undefined;
  if (kept.typedJson === undefined && kept.json === jsonOf(store.draft)) {
    // It was saved after all, in another tab or by a save whose answer was lost.
    forgetDraft(key);
    return undefined;
  }
  typeJson(store, kept.json);
  if (kept.typedJson !== undefined) typeJson(store, kept.typedJson);
  else if (store.drafts.getState().typedJson?.isApplied) store.drafts.setState({ typedJson: undefined });
  return kept;
}
