import { pack, unpack } from "../../packing.ts";
import type { Database } from "../../store.ts";

type Tables = {
  workloads: { id: string; document: string; data: Buffer };
  simulation_runs: { state: string; report: string | null; data: Buffer | null };
};

interface Table extends Record<"queueMs" | "priority" | "timeLimitMs", Float64Array> {
  count: number;
  texts: string[];
}

interface Workload {
  name: string;
  source: string;
  missingFacts?: string[];
}

/** A workload did not keep its files' format. A licence server's log has hosts, and nothing that a scheduler knows. */
function isFromLog({ name, source, missingFacts = [] }: Workload, table: Table): boolean {
  return (
    source === "import" &&
    !/\.[ct]sv$/i.test(name) &&
    !missingFacts.includes("clientHost") &&
    missingFacts.includes("queue") &&
    missingFacts.includes("userGroups") &&
    table.queueMs.every((ms) => ms === 0) &&
    table.priority.every((priority) => priority === 0) &&
    !table.timeLimitMs.some(Number.isFinite)
  );
}

/** Every stored request is a job's, and a log holds all of the use. */
export async function convertWorkloads(database: Database): Promise<void> {
  const db = database.withTables<Tables>();
  for (const { id, document } of await db.selectFrom("workloads").select(["id", "document"]).execute()) {
    const { data } = await db.selectFrom("workloads").select("data").where("id", "=", id).executeTakeFirstOrThrow();
    const table = unpack<Table>(data);
    if (!table.texts.includes("")) table.texts.push("");
    const server = new Uint32Array(table.count).fill(table.texts.indexOf(""));
    const workload: Workload = JSON.parse(document);
    const coverage = isFromLog(workload, table) ? { hasAllUse: true, watched: [], unwatched: [] } : undefined;
    const converted = {
      document: JSON.stringify({ ...workload, coverage }),
      data: await pack({ ...table, server, outside: new Uint8Array(table.count) }),
    };
    await db.updateTable("workloads").set(converted).where("id", "=", id).execute();
  }
  // Their results counted otherwise. Their settings stay, so a link to one runs it again.
  await db.updateTable("simulation_runs").set({ state: "interrupted", report: null, data: null }).execute();
}
