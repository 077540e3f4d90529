import { currentLocale } from "../../../i18n/locale.ts";
import { messages } from "../../../ui/messages.ts";
import { toast, toastError } from "../../../ui/toast.tsx";
import type { DraftEdit } from "../../policy/draft/edits.ts";
import { type SaveOptions, saveEdits } from "../../policy/draft/save-edits.ts";

/** For a change that takes one click: says what was done, offers Undo, and reports its own failure. */
export async function saveWithUndo(edits: readonly DraftEdit[], done: string, options?: SaveOptions): Promise<boolean> {
  const t = messages[currentLocale()];
  const saved = await saveEdits(edits, options).catch(toastError);
  if (!saved) return false;

  function offerUndo(message: string, tone?: "danger"): void {
    // What was deleted has taken the focus with it.
    const autoFocus = edits.some(({ value }) => value === null);
    toast(message, { tone, action: { label: t.undo, onAction: undo, autoFocus } });
  }

  function undo(): void {
    saveEdits(saved?.undo ?? []).then(
      (undone) => undone && toast(t.undone(done)),
      (error: Error) => offerUndo(error.message, "danger"),
    );
  }

  offerUndo(done);
  return true;
}
