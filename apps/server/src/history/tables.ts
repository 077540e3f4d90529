import type { Kysely } from "kysely";
import type { Database } from "../store/store.ts";

/** Whoever adds to the history holds it. */
export const HISTORY_LOCK = "history";

/** Rows that are packed together. Ids rise in the order of writing. */
export interface Batch {
  id: number;
  /** The earliest and the latest instant in it. */
  first_at: number;
  last_at: number;
  count: number;
  data: Buffer;
}

export type HistoryTables = {
  /** One row: the last entry of the journal that is in the history, and the last whose decisions have been counted. */
  history_place: { seq: number; counted_seq: number };
  /** Those that have ended. `sample` is 1 for the sample site's. */
  history_holdings: Batch & { sample: number };
  /** `outcomes` and `names` are for searching: each outcome, and each user and job id in lower case, on a line. */
  history_decisions: Batch & { first_seq: number; last_seq: number; outcomes: string; names: string };
  /** A server's watches that go on, as JSON. A poll rewrites its row. */
  history_watching: { server: string; watches: string };
  /** Watches that have ended, as JSON. */
  history_watched: { last_at: number; sample: number; watches: string };
};

export function historyTables(db: Database): Kysely<HistoryTables> {
  return db.withTables<HistoryTables>();
}
