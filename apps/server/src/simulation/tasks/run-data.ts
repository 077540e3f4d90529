import type { Pool } from "@usher/engine";
import type { Conditions, Report, RequestTable, ResultTable, Usage } from "@usher/simulator";
import type { RunPlan } from "../documents.ts";

/** All that is kept of a run, so that any instance can page, chart and explain it. */
export interface RunData {
  plan: RunPlan;
  conditions: Conditions;
  /** The pools of each side that the workload asks for. */
  pools: { saved: readonly Pool[]; draft?: readonly Pool[] };
  /** The recorded checkouts that were laid under the workload. */
  desktops?: RequestTable;
  report: Report;
  saved: ResultTable;
  draft?: ResultTable;
  usage: Usage;
}
