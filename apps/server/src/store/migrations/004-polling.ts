import type { Database } from "../store.ts";

export async function up(db: Database): Promise<void> {
  await db.schema
    .createTable("poll_claims")
    .addColumn("server", "text", (column) => column.primaryKey())
    .addColumn("claimed_at", "bigint", (column) => column.notNull())
    .execute();
}
