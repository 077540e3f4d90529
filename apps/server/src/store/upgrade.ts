import { sql } from "kysely";
import { OperatorError } from "../operator-error.ts";
import * as access from "./migrations/001-access.ts";
import * as policy from "./migrations/002-policy.ts";
import * as live from "./migrations/003-live.ts";
import * as polling from "./migrations/004-polling.ts";
import * as simulation from "./migrations/005-simulation.ts";
import * as limiter from "./migrations/006-limiter.ts";
import * as queue from "./migrations/007-queue.ts";
import * as proposals from "./migrations/008-proposals.ts";
import * as workloads from "./migrations/009-workloads.ts";
import * as usage from "./migrations/010-usage.ts";
import * as history from "./migrations/011-history.ts";
import type { Database, Dialect, Store, StoreTransaction } from "./store.ts";

interface Migration {
  up(db: Database, dialect: Dialect): Promise<void>;
}

const MIGRATIONS: Migration[] = [
  access,
  policy,
  live,
  polling,
  simulation,
  limiter,
  queue,
  proposals,
  workloads,
  usage,
  history,
];

/** A store's format is the number of migrations that it has had. */
export const FORMAT = MIGRATIONS.length;
const FORMAT_TABLE = "store_format";

type FormatTable = { [FORMAT_TABLE]: { version: number; probed_at: number | null } };

/** 0 for an empty database. Refuses a newer format, having only read it. */
export async function readFormat(db: Database, dialect: Dialect): Promise<number> {
  const lookUp =
    dialect === "sqlite"
      ? sql`select 1 from sqlite_schema where name = ${FORMAT_TABLE}`
      : sql`select 1 from pg_tables where schemaname = current_schema() and tablename = ${FORMAT_TABLE}`;
  if ((await lookUp.execute(db)).rows.length === 0) return 0;
  const { version } = await db.withTables<FormatTable>().selectFrom(FORMAT_TABLE).selectAll().executeTakeFirstOrThrow();
  if (version > FORMAT) {
    throw new OperatorError(
      `The store was written by a newer Usher (format ${version}; this one reads up to ${FORMAT}). It has not been changed. Upgrade Usher, or restore an older backup.`,
    );
  }
  return version;
}

/** Runs the migrations that the store has not had: all of them, or none. */
export async function upgrade(store: Store): Promise<void> {
  if ((await readFormat(store.db, store.dialect)) === FORMAT) return;
  await store.transaction("upgrade", (trx) => runMigrations(trx, store.dialect));
}

export async function runMigrations(trx: StoreTransaction, dialect: Dialect, upTo = FORMAT): Promise<void> {
  const db = trx.withTables<FormatTable>();
  const version = await readFormat(trx, dialect);
  if (version === 0) {
    await db.schema
      .createTable(FORMAT_TABLE)
      .addColumn("version", "integer", (column) => column.notNull())
      .addColumn("probed_at", "bigint")
      .execute();
    await db.insertInto(FORMAT_TABLE).values({ version }).execute();
  }
  for (const migration of MIGRATIONS.slice(version, upTo)) await migration.up(trx, dialect);
  await db.updateTable(FORMAT_TABLE).set({ version: upTo }).execute();
}

/** Commits a write, or throws. False if a newer instance has upgraded the store meanwhile. */
export async function proveWritable(store: Store, now: number): Promise<boolean> {
  const update = store.db.withTables<FormatTable>().updateTable(FORMAT_TABLE).set({ probed_at: now });
  return (await update.where("version", "=", FORMAT).executeTakeFirst()).numUpdatedRows > 0n;
}
