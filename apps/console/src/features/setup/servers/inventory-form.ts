import { type Locale, type Pool, poolLabel } from "@usher/engine";
import type { DraftEdit } from "../../policy/draft/edits.ts";
import { isSame } from "../../policy/draft/merge.ts";
import type { DraftForm } from "../../policy/draft/save-draft.ts";
import type { Kept } from "../../policy/draft/use-draft.ts";
import {
  draftFromEdits,
  type InventoryDraft,
  inventoryEdits,
  overlayDraft,
  type PoolChange,
  type PoolEntry,
} from "./inventory-draft.ts";

type Keyed = [key: string, change: PoolChange | undefined];

export function inventoryDraftOf(changes: Keyed[]): InventoryDraft | undefined {
  const left = changes.filter((entry): entry is [string, PoolChange] => entry[1] !== undefined);
  return left.length > 0 ? Object.fromEntries(left) : undefined;
}

/** A change as though it had been made from what `written` made of its pool. */
function carriedOn(key: string, change: PoolChange, written: readonly DraftEdit[], version: number): Keyed {
  const id = change.seen ? key : poolLabel(change.draft);
  const edit = written.find((each) => each.id === id && isSame(each.base, change.seen?.document ?? null));
  if (edit === undefined) return [key, change];
  const document = (written.find(({ renamedFrom }) => renamedFrom === id) ?? edit).value as Pool | null;
  if (document) return [poolLabel(document), { ...change, seen: { document, version } }];
  return [key, change.isRemoved ? undefined : { draft: change.draft }];
}

export function inventoryForm(
  kept: Kept<InventoryDraft>,
  stored: readonly PoolEntry[],
  locale: Locale,
  onInvalid?: (entry: PoolEntry) => void,
): DraftForm<InventoryDraft | undefined> {
  return {
    awaitsReload: true,
    state: kept.get,
    edits() {
      const entries = overlayDraft(stored, kept.get() ?? {}, locale);
      const invalid = entries.find(({ errors }) => errors.size > 0);
      if (invalid) onInvalid?.(invalid);
      return inventoryEdits(entries);
    },
    rebase: (edits) => kept.set(inventoryDraftOf(Object.entries(draftFromEdits(edits)))),
    carryOn(written, version, sent) {
      const later = Object.entries(kept.get() ?? {}).filter(([key, change]) => change !== sent?.[key]);
      kept.set(inventoryDraftOf(later.map(([key, change]) => carriedOn(key, change, written, version))));
    },
  };
}
