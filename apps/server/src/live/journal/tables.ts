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
  /** The users and job ids that it adds to the list of decisions, in lower case, each followed by a line break. */
  names: string;
  /** Its events, as `encodeRecords` writes them. */
  records: string;
}

export type JournalTables = {
  live_journal: JournalRow;
  /** One row: the latest snapshot that is complete. */
  live_snapshot: { seq: number; id: string; parts: number };
  live_snapshot_parts: { seq: number; id: string; part: number; records: string };
  /** The last entry that each follower has taken. */
  live_followers: { name: string; seq: number };
};
