import type { Locale } from "@usher/engine";
import { paced } from "../http/pace.ts";
import { Problem } from "../http/problem.ts";
import type { Database } from "../store/store.ts";
import { findDocument } from "./changes.ts";
import { type Conflict, documentKey, type VersionedEdit } from "./edits.ts";
import { isSameDocument } from "./fingerprint.ts";
import { readRevision } from "./history/read-history.ts";
import { Renames } from "./history/renames.ts";
import { messages } from "./messages.ts";
import { type SavedPolicy, savedVersion } from "./policy-state.ts";
import type { Revision } from "./revision.ts";

/** Whether the document was written or deleted after the edit's author saw it. */
export function isStale(saved: SavedPolicy, edit: Pick<VersionedEdit, "kind" | "id" | "version">): boolean {
  const { kind, id, version } = edit;
  if (version === undefined) return false;
  if (version === null) return findDocument(saved, kind, id) !== null;
  // A version from the future was read before a backup was restored.
  return savedVersion(saved, edit) > version || version > saved.revision;
}

/** The stale edits, each with what became of its document. */
export async function describeStale(
  db: Database,
  saved: SavedPolicy,
  edits: readonly VersionedEdit[],
): Promise<Conflict[]> {
  const stale = edits.filter((edit) => isStale(saved, edit));
  if (stale.length === 0) return [];
  const renames = await Renames.read(db, saved.revision);
  const entries = new Map<number, Revision | undefined>();
  const conflicts: Conflict[] = [];
  for await (const { kind, id, version: seen } of paced(stale)) {
    const idNow = renames.idNow({ kind, id }, seen ?? saved.revision);
    const current = findDocument(saved, kind, idNow);
    const version = savedVersion(saved, { kind, id: idNow });
    if (!entries.has(version)) entries.set(version, await readRevision(db, version));
    const { actor: by, at } = entries.get(version) ?? {};
    conflicts.push({ kind, id, current, version, by, at, renamedTo: current && idNow !== id ? idNow : undefined });
  }
  return conflicts;
}

/** Stale edits, apart from those that only ask for what is saved already. */
export async function findConflicts(
  db: Database,
  saved: SavedPolicy,
  edits: readonly VersionedEdit[],
): Promise<Conflict[]> {
  const stale = await describeStale(db, saved, edits);
  if (stale.length === 0) return stale;
  const wanted = new Map(edits.map((edit) => [documentKey(edit), edit.value]));
  for (const { kind, renamedFrom: id, value } of edits)
    if (id !== undefined) wanted.set(documentKey({ kind, id }), value);
  const conflicts: Conflict[] = [];
  for await (const conflict of paced(stale)) {
    if (!isSameDocument(conflict.current, wanted.get(documentKey(conflict)) ?? null)) conflicts.push(conflict);
  }
  return conflicts;
}

export function refuseConflicts(conflicts: readonly Conflict[], { revision }: SavedPolicy, locale: Locale): void {
  const [first] = conflicts;
  if (first)
    throw new Problem(409, "Conflict", messages[locale].conflict(first, conflicts.length), { revision, conflicts });
}
