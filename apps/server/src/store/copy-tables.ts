import { type Kysely, sql } from "kysely";
import { OperatorError } from "../operator-error.ts";
import type { Database, Dialect } from "./store.ts";

type Row = Record<string, unknown>;
type AnyDatabase = Kysely<Record<string, Row>>;

/** Both databases allow a statement at least this many parameters. */
const BATCH_VALUES = 30_000;
const BATCH_BYTES = 8 * 1024 * 1024;
const FETCH_ROWS = 100;

/** Usher's tables, each after those that it refers to. SQLite is asked, as PostgreSQL may hold others' tables too. */
export async function listTables(sqlite: Database): Promise<string[]> {
  const { rows } = await sql<{ name: string; parent: string | null }>`
    select t.name, k."table" as parent from sqlite_schema t left join pragma_foreign_key_list(t.name) k
    where t.type = 'table' and t.name not glob 'sqlite_*'`.execute(sqlite);
  const seen = new Set<string>();
  const ordered: string[] = [];
  const visit = (table: string): void => {
    if (seen.has(table)) return;
    seen.add(table);
    for (const { name, parent } of rows) if (name === table && parent !== null) visit(parent);
    ordered.push(table);
  };
  for (const { name } of rows) visit(name);
  return ordered;
}

/** Makes the tables of `to` hold exactly the rows of `from`, and counts them. Both must be inside transactions. */
export async function copyTables(
  tables: string[],
  from: Database,
  fromDialect: Dialect,
  to: Database,
): Promise<number> {
  const target = to as AnyDatabase;
  for (const table of tables.toReversed()) await target.deleteFrom(table).execute();

  let copied = 0;
  for (const table of tables) {
    const rows =
      fromDialect === "sqlite" ? (from as AnyDatabase).selectFrom(table).selectAll().stream() : fetchRows(from, table);
    try {
      for await (const batch of batches(rows)) {
        await target.insertInto(table).values(batch).execute();
        copied += batch.length;
      }
    } catch (error) {
      throw new OperatorError(`Cannot copy the table ${table}: ${(error as Error).message}`, { cause: error });
    }
  }
  return copied;
}

async function* fetchRows(postgres: Database, table: string): AsyncGenerator<Row> {
  await sql`declare copying cursor for select * from ${sql.table(table)}`.execute(postgres);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(FETCH_ROWS)} from copying`.execute(postgres);
    if (rows.length === 0) break;
    yield* rows;
  }
  await sql`close copying`.execute(postgres);
}

async function* batches(rows: AsyncIterable<Row>): AsyncGenerator<Row[]> {
  let batch: Row[] = [];
  let bytes = 0;
  for await (const row of rows) {
    const values = Object.values(row);
    batch.push(row);
    for (const value of values) bytes += typeof value === "string" || Buffer.isBuffer(value) ? value.length : 8;
    if (bytes < BATCH_BYTES && batch.length * values.length < BATCH_VALUES) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
}
