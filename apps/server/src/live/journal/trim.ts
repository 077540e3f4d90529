import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "../../store/store.ts";
import { snapshotSeq } from "./snapshots.ts";
import type { JournalTables } from "./tables.ts";

const STEP_ROWS = 200;

/** Deletes, a little at a time, the entries written up to `upTo` that the snapshot covers. Its last stays, to follow on from. */
export async function trimJournal(db: Database, upTo: number, stop: AbortSignal): Promise<void> {
  const tables = db.withTables<JournalTables>();
  const end = await snapshotSeq(db);
  const first = await tables.selectFrom("live_journal").select("seq").orderBy("seq").limit(1).executeTakeFirst();
  for (let from = first?.seq ?? end; from < end && !stop.aborted; from += STEP_ROWS) {
    await tables
      .deleteFrom("live_journal")
      .where("seq", ">=", from)
      .where("seq", "<", Math.min(from + STEP_ROWS, end))
      .where("at", "<=", upTo)
      .execute();
    await nextTurn();
  }
}
