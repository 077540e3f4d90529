import type { Database } from "../store.ts";
import { required } from "./columns.ts";

export async function up(db: Database): Promise<void> {
  await db.schema
    .createTable("usage_days")
    .addColumn("day", "integer", required)
    .addColumn("key", "text", required)
    .addColumn("line", "text", required)
    .addPrimaryKeyConstraint("usage_days_key", ["day", "key"])
    .execute();

  await db.schema
    .createTable("rule_days")
    .addColumn("day", "integer", required)
    .addColumn("key", "text", required)
    .addColumn("matched", "bigint", required)
    .addColumn("decided", "bigint", required)
    .addColumn("last_at", "bigint", required)
    .addPrimaryKeyConstraint("rule_days_key", ["day", "key"])
    .execute();
}
