import { setImmediate as nextTick } from "node:timers/promises";
import type { Database } from "../../store/store.ts";
import type { LiveTables } from "./tables.ts";

/** As many as one simulation can replay. */
export const MAX_KEPT_ANSWERS = 1_000_000;
const STEP_ROWS = 1000;

export interface TrimLimits {
  /** Entries from before this instant go. */
  before: number;
  /** So do those written before more than this many answers had been given in all. */
  upToAnswer: number;
}

/** Deletes, a little at a time, the entries that the snapshot covers and that are transient or past the limits. */
export async function trimJournal(db: Database, { before, upToAnswer }: TrimLimits, stop: AbortSignal): Promise<void> {
  const tables = db.withTables<LiveTables>();
  const snapshot = await tables.selectFrom("live_snapshot").select("seq").executeTakeFirst();
  const first = await tables.selectFrom("live_journal").select("seq").orderBy("seq").limit(1).executeTakeFirst();
  if (snapshot === undefined || first === undefined) return;
  for (let from = first.seq; from < snapshot.seq && !stop.aborted; from += STEP_ROWS) {
    await tables
      .deleteFrom("live_journal")
      .where("seq", ">=", from)
      .where("seq", "<", Math.min(from + STEP_ROWS, snapshot.seq))
      .where((row) => row.or([row("transient", "=", 1), row("at", "<", before), row("answers", "<=", upToAnswer)]))
      .execute();
    await nextTick();
  }
}
