export interface JournalRow {
  /** Rises by one. Only trimming leaves gaps, and only before the snapshot. */
  seq: number;
  at: number;
  /** Of the rules and the inventory. */
  revision: number;
  /** Its events, as `encodeEvents` writes them. */
  records: string;
}

export type JournalTables = {
  live_journal: JournalRow;
  /** One row: the latest snapshot that is complete. */
  live_snapshot: { seq: number; id: string; parts: number };
  live_snapshot_parts: { seq: number; id: string; part: number; records: string };
};
