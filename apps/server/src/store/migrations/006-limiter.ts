import type { Database } from "../store.ts";
import { key, required } from "./columns.ts";

export async function up(db: Database): Promise<void> {
  await db.schema
    .createTable("limiter_revisions")
    .addColumn("revision", "integer", key)
    .addColumn("saved_at", "bigint", required)
    .addColumn("author", "text", required)
    .addColumn("settings", "text", required)
    .execute();
}
