import { deserialize, serialize } from "node:v8";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Database } from "../store.ts";

type Tables = {
  workloads: { id: string; data: Buffer };
  scenarios: { id: string; document: string };
  simulation_runs: { id: string; state: string; plan: string; report: string | null; data: Buffer | null };
};

interface Settings {
  draft?: { rule?: { id: string }; reservation?: { id: string }; replaces?: string };
}

/** A draft of one rule or reservation becomes a list of edits, and jobs wait. */
function upgradeSettings({ draft, ...settings }: Settings): object {
  const value = draft?.rule ?? draft?.reservation;
  if (draft === undefined || value === undefined) return { ...settings, waiting: true };
  const kind = draft.rule ? "rule" : "reservation";
  const deleted = draft.replaces && draft.replaces !== value.id ? [{ kind, id: draft.replaces, value: null }] : [];
  return { ...settings, waiting: true, edits: [...deleted, { kind, id: value.id, value }] };
}

/** Each request is a job by itself, of priority 0, with no time limit, no time to give up and no recorded wait. */
function addJobColumns(data: Buffer): Buffer {
  const table: { count: number; texts: string[] } = deserialize(gunzipSync(data));
  if (!table.texts.includes("")) table.texts.push("");
  const unstated = (): Float64Array => new Float64Array(table.count).fill(Number.POSITIVE_INFINITY);
  const columns = {
    job: new Uint32Array(table.count).fill(table.texts.indexOf("")),
    priority: new Float64Array(table.count),
    timeLimitMs: unstated(),
    giveUpMs: unstated(),
    recordedWaitMs: unstated(),
  };
  return gzipSync(serialize({ ...table, ...columns }), { level: 1 });
}

export async function up(database: Database): Promise<void> {
  const db = database.withTables<Tables>();
  await db.schema.alterTable("scenarios").addColumn("deleted_at", "bigint").execute();
  await db.schema
    .alterTable("simulation_runs")
    .addColumn("followers", "text", (column) => column.notNull().defaultTo("[]"))
    .execute();

  for (const { id } of await db.selectFrom("workloads").select("id").execute()) {
    const { data } = await db.selectFrom("workloads").select("data").where("id", "=", id).executeTakeFirstOrThrow();
    await db
      .updateTable("workloads")
      .set({ data: addJobColumns(data) })
      .where("id", "=", id)
      .execute();
  }
  for (const { id, document } of await db.selectFrom("scenarios").select(["id", "document"]).execute()) {
    const scenario = JSON.parse(document);
    const upgraded = JSON.stringify({ ...scenario, settings: upgradeSettings(scenario.settings) });
    await db.updateTable("scenarios").set({ document: upgraded }).where("id", "=", id).execute();
  }
  // Their results knew nothing of waiting. Their settings stay, so a link to one runs it again.
  for (const { id, plan } of await db.selectFrom("simulation_runs").select(["id", "plan"]).execute()) {
    const old = JSON.parse(plan);
    const upgraded = JSON.stringify({ ...old, settings: upgradeSettings(old.settings) });
    const row = { state: "interrupted", plan: upgraded, report: null, data: null };
    await db.updateTable("simulation_runs").set(row).where("id", "=", id).execute();
  }
}
