import type { DraftEdit } from "../../draft/edits.ts";
import { type Saved, saveEdits } from "../../draft/save-edits.ts";
import { withEdits } from "../model/draft-edits.ts";
import { toDocument } from "../model/rule-draft.ts";
import { JSON_FIELD } from "../review/field-key.ts";
import type { EditorStore } from "../state/editor-store.ts";

interface Endings {
  /** `isWhole` is false if more was typed while the save was under way, and is still to be saved. */
  onSaved: (id: string, isWhole: boolean) => void;
  onProposed: () => void;
}

/** The draft's edits; or nothing, with the focus on what stands in the way. */
function checkedEdits(store: EditorStore): DraftEdit[] | undefined {
  if (store.draft.unappliedJson !== undefined) return void store.focus(JSON_FIELD);
  const { edits } = store.review();
  if (store.focusFirstError()) store.state.setState({ showsBlanks: true });
  return edits;
}

export async function saveDraft(store: EditorStore, { onSaved, onProposed }: Endings): Promise<Saved | undefined> {
  const edits = checkedEdits(store);
  if (edits === undefined) return undefined;
  let sent = store.draft;
  return saveEdits(edits, {
    refusesTakenId: true,
    onProposed,
    onRebased(rebased) {
      store.replace(withEdits(store.draft, rebased));
      sent = store.draft;
    },
    onWritten(version) {
      const isWhole = store.draft === sent;
      if (!isWhole) {
        const alongside = store.draft.alongside.filter((edit) => !sent.alongside.includes(edit));
        store.replace({ ...store.draft, seen: { document: toDocument(sent), version }, alongside });
      }
      onSaved(sent.values.id, isWhole);
    },
  });
}
