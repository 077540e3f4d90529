import type { ColumnDefinitionBuilder } from "kysely";
import type { Database, Dialect } from "../store.ts";
import { key, required } from "./columns.ts";

const ofWorkload = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references("workloads.id").onDelete("cascade");

export async function up(db: Database, dialect: Dialect): Promise<void> {
  const bytes = dialect === "postgres" ? "bytea" : "blob";

  await db.schema
    .createTable("workloads")
    .addColumn("id", "text", key)
    .addColumn("created_at", "bigint", required)
    .addColumn("document", "text", required)
    .addColumn("data", bytes, required)
    .execute();

  await db.schema
    .createTable("scenarios")
    .addColumn("id", "text", key)
    .addColumn("workload_id", "text", ofWorkload)
    .addColumn("created_at", "bigint", required)
    .addColumn("document", "text", required)
    .execute();

  await db.schema
    .createTable("simulation_runs")
    .addColumn("id", "text", key)
    .addColumn("workload_id", "text", ofWorkload)
    .addColumn("attempt", "text", required)
    .addColumn("state", "text", required)
    .addColumn("progress", "double precision", required)
    .addColumn("touched_at", "bigint", required)
    .addColumn("plan", "text", required)
    .addColumn("report", "text")
    .addColumn("data", bytes)
    .execute();
}
