import type { Database } from "../store.ts";
import { key, required } from "./columns.ts";

type Tables = { revisions: { revision: number; entry: string; actor: string } };

async function extendHistory(db: Database): Promise<void> {
  for (const column of ["actor", "write_key", "request_digest"]) {
    await db.schema.alterTable("revisions").addColumn(column, "text").execute();
  }
  await db.schema.createIndex("revisions_by_write_key").on("revisions").column("write_key").unique().execute();
  await db.schema.alterTable("revision_changes").addColumn("renamed_from", "text").execute();
  await db.schema.createIndex("revision_changes_renames").on("revision_changes").column("renamed_from").execute();

  const tables = db.withTables<Tables>();
  for (const { revision, entry } of await tables.selectFrom("revisions").select(["revision", "entry"]).execute()) {
    const actor = (JSON.parse(entry).actor as string).toLowerCase();
    await tables.updateTable("revisions").set({ actor }).where("revision", "=", revision).execute();
  }
}

export async function up(db: Database): Promise<void> {
  await extendHistory(db);

  await db.schema
    .createTable("proposals")
    .addColumn("id", "integer", key)
    .addColumn("state", "text", required)
    .addColumn("due_at", "bigint")
    .addColumn("failed", "integer", required)
    .addColumn("record", "text", required)
    .execute();
  await db.schema.createIndex("proposals_by_state").on("proposals").columns(["state", "id"]).execute();

  await db.schema
    .createTable("proposal_edits")
    .addColumn("edits_id", "text", required)
    .addColumn("part", "integer", required)
    .addColumn("edits", "text", required)
    .addPrimaryKeyConstraint("proposal_edits_key", ["edits_id", "part"])
    .execute();

  await db.schema
    .createTable("proposal_comments")
    .addColumn("proposal_id", "integer", (column) => column.notNull().references("proposals.id"))
    .addColumn("position", "integer", required)
    .addColumn("comment", "text", required)
    .addPrimaryKeyConstraint("proposal_comments_key", ["proposal_id", "position"])
    .execute();
}
