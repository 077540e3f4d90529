export interface JournalRow {
  /** Rises by one. Only trimming leaves gaps, and only before the snapshot. */
  seq: number;
  at: number;
  /** Of the rules and the inventory. */
  revision: number;
  /** How many answers had been given in all, this entry's included. */
  answers: number;
  /** 1 if the entry can go as soon as a snapshot covers it. */
  transient: number;
  /** Its answers' users and job ids in lower case, each followed by a line break; empty if it has none. */
  names: string;
  /** As `encodeEvents` writes them. */
  events: string;
}

export type LiveTables = {
  live_journal: JournalRow;
  live_snapshot: { seq: number; state: string };
};
