import type { PolicyDocument } from "@usher/engine";
import type { Conflict } from "@usher/server/contract";
import { type DraftEdit, draftEdits } from "./edits.ts";
import { type Difference, isSame, mergeDocuments, type Side, UNKNOWN_BASE } from "./merge.ts";

/** A document that someone saved after the draft began, with the draft's edits of it. */
export interface EditConflict extends Conflict {
  /** One, or the two of a rename. */
  edits: DraftEdit[];
  base: PolicyDocument | null | undefined;
  mine: PolicyDocument | null;
}

export type Chooser = (conflict: EditConflict, clash: Difference) => Side;

export function editConflicts(edits: readonly DraftEdit[], conflicts: readonly Conflict[]): EditConflict[] {
  const byId = new Map(edits.map((edit) => [`${edit.kind} ${edit.id}`, edit]));
  const byOldId = new Map(edits.map((edit) => [`${edit.kind} ${edit.renamedFrom ?? ""}`, edit]));
  return conflicts.flatMap((conflict) => {
    const key = `${conflict.kind} ${conflict.id}`;
    const [edit, renamed] = [byId.get(key), byOldId.get(key)];
    if (edit === undefined) return [];
    return { ...conflict, edits: renamed ? [edit, renamed] : [edit], base: edit.base, mine: (renamed ?? edit).value };
  });
}

/** False where the document is back as its author saw it, as after a delete that was undone. */
export function hasChanged({ base, current }: EditConflict): boolean {
  return !isSame(base, current);
}

export function mergeConflict(
  conflict: EditConflict,
  choose: Chooser,
): { value: PolicyDocument | null; differences: Difference[] } {
  const { base = UNKNOWN_BASE, mine, current: theirs } = conflict;
  const { value, differences } = mergeDocuments({ base, mine, theirs }, (clash) => choose(conflict, clash));
  return { value: value as PolicyDocument | null, differences };
}

/** The draft as though it had begun from what is saved now, with each conflicting document as `settle` gives it. */
export function rebaseEdits(
  edits: readonly DraftEdit[],
  conflicts: readonly EditConflict[],
  settle: (conflict: EditConflict) => PolicyDocument | null,
): DraftEdit[] {
  const replacements = new Map<DraftEdit, DraftEdit[]>();
  for (const conflict of conflicts) {
    const { kind, id, current, version } = conflict;
    const value = settle(conflict);
    const rebased = draftEdits(kind, current ? { document: current, version } : undefined, value);
    // An edit is left even where both sides end with nothing, so that the draft's holder learns of it.
    if (rebased.length === 0) rebased.push({ kind, id, value: null, version: null, base: null });
    for (const [index, edit] of conflict.edits.entries()) replacements.set(edit, index === 0 ? rebased : []);
  }
  return edits.flatMap((edit) => replacements.get(edit) ?? edit);
}
