import { useEffect, useEffectEvent } from "react";
import type { EditorStore } from "./editor-store.ts";

function travel(store: EditorStore, way: "undo" | "redo", focused: Element): void {
  // The controls of the actions are made anew when their values are put back.
  const field = focused.closest<HTMLElement>("[data-field^=actions]")?.dataset.field;
  store[way]();
  if (field !== undefined) store.focus(field);
}

/** Ctrl or ⌘ with Z undoes, and with Y or Shift+Z redoes. */
export function useShortcuts(store: EditorStore, isReadOnly: boolean): void {
  const handle = useEffectEvent((event: KeyboardEvent): void => {
    if (isReadOnly || !(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return;
    const target = event.target as Element;
    if (target.closest("[role=dialog], [role=alertdialog]")) return;
    const key = event.key.toLowerCase();
    // The JSON box and the dry run's fields keep the browser's own undo.
    const isUndo = (key === "z" || key === "y") && !target.closest("[data-own-undo]");
    if (!isUndo) return;
    event.preventDefault();
    travel(store, key === "y" || event.shiftKey ? "redo" : "undo", target);
  });
  useEffect(() => {
    addEventListener("keydown", handle, { capture: true });
    return () => removeEventListener("keydown", handle, { capture: true });
  }, []);
}
