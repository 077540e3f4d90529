import type { Database } from "../store.ts";
import { key, required } from "./columns.ts";

export async function up(db: Database): Promise<void> {
  await db.schema
    .createTable("users")
    .addColumn("id", "text", key)
    .addColumn("name", "text", (column) => column.notNull().unique())
    .addColumn("role", "text", required)
    .addColumn("subject", "text", (column) => column.unique())
    .addColumn("created_at", "bigint", required)
    .addColumn("signed_in_at", "bigint")
    .execute();

  for (const table of ["sessions", "sign_in_links"]) {
    await db.schema
      .createTable(table)
      .addColumn("hash", "text", key)
      .addColumn("user_id", "text", (column) => column.notNull().references("users.id").onDelete("cascade"))
      .addColumn("expires_at", "bigint", required)
      .execute();
  }

  await db.schema.createTable("server_address").addColumn("origin", "text", key).execute();

  await db.schema
    .createTable("api_tokens")
    .addColumn("id", "text", key)
    .addColumn("name", "text", (column) => column.notNull().unique())
    .addColumn("role", "text", required)
    .addColumn("hash", "text", (column) => column.notNull().unique())
    .addColumn("created_by", "text", required)
    .addColumn("created_at", "bigint", required)
    .execute();
}
