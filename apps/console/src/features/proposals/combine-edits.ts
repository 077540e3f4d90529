interface Addressed {
  kind: string;
  id: string;
  renamedFrom?: string;
}

function keysTouched({ kind, id, renamedFrom }: Addressed): string[] {
  return renamedFrom === undefined ? [`${kind} ${id}`] : [`${kind} ${id}`, `${kind} ${renamedFrom}`];
}

/** The edits that concern the same documents as `others`. The two edits of a rename count as one. */
export function overlapping<Edit extends Addressed>(edits: readonly Edit[], others: readonly Addressed[]): Set<Edit> {
  const touching = (some: readonly Addressed[]): Edit[] => {
    const keys = new Set(some.flatMap(keysTouched));
    return edits.filter((edit) => keysTouched(edit).some((key) => keys.has(key)));
  };
  return new Set(touching(touching(others)));
}

export function withoutEdits<Edit extends Addressed>(edits: readonly Edit[], others: readonly Addressed[]): Edit[] {
  const dropped = overlapping(edits, others);
  return edits.filter((edit) => !dropped.has(edit));
}
