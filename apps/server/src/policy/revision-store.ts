import { hash } from "node:crypto";
import type { Kysely } from "kysely";
import type { Database } from "../store/store.ts";
import { batches, paced } from "./pace.ts";
import { type Change, type Edit, KINDS, type Kind } from "./policy-set.ts";
import type { Revision } from "./revision.ts";

// The log of changes is the only copy: the set as it stands is each item's latest change.
type Tables = {
  revisions: { revision: number; entry: string };
  revision_changes: {
    revision: number;
    position: number;
    /** A hash of kind and id, because a pool's label can be too long for an index. */
    item_key: string;
    kind: Change["kind"];
    item_id: string;
    before_json: string | null;
    after_json: string | null;
  };
};

export interface ItemName {
  /** Left out, whatever has this id. */
  kind?: Kind;
  id: string;
}

export type StoredEdit = Edit & { revision: number };

const ROWS_PER_INSERT = 500;

function tables(db: Database): Kysely<Tables> {
  return db.withTables<Tables>();
}

function keyOf({ kind, id }: Pick<Change, "kind" | "id">): string {
  return hash("sha256", `${kind} ${id}`, "base64url");
}

function keysOf({ kind, id }: ItemName): string[] {
  return (kind ? [kind] : KINDS).map((each) => keyOf({ kind: each, id }));
}

function toColumn(document: Change["after"]): string | null {
  return document === null ? null : JSON.stringify(document);
}

function fromColumn(json: string | null): Change["after"] {
  return json === null ? null : JSON.parse(json);
}

/** The latest revision; 0 in a store that has never been written to. */
export async function readHead(db: Database): Promise<number> {
  const { head } = await tables(db)
    .selectFrom("revisions")
    .select(({ fn }) => fn.max("revision").as("head"))
    .executeTakeFirstOrThrow();
  return head ?? 0;
}

/** The edits that turn the set of one revision into that of another, later or earlier. */
export async function readEdits(db: Database, from: number, to: number): Promise<StoredEdit[]> {
  const isForward = from <= to;
  const nearest = tables(db)
    .selectFrom("revision_changes")
    .select(({ fn }) => ["item_key", (isForward ? fn.max("revision") : fn.min("revision")).as("revision")])
    .where("revision", ">", Math.min(from, to))
    .where("revision", "<=", Math.max(from, to))
    .groupBy("item_key");
  const rows = await tables(db)
    .selectFrom(nearest.as("nearest"))
    .innerJoin("revision_changes as change", (join) =>
      join.onRef("change.item_key", "=", "nearest.item_key").onRef("change.revision", "=", "nearest.revision"),
    )
    .select(["change.revision", "kind", "item_id", isForward ? "after_json as json" : "before_json as json"])
    .execute();
  return rows.map(({ revision, kind, item_id, json }) => ({ revision, kind, id: item_id, after: fromColumn(json) }));
}

/** Does the slow part ahead, and gives the function that saves the revision inside a transaction. */
export async function prepareInsert(
  entry: Revision,
  changes: readonly Change[],
): Promise<(db: Database) => Promise<void>> {
  const { revision } = entry;
  const rows: Tables["revision_changes"][] = [];
  for await (const change of paced(changes)) {
    rows.push({
      revision,
      position: rows.length,
      item_key: keyOf(change),
      kind: change.kind,
      item_id: change.id,
      before_json: toColumn(change.before),
      after_json: toColumn(change.after),
    });
  }
  return async (db) => {
    await tables(db)
      .insertInto("revisions")
      .values({ revision, entry: JSON.stringify(entry) })
      .execute();
    for await (const batch of paced(batches(rows, ROWS_PER_INSERT))) {
      await tables(db).insertInto("revision_changes").values(batch).execute();
    }
  };
}

/** Newest first, from just below `before`. */
export async function readRevisions(db: Database, before: number, limit: number, item?: ItemName): Promise<Revision[]> {
  let query = tables(db).selectFrom("revisions").select("entry").where("revision", "<", before);
  if (item) {
    const touching = tables(db).selectFrom("revision_changes").select("revision").where("item_key", "in", keysOf(item));
    query = query.where("revision", "in", touching);
  }
  const rows = await query.orderBy("revision", "desc").limit(limit).execute();
  return rows.map(({ entry }) => JSON.parse(entry));
}

/** A revision's changes: those from one position up to another, or the one to an item. */
export async function readChanges(
  db: Database,
  revision: number,
  which: { from: number; to: number } | ItemName,
): Promise<Change[]> {
  const query = tables(db).selectFrom("revision_changes").selectAll().where("revision", "=", revision);
  const rows = await ("id" in which
    ? query.where("item_key", "in", keysOf(which))
    : query.where("position", ">=", which.from).where("position", "<", which.to).orderBy("position")
  ).execute();
  return rows.map(
    ({ kind, item_id, before_json, after_json }) =>
      ({ kind, id: item_id, before: fromColumn(before_json), after: fromColumn(after_json) }) as Change,
  );
}
