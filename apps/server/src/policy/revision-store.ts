import { setImmediate } from "node:timers/promises";
import type { Edit } from "@usher/engine";
import { paced } from "../http/pace.ts";
import type { Database } from "../store/store.ts";
import type { Change, WritePlan } from "./changes.ts";
import type { Receipt, Revision } from "./revision.ts";
import {
  fromColumn,
  itemKey,
  type RevisionTables,
  ROWS_PER_READ,
  revisionTables,
  UNFINISHED,
} from "./revision-tables.ts";

type Row = RevisionTables["revision_changes"];

const ROWS_PER_INSERT = 100;
const TEXT_PER_INSERT = 1 << 18;

/** The latest revision; 0 in a store that has never been written to. */
export async function readHead(db: Database): Promise<number> {
  const head = await revisionTables(db)
    .selectFrom("revisions")
    .select("revision")
    .where("entry", "!=", UNFINISHED)
    .orderBy("revision", "desc")
    .limit(1)
    .executeTakeFirst();
  return head?.revision ?? 0;
}

type NearestRow = Pick<Row, "revision" | "kind" | "item_id" | "item_key" | "renamed_from"> & { json: string | null };

/** Each document's change that is nearest to `to`. Many come a page at a time, as a query holds up SQLite's other users. */
async function* nearestChanges(db: Database, from: number, to: number): AsyncGenerator<NearestRow[]> {
  const isForward = from <= to;
  const between = revisionTables(db)
    .selectFrom("revision_changes")
    .where("revision", ">", Math.min(from, to))
    .where("revision", "<=", Math.max(from, to));
  const isPaged = (await between.select("position").limit(1).offset(ROWS_PER_READ).execute()).length > 0;
  const all = between
    .select(({ fn }) => ["item_key", (isForward ? fn.max("revision") : fn.min("revision")).as("revision")])
    .groupBy("item_key");
  for (let lastKey: string | undefined = ""; lastKey !== undefined; await setImmediate()) {
    const nearest: typeof all = isPaged
      ? all.where("item_key", ">", lastKey).orderBy("item_key").limit(ROWS_PER_READ)
      : all;
    const rows: NearestRow[] = await revisionTables(db)
      .selectFrom(nearest.as("nearest"))
      .innerJoin("revision_changes as change", (join) =>
        join.onRef("change.item_key", "=", "nearest.item_key").onRef("change.revision", "=", "nearest.revision"),
      )
      .select(["change.revision", "change.item_key", "kind", "item_id", "renamed_from"])
      .select(isForward ? "after_json as json" : "before_json as json")
      .orderBy("nearest.item_key")
      .execute();
    yield rows;
    lastKey = isPaged ? rows.at(-1)?.item_key : undefined;
  }
}

/** What turns the set of one revision into that of another, later or earlier. */
export async function readEdits(
  db: Database,
  from: number,
  to: number,
): Promise<WritePlan & { edits: (Edit & { revision: number })[] }> {
  const edits: (Edit & { revision: number })[] = [];
  let poolOrder: string[] | undefined;
  for await (const rows of nearestChanges(db, from, to)) {
    for (const { revision, kind, item_id: id, renamed_from, json } of rows) {
      const value = from <= to || renamed_from === null ? fromColumn(json) : null;
      if (kind === "poolOrder") poolOrder = value as string[];
      else edits.push({ revision, kind, id, value } as Edit & { revision: number });
    }
  }
  return { edits, poolOrder };
}

function* rowBatches(revision: number, changes: readonly Change[]): Generator<Row[]> {
  const vacated = changes.flatMap(({ kind, before, renamedFrom: id }) =>
    id === undefined ? [] : ({ kind, id, before, after: null } as Change),
  );
  let batch: Row[] = [];
  let length = 0;
  for (const [position, change] of [...changes, ...vacated].entries()) {
    const { kind, id, renamedFrom = null } = change;
    const [before, after] = [
      change.before && JSON.stringify(change.before),
      change.after && JSON.stringify(change.after),
    ];
    const texts = { before_json: before, after_json: after };
    batch.push({
      revision,
      position,
      item_key: itemKey(change),
      kind,
      item_id: id,
      renamed_from: renamedFrom,
      ...texts,
    });
    length += (before?.length ?? 0) + (after?.length ?? 0);
    if (batch.length < ROWS_PER_INSERT && length < TEXT_PER_INSERT) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Stores the changes of the next revision, in place of any that a failed write left. Nothing reads them yet. */
export async function beginRevision(db: Database, revision: number, changes: readonly Change[]): Promise<void> {
  const tables = revisionTables(db);
  await tables.deleteFrom("revision_changes").where("revision", "=", revision).execute();
  await tables
    .insertInto("revisions")
    .values({ revision, entry: UNFINISHED })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  for await (const batch of paced(rowBatches(revision, changes))) {
    await tables.insertInto("revision_changes").values(batch).execute();
  }
}

export async function finishRevision(db: Database, entry: Revision, receipt?: Receipt): Promise<void> {
  await revisionTables(db)
    .updateTable("revisions")
    .set({
      entry: JSON.stringify(entry),
      actor: [entry.actor, ...(entry.proposal?.authors ?? []), ...(entry.approvedBy ?? [])].join("\n").toLowerCase(),
      write_key: receipt?.key,
      request_digest: receipt?.requestDigest,
    })
    .where("revision", "=", entry.revision)
    .execute();
}

/** The revision that a write with this key made. */
export async function findReceipt(db: Database, key: string): Promise<(Receipt & { revision: number }) | undefined> {
  const row = await revisionTables(db)
    .selectFrom("revisions")
    .select(["revision", "request_digest"])
    .where("write_key", "=", key)
    .executeTakeFirst();
  return row && { key, revision: row.revision, requestDigest: row.request_digest ?? "" };
}
