import type { Database } from "../store.ts";
import { key, required } from "./columns.ts";

export async function up(db: Database): Promise<void> {
  await db.schema
    .createTable("poll_claims")
    .addColumn("server", "text", key)
    .addColumn("claimed_at", "bigint", required)
    .execute();
}
