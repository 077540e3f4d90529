import { type DocumentKind, documentId, type Edit, type PolicyDocument } from "@usher/engine";
import type { VersionedEdit } from "@usher/server/contract";

/** `base` is the document as its author saw it. With it, a conflict can be merged and a save undone. */
export type DraftEdit = VersionedEdit & { base?: PolicyDocument | null };

/** A stored document, and a revision at which it was seen. */
export interface Seen<Document = PolicyDocument> {
  document: Document;
  version: number;
}

/** The version of a document as a proposal has it. It is older than any revision, so it can overwrite nothing saved. */
export const PROPOSED = 0;

/** All the base's documents of one kind, by id. */
export function withProposed<Document extends PolicyDocument>(
  kind: DocumentKind,
  saved: Iterable<readonly [string, Seen<Document>]>,
  proposed: readonly VersionedEdit[] = [],
): Map<string, Seen<Document>> {
  const byId = new Map(saved);
  for (const { id, value } of proposed.filter((edit) => edit.kind === kind)) {
    if (value === null) byId.delete(id);
    else byId.set(id, { document: value as Document, version: PROPOSED });
  }
  return byId;
}

/** What it takes to turn `seen` into `value`: one edit, or the two of a rename. */
export function draftEdits(kind: DocumentKind, seen: Seen | undefined, value: PolicyDocument | null): DraftEdit[] {
  const created = value && ({ kind, id: documentId(value), value, version: null, base: null } as DraftEdit);
  if (seen === undefined) return created ? [created] : [];
  const id = documentId(seen.document);
  const changed = { kind, id, value, version: seen.version, base: seen.document } as DraftEdit;
  if (created === null || created.id === id) return [changed];
  return [
    { ...changed, value: null },
    { ...created, renamedFrom: id },
  ];
}

/** The edits that take back those which were saved as `revision`. None, unless all have their bases. */
export function undoEdits(edits: readonly DraftEdit[], revision: number): DraftEdit[] {
  if (edits.some(({ base }) => base === undefined)) return [];
  const newIds = new Map(edits.map(({ kind, id, renamedFrom }) => [`${kind} ${renamedFrom ?? ""}`, id]));
  return edits.toReversed().map(({ kind, id, value, base }) => {
    const renamedFrom = newIds.get(`${kind} ${id}`);
    return { kind, id, value: base, base: value, version: revision, renamedFrom } as DraftEdit;
  });
}

export function withoutBases(edits: readonly DraftEdit[]): VersionedEdit[] {
  return edits.map(({ base: _, ...edit }) => edit);
}

export function plainEdits(edits: readonly DraftEdit[]): Edit[] {
  return edits.map(({ kind, id, value }) => ({ kind, id, value }) as Edit);
}
