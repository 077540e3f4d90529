import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Edits, PoolEdit } from "./inventory-edits.ts";

const STORAGE_KEY = "usher.inventory-edits";

/** Kept in the browser, so that leaving, reloading or an expired session loses nothing. */
export const useEditsStore = create(persist((): { edits: Edits } => ({ edits: {} }), { name: STORAGE_KEY }));

addEventListener("storage", ({ key }) => key === STORAGE_KEY && useEditsStore.persist.rehydrate());

export function setEdit(key: string, edit: PoolEdit): void {
  useEditsStore.setState(({ edits }) => ({ edits: { ...edits, [key]: edit } }));
}

/** Drops these edits, but not one that has been changed again since. */
export function dropEdits(dropped: Edits): void {
  useEditsStore.setState(({ edits }) => ({
    edits: Object.fromEntries(Object.entries(edits).filter(([key, edit]) => dropped[key] !== edit)),
  }));
}

export function restoreEdits(restored: Edits): void {
  useEditsStore.setState(({ edits }) => ({ edits: { ...restored, ...edits } }));
}
