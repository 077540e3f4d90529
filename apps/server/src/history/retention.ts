import { setImmediate as nextTurn } from "node:timers/promises";
import type { Core } from "../core.ts";
import { batches } from "../http/pace.ts";
import type { Database } from "../store/store.ts";
import type { BatchTable } from "./batches.ts";
import { historyTables } from "./tables.ts";

const MOST_DECISIONS = 1_000_000;
const BATCHES_PER_DELETE = 20;

/** The end of the latest batch that does not fit, with all that came after it, into `rows`. Undefined if all fit. */
export async function overflowsAt(db: Database, table: BatchTable, rows: number): Promise<number | undefined> {
  const latestFirst = historyTables(db).selectFrom(table).select(["count", "last_at"]).orderBy("last_at", "desc");
  let room = rows;
  for (const batch of await latestFirst.execute()) {
    room -= batch.count;
    if (room < 0) return batch.last_at;
  }
  return undefined;
}

async function deleteBefore(db: Database, table: BatchTable, before: number): Promise<void> {
  const old = await historyTables(db).selectFrom(table).select("id").where("last_at", "<", before).execute();
  const ids = old.map(({ id }) => id);
  for (const some of batches(ids, BATCHES_PER_DELETE)) {
    await historyTables(db).deleteFrom(table).where("id", "in", some).where("last_at", "<", before).execute();
    await nextTurn();
  }
}

/** Deletes, a little at a time, what is older than the settings keep. Holdings and watches stay from `keepFrom` on. */
export async function forgetOldHistory(
  { store, config, now }: Pick<Core, "store" | "config" | "now">,
  keepFrom: number,
): Promise<void> {
  const { db } = store;
  const tooMany = (await overflowsAt(db, "history_decisions", MOST_DECISIONS)) ?? 0;
  await deleteBefore(db, "history_decisions", Math.max(tooMany, now() - config.trafficRetentionMs));
  const before = Math.floor(Math.min(keepFrom, now() - config.historyRetentionMs));
  await deleteBefore(db, "history_holdings", before);
  await historyTables(db).deleteFrom("history_watched").where("last_at", "<", before).execute();
}
