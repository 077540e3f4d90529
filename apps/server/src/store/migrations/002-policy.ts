import type { Database } from "../store.ts";

export async function up(db: Database): Promise<void> {
  await db.schema
    .createTable("revisions")
    .addColumn("revision", "integer", (column) => column.primaryKey())
    .addColumn("entry", "text", (column) => column.notNull())
    .execute();

  await db.schema
    .createTable("revision_changes")
    .addColumn("revision", "integer", (column) => column.notNull().references("revisions.revision"))
    .addColumn("position", "integer", (column) => column.notNull())
    .addColumn("item_key", "text", (column) => column.notNull())
    .addColumn("kind", "text", (column) => column.notNull())
    .addColumn("item_id", "text", (column) => column.notNull())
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
