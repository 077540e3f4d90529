import type { Database, Dialect } from "../store.ts";
import { key, required } from "./columns.ts";

export async function up(db: Database, dialect: Dialect): Promise<void> {
  // In SQLite only a key of type "integer" is the row id, which spares each commit an index page.
  const counter = dialect === "sqlite" ? "integer" : "bigint";

  // The long column comes last, so that a search can skip it.
  await db.schema
    .createTable("live_journal")
    .addColumn("seq", counter, key)
    .addColumn("at", "bigint", required)
    .addColumn("revision", "bigint", required)
    .addColumn("answers", "bigint", required)
    .addColumn("transient", "integer", required)
    .addColumn("names", "text", required)
    .addColumn("events", "text", required)
    .execute();

  await db.schema
    .createTable("live_snapshot")
    .addColumn("seq", counter, key)
    .addColumn("state", "text", required)
    .execute();
}
