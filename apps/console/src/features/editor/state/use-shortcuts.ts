import { useEffect, useEffectEvent } from "react";
import type { EditorStore } from "./editor-store.ts";

/** Ctrl or ⌘ with S saves, with Z undoes, and with Y or Shift+Z redoes. */
export function useShortcuts(store: EditorStore, isReadOnly: boolean, save: () => void): void {
  const handle = useEffectEvent((event: KeyboardEvent): void => {
    if (isReadOnly || !(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return;
    const target = event.target as Element;
    if (target.closest("[role=dialog], [role=alertdialog]")) return;
    const key = event.key.toLowerCase();
    // The JSON box and the dry run's fields keep the browser's own undo.
    const isUndo = (key === "z" || key === "y") && !target.closest("[data-own-undo]");
    if (key !== "s" && !isUndo) return;
    event.preventDefault();
    if (key === "s") return save();
    // The controls of the actions are made anew when their values are put back.
    const field = target.closest<HTMLElement>("[data-field^=actions]")?.dataset.field;
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
    if (field !== undefined) store.focus(field);
  });
  useEffect(() => {
    addEventListener("keydown", handle, { capture: true });
    return () => removeEventListener("keydown", handle, { capture: true });
  }, []);
}
