import type { Database } from "../store.ts";
import { key, required } from "./columns.ts";

export async function up(db: Database): Promise<void> {
  await db.schema
    .createTable("revisions")
    .addColumn("revision", "integer", key)
    .addColumn("entry", "text", required)
    .execute();

  await db.schema
    .createTable("revision_changes")
    .addColumn("revision", "integer", (column) => column.notNull().references("revisions.revision"))
    .addColumn("position", "integer", required)
    .addColumn("item_key", "text", required)
    .addColumn("kind", "text", required)
    .addColumn("item_id", "text", required)
    .addColumn("before_json", "text")
    .addColumn("after_json", "text")
    .addPrimaryKeyConstraint("revision_changes_key", ["revision", "position"])
    .execute();

  await db.schema
    .createIndex("revision_changes_by_item")
    .on("revision_changes")
    .columns(["item_key", "revision"])
    .unique()
    .execute();
}
