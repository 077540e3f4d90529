import { useCallback } from "react";
import { type FollowedDraft, useKeptDraft } from "../draft/kept-draft.ts";
import { type InventoryDraft, inventoryDraftSchema, type PoolChange } from "./inventory-draft.ts";

export type SetChange = (key: string, change: PoolChange | undefined) => void;

export interface InventoryDraftControl {
  kept: FollowedDraft<InventoryDraft>;
  setChange: SetChange;
  /** Puts `next` in the place of the changes in `old`, except those that have been changed again since. */
  replace(old: InventoryDraft, next?: InventoryDraft): void;
}

function unlessEmpty(changes: [string, PoolChange | undefined][]): InventoryDraft | undefined {
  const left = changes.filter((entry): entry is [string, PoolChange] => entry[1] !== undefined);
  return left.length > 0 ? Object.fromEntries(left) : undefined;
}

export function useInventoryDraft(): InventoryDraftControl {
  const kept = useKeptDraft("servers", inventoryDraftSchema);
  const { get, set } = kept;
  return {
    kept,
    setChange: useCallback((key, change) => set(unlessEmpty(Object.entries({ ...get(), [key]: change }))), [get, set]),
    replace(old, next = {}) {
      const newer = Object.entries(get() ?? {}).filter(([key, change]) => old[key] !== change);
      set(unlessEmpty([...Object.entries(next), ...newer]));
    },
  };
}
