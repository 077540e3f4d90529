import type { VersionedEdit } from "@usher/server/contract";

interface EditTarget {
  kind: string;
  id: string;
  renamedFrom?: string;
}

function keysTouched({ kind, id, renamedFrom }: EditTarget): string[] {
  return renamedFrom === undefined ? [`${kind} ${id}`] : [`${kind} ${id}`, `${kind} ${renamedFrom}`];
}

/** The edits that concern the same documents as `others`. The two edits of a rename count as one. */
export function overlapping<Edit extends EditTarget>(edits: readonly Edit[], others: readonly EditTarget[]): Set<Edit> {
  const touching = (some: readonly EditTarget[]): Edit[] => {
    const keys = new Set(some.flatMap(keysTouched));
    return edits.filter((edit) => keysTouched(edit).some((key) => keys.has(key)));
  };
  return new Set(touching(touching(others)));
}

export function withoutEdits<Edit extends EditTarget>(edits: readonly Edit[], others: readonly EditTarget[]): Edit[] {
  const dropped = overlapping(edits, others);
  return edits.filter((edit) => !dropped.has(edit));
}

/**
 * A proposal's edits, followed by `later` ones that were made from its documents, as one list of edits of the saved
 * policy. Each keeps the version that the proposal began from, so that a save by someone else stays a conflict.
 */
export function foldEdits(proposed: readonly VersionedEdit[], later: readonly VersionedEdit[]): VersionedEdit[] {
  const before = new Map(proposed.map((edit) => [`${edit.kind} ${edit.id}`, edit]));

  function savedId({ kind, id, renamedFrom = id }: VersionedEdit): string {
    return before.get(`${kind} ${renamedFrom}`)?.renamedFrom ?? renamedFrom;
  }

  const after = new Map(before);
  for (const edit of later) {
    const { kind, id, value } = edit;
    const { version } = before.get(`${kind} ${id}`) ?? edit;
    if (value === null && version === null) after.delete(`${kind} ${id}`);
    else after.set(`${kind} ${id}`, { kind, id, value, version, renamedFrom: savedId(edit) } as VersionedEdit);
  }
  return Array.from(after.values(), ({ renamedFrom, ...edit }) => {
    const isRename = edit.value !== null && after.get(`${edit.kind} ${renamedFrom ?? ""}`)?.value === null;
    return isRename ? { ...edit, renamedFrom } : edit;
  });
}
