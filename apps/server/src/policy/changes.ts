import {
  DOCUMENT_KINDS,
  type DocumentKind,
  type Documents,
  documentId,
  documentsIn,
  type PolicyDocument,
  type PolicySet,
  poolLabel,
} from "@usher/engine";
import { paced } from "../http/pace.ts";
import { documentKey, type VersionedEdit } from "./edits.ts";
import { isSameDocument } from "./fingerprint.ts";

interface Changeable extends Documents {
  /** The pools' labels. Kept apart, so that adding one pool changes no other. */
  poolOrder: string[];
}

/** What an edit does to the saved set. `null` is a document that does not exist. */
export type Change = {
  [Kind in keyof Changeable]: {
    kind: Kind;
    id: string;
    /** Under `renamedFrom`, if there is one. */
    before: Changeable[Kind] | null;
    after: Changeable[Kind] | null;
    renamedFrom?: string;
  };
}[keyof Changeable];

/** What a write wants. */
export interface WritePlan {
  edits: readonly VersionedEdit[];
  /** The pools' labels. Left out, pools keep their places and new ones come last. */
  poolOrder?: string[];
  /** Where an edit's document is in the request, for errors. `edits.N.value` by default. */
  pathTo?(edit: VersionedEdit): string;
}

const indexes = new WeakMap<object, Map<string, PolicyDocument>>();

export function findDocument<Kind extends DocumentKind>(
  set: PolicySet,
  kind: Kind,
  id: string,
): Documents[Kind] | null {
  const documents = documentsIn(set, kind);
  const index = indexes.get(documents) ?? new Map(documents.map((document) => [documentId(document), document]));
  indexes.set(documents, index);
  return (index.get(id) as Documents[Kind] | undefined) ?? null;
}

function byKindAndId(a: Change, b: Change): number {
  const kinds: readonly string[] = DOCUMENT_KINDS;
  return kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || (a.id < b.id ? -1 : 1);
}

/** The edits that change something, with the two halves of each rename joined. */
export async function changesMadeBy(set: PolicySet, edits: readonly VersionedEdit[]): Promise<Change[]> {
  const changes = new Map<string, Change>();
  for await (const { kind, id, value: after } of paced(edits)) {
    const before = findDocument(set, kind, id);
    if (!isSameDocument(before, after)) changes.set(documentKey({ kind, id }), { kind, id, before, after } as Change);
  }
  for (const { kind, id, renamedFrom } of edits) {
    if (renamedFrom === undefined) continue;
    const oldKey = documentKey({ kind, id: renamedFrom });
    const [added, removed] = [changes.get(documentKey({ kind, id })), changes.get(oldKey)];
    if (added?.before !== null || removed?.after !== null) continue;
    Object.assign(added, { before: removed.before, renamedFrom });
    changes.delete(oldKey);
  }
  return [...changes.values()].sort(byKindAndId);
}

export function poolOrderChange(before: PolicySet, after: PolicySet): Change[] {
  if (before.pools === after.pools) return [];
  const [was, is] = [before.pools.map(poolLabel), after.pools.map(poolLabel)];
  const isSame = was.length === is.length && was.every((label, place) => label === is[place]);
  return isSame ? [] : [{ kind: "poolOrder", id: "", before: was, after: is }];
}

/** The changes worth showing: the order of pools follows from adding or removing one, so it shows only alone. */
export function visibleChanges(changes: readonly Change[]): readonly Change[] {
  return changes.length > 1 && changes.at(-1)?.kind === "poolOrder" ? changes.slice(0, -1) : changes;
}

export function changeType({ before, after }: Change): "added" | "changed" | "removed" {
  return before === null ? "added" : after === null ? "removed" : "changed";
}

export function countChanges(changes: readonly Change[]): Record<ReturnType<typeof changeType>, number> {
  const counts = { added: 0, changed: 0, removed: 0 };
  for (const change of visibleChanges(changes)) counts[changeType(change)]++;
  return counts;
}

/** Saves `value` in place of the document `id`. If its own id is another, that is a rename. */
export function replacing(kind: DocumentKind, id: string, value: PolicyDocument | null): VersionedEdit[] {
  if (value === null || documentId(value) === id) return [{ kind, id, value } as VersionedEdit];
  const renamed = { kind, id: documentId(value), value, version: null, renamedFrom: id } as VersionedEdit;
  return [{ kind, id, value: null }, renamed];
}

export function editsMaking(changes: readonly Change[]): VersionedEdit[] {
  return changes.flatMap(({ kind, id, after, renamedFrom = id }) =>
    kind === "poolOrder" ? [] : replacing(kind, renamedFrom, after),
  );
}

const apartFromId = (document: PolicyDocument): string => JSON.stringify({ ...document, id: "" });

/** A document that only has a new id counts as renamed. */
async function replaceSection(
  set: PolicySet,
  kind: DocumentKind,
  wanted: readonly PolicyDocument[],
): Promise<VersionedEdit[]> {
  const wantedIds = new Set(wanted.map(documentId));
  const dropped = new Set<string>();
  const formerIds = new Map<string, string>();
  for await (const document of paced(documentsIn(set, kind))) {
    const id = documentId(document);
    if (wantedIds.has(id)) continue;
    dropped.add(id);
    formerIds.set(apartFromId(document), id);
  }
  const edits: VersionedEdit[] = [];
  for await (const document of paced(wanted)) {
    const id = documentId(document);
    const saved = findDocument(set, kind, id);
    if (isSameDocument(saved, document)) continue;
    const formerId = saved === null && dropped.size > 0 ? formerIds.get(apartFromId(document)) : undefined;
    edits.push(...replacing(kind, formerId !== undefined && dropped.delete(formerId) ? formerId : id, document));
  }
  return edits.concat([...dropped].map((id) => ({ kind, id, value: null })));
}

/** Replaces each section that is given, whole. */
export async function replaceSections(set: PolicySet, sections: Partial<PolicySet>): Promise<WritePlan> {
  let edits: VersionedEdit[] = [];
  for (const kind of DOCUMENT_KINDS) {
    const wanted = sections[`${kind}s`];
    if (wanted) edits = edits.concat(await replaceSection(set, kind, wanted));
  }
  return {
    edits,
    poolOrder: sections.pools?.map(poolLabel),
    pathTo: ({ kind, id }) => `${kind}s.${sections[`${kind}s`]?.findIndex((each) => documentId(each) === id)}`,
  };
}
