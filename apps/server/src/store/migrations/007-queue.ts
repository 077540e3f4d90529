import type { Database } from "../store.ts";
import { convertStore } from "./007-queue/convert-store.ts";
import { key, required } from "./columns.ts";

export async function up(db: Database): Promise<void> {
  // Under its new name, an older instance that is still running can neither read it nor write the old shape to it.
  await db.schema.alterTable("live_journal").renameColumn("events", "records").execute();

  await db.schema
    .createTable("live_snapshot_parts")
    .addColumn("id", "text", required)
    .addColumn("part", "integer", required)
    .addColumn("seq", "bigint", required)
    .addColumn("records", "text", required)
    .addPrimaryKeyConstraint("live_snapshot_parts_key", ["id", "part"])
    .execute();

  const snapshot = await convertStore(db);
  await db.schema.dropTable("live_snapshot").execute();
  await db.schema
    .createTable("live_snapshot")
    .addColumn("seq", "bigint", key)
    .addColumn("id", "text", required)
    .addColumn("parts", "integer", required)
    .execute();
  if (snapshot !== undefined) {
    await db.withTables<{ live_snapshot: typeof snapshot }>().insertInto("live_snapshot").values(snapshot).execute();
  }

  await db.schema
    .createTable("live_followers")
    .addColumn("name", "text", key)
    .addColumn("seq", "bigint", required)
    .execute();

  await db.schema
    .createTable("live_schedulers")
    .addColumn("name", "text", key)
    .addColumn("heard_at", "bigint", required)
    .addColumn("listed_at", "bigint", required)
    .addColumn("stopped", "integer", required)
    .addColumn("agent", "text", required)
    .addColumn("jobs", "text", required)
    .execute();

  await db.schema
    .createTable("live_load")
    .addColumn("span", "text", required)
    .addColumn("at", "bigint", required)
    .addColumn("pool", "text", required)
    .addColumn("seats", "bigint", required)
    .addColumn("in_use", "bigint", required)
    .addColumn("waiting", "bigint", required)
    .addPrimaryKeyConstraint("live_load_key", ["span", "at", "pool"])
    .execute();
}
