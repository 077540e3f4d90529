import { type Kysely, sql } from "kysely";
import type { Database } from "../store/store.ts";

/** Both tables are in this order. A `day` counts dates from 1970-01-01 in the server's time zone. */
export interface DayKey {
  day: number;
  key: string;
}

export type UsageTables = {
  /** `line` is a `DailyLine` as JSON, and `key` a digest of its names, which can be too long for an index. */
  usage_days: DayKey & { line: string };
  /** `key` is `rule ID` or `reservation ID`. */
  rule_days: DayKey & { matched: number; decided: number; last_at: number };
};

const PAGE_ROWS = 1000;
const ROWS_IN_STATEMENT = 500;

export function usageTables(db: Database): Kysely<UsageTables> {
  return db.withTables<UsageTables>();
}

/** The next rows, few enough that reading them holds up nothing. None at the end. */
export async function readPage<Table extends keyof UsageTables>(
  db: Database,
  table: Table,
  after: DayKey,
  lastDay: number,
): Promise<UsageTables[Table][]> {
  const { rows } = await sql<UsageTables[Table]>`
    select * from ${sql.table(table)} where (day, key) > (${after.day}, ${after.key}) and day <= ${lastDay}
    order by day, key limit ${sql.lit(PAGE_ROWS)}`.execute(db);
  return rows;
}

/** Cuts rows into as many as one statement takes. */
export function* inStatements<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let first = 0; first < rows.length; first += ROWS_IN_STATEMENT)
    yield rows.slice(first, first + ROWS_IN_STATEMENT);
}
