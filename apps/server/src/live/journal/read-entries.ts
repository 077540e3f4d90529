import { setImmediate as nextTurn } from "node:timers/promises";
import { type Expression, type SqlBool, sql } from "kysely";
import type { Database } from "../../store/store.ts";
import type { LiveEvent } from "../state/events.ts";
import { decodeRecords } from "./records.ts";
import type { JournalRow, JournalTables } from "./tables.ts";

/** One query looks at no more than `SPAN` entries and returns no more than `PAGE_ROWS`, so that none is slow. */
const SPAN = 2048;
const PAGE_ROWS = 64;

export interface Entry extends Pick<JournalRow, "seq" | "at" | "revision"> {
  events: LiveEvent[];
}

export interface EntryQuery {
  direction: "asc" | "desc";
  /** The first entry to look at; by default the one at that end. */
  from?: number;
  where: Expression<SqlBool>[];
}

export function contains(column: "names" | "records", text: string): Expression<SqlBool> {
  return sql<SqlBool>`${sql.ref(column)} like ${`%${text.replace(/[%_!]/g, "!$&")}%`} escape '!'`;
}

/** The lasting entries that pass the filters. It gives way to other work between pages. */
export async function* readEntries(db: Database, { direction, from, where }: EntryQuery): AsyncGenerator<Entry> {
  const journal = db.withTables<JournalTables>().selectFrom("live_journal");
  const first = await journal.select("seq").orderBy("seq", "asc").limit(1).executeTakeFirst();
  const last = await journal.select("seq").orderBy("seq", "desc").limit(1).executeTakeFirst();
  if (first === undefined || last === undefined) return;

  const step = direction === "asc" ? 1 : -1;
  let cursor = Math.min(from ?? (step > 0 ? first.seq : last.seq), last.seq);
  while (cursor >= first.seq && cursor <= last.seq) {
    const end = cursor + step * (SPAN - 1);
    const rows = await journal
      .select(["seq", "at", "revision", "records"])
      .where("seq", ">=", Math.min(cursor, end))
      .where("seq", "<=", Math.max(cursor, end))
      .where("transient", "=", 0)
      .where((row) => row.and(where))
      .orderBy("seq", direction)
      .limit(PAGE_ROWS)
      .execute();
    for (const { records, ...row } of rows) yield { ...row, events: decodeRecords<LiveEvent>(records) };
    cursor = (rows[PAGE_ROWS - 1]?.seq ?? end) + step;
    await nextTurn();
  }
}
