import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "../../store/store.ts";
import { snapshotSeq } from "./snapshots.ts";
import type { JournalTables } from "./tables.ts";

/** As many as one simulation can replay. */
export const MAX_KEPT_ANSWERS = 1_000_000;
const STEP_ROWS = 200;

export interface TrimLimits {
  /** Entries from before this instant go. */
  before: number;
  /** So do those written before more than this many answers had been given in all. */
  upToAnswer: number;
}

/** Deletes, a little at a time, the entries that are transient or past the limits, once nobody needs them. */
export async function trimJournal(db: Database, { before, upToAnswer }: TrimLimits, stop: AbortSignal): Promise<void> {
  const tables = db.withTables<JournalTables>();
  const followers = await tables.selectFrom("live_followers").select("seq").execute();
  const end = Math.min(await snapshotSeq(db), ...followers.map(({ seq }) => seq));
  const first = await tables.selectFrom("live_journal").select("seq").orderBy("seq").limit(1).executeTakeFirst();
  for (let from = first?.seq ?? end; from < end && !stop.aborted; from += STEP_ROWS) {
    await tables
      .deleteFrom("live_journal")
      .where("seq", ">=", from)
      .where("seq", "<", Math.min(from + STEP_ROWS, end))
      .where((row) => row.or([row("transient", "=", 1), row("at", "<", before), row("answers", "<=", upToAnswer)]))
      .execute();
    await nextTurn();
  }
}
