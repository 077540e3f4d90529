import type { Database } from "../store.ts";

export async function up(db: Database): Promise<void> {
  await db.schema
    .createTable("limiter_revisions")
    .addColumn("revision", "integer", (column) => column.primaryKey())
    .addColumn("saved_at", "bigint", (column) => column.notNull())
    .addColumn("author", "text", (column) => column.notNull())
    .addColumn("settings", "text", (column) => column.notNull())
    .execute();
}
