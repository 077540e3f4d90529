import type { DraftForm } from "../../draft/save-draft.ts";
import { carriedOn, withEdits } from "../model/draft-edits.ts";
import { JSON_FIELD } from "../review/field-key.ts";
import type { EditorStore } from "../state/editor-store.ts";

export function editorForm(store: EditorStore): DraftForm {
  return {
    state: () => store.draft,
    edits() {
      if (store.draft.unappliedJson !== undefined) return void store.focus(JSON_FIELD);
      const { edits } = store.review();
      if (store.focusFirstError()) store.state.setState({ showsBlanks: true });
      return edits;
    },
    rebase: (edits) => store.replace(withEdits(store.draft, edits)),
    carryOn: (written, version) => store.replace(carriedOn(store.draft, written, version)),
  };
}
