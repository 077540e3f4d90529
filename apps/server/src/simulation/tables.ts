import type { Kysely, SelectQueryBuilder } from "kysely";
import type { Database } from "../store/store.ts";
import type { RunState } from "./documents.ts";

export interface RunRow {
  id: string;
  workload_id: string;
  /** Changes each time the run is started, so that an instance can tell when the run is no longer its own. */
  attempt: string;
  /** `outOfMemory` is shown as `failed`, with the remedy. */
  state: RunState | "outOfMemory";
  progress: number;
  touched_at: number;
  /** JSON: the names of those who wait for it. */
  followers: string;
  plan: string;
  report: string | null;
  data: Buffer | null;
}

type Tables = {
  workloads: { id: string; created_at: number; document: string; data: Buffer };
  scenarios: { id: string; workload_id: string; created_at: number; deleted_at: number | null; document: string };
  simulation_runs: RunRow;
};

export function simulationTables(db: Database): Kysely<Tables> {
  return db.withTables<Tables>();
}

/** Those that have not been deleted. */
export function keptScenarios(db: Database): SelectQueryBuilder<Tables, "scenarios", object> {
  return simulationTables(db).selectFrom("scenarios").where("deleted_at", "is", null);
}

/** The lock under which rows are counted and added. */
export const SIMULATION_LOCK = "simulation";

/** The database drivers take a Buffer, and bytes that came from a worker are not one. */
export function toBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
