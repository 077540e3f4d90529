import { sql } from "kysely";
import type { Database, Dialect } from "../store.ts";
import { convertJournal } from "./011-history/journal.ts";
import { convertLiveState } from "./011-history/live-state.ts";
import { up as convertUsageTotals } from "./011-history/usage-totals.ts";
import { convertWorkloads } from "./011-history/workloads.ts";
import { key, required } from "./columns.ts";

async function createHistoryTables(db: Database, dialect: Dialect): Promise<void> {
  const bytes = dialect === "postgres" ? "bytea" : "blob";
  const batches = (table: string) =>
    db.schema
      .createTable(table)
      .addColumn("id", "integer", key)
      .addColumn("first_at", "bigint", required)
      .addColumn("last_at", "bigint", required)
      .addColumn("count", "integer", required);

  // The long columns come last, so that a search can skip them.
  await batches("history_holdings")
    .addColumn("sample", "integer", required)
    .addColumn("data", bytes, required)
    .execute();
  await batches("history_decisions")
    .addColumn("first_seq", "bigint", required)
    .addColumn("last_seq", "bigint", required)
    .addColumn("outcomes", "text", required)
    .addColumn("names", "text", required)
    .addColumn("data", bytes, required)
    .execute();
  await db.schema
    .createTable("history_watching")
    .addColumn("server", "text", key)
    .addColumn("watches", "text", required)
    .execute();
  await db.schema
    .createTable("history_watched")
    .addColumn("last_at", "bigint", required)
    .addColumn("sample", "integer", required)
    .addColumn("watches", "text", required)
    .execute();
  await db.schema
    .createTable("history_place")
    .addColumn("seq", "bigint", required)
    .addColumn("counted_seq", "bigint", required)
    .execute();
}

async function createAttentionTables(db: Database): Promise<void> {
  await db.schema
    .createTable("attention_items")
    .addColumn("id", "text", key)
    .addColumn("code", "text", required)
    .addColumn("noticed_at", "bigint", required)
    .addColumn("snoozed_until", "bigint")
    .addColumn("snoozed_by", "text")
    .addColumn("item", "text", required)
    .execute();
  await db.schema
    .createTable("attention_outbox")
    .addColumn("position", "integer", key)
    .addColumn("id", "text", required)
    .addColumn("item_id", "text", required)
    .addColumn("tries", "integer", required)
    .addColumn("due_at", "bigint", required)
    .addColumn("body", "text", required)
    .execute();
}

export async function up(db: Database, dialect: Dialect): Promise<void> {
  await convertUsageTotals(db, dialect);
  await createHistoryTables(db, dialect);
  await createAttentionTables(db);
  await convertJournal(db);
  await convertWorkloads(db);
  // Last, since the others read the journal as format 10 left it.
  await convertLiveState(db);
  // Entries live for minutes, and compressing one would keep every other instance from the lock.
  if (dialect === "postgres") await sql`alter table live_journal alter records set storage external`.execute(db);
}
