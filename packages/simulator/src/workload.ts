import type { Coverage, FactName } from "@usher/engine";
import { poolCodeAt, type RequestTable, tabulate, textAt } from "./request-table.ts";
import type { SimulatedRequest } from "./scenario.ts";

/** Demand as a generator, an importer or the live record supplies it. */
export interface History {
  start: string;
  requests: Iterable<SimulatedRequest>;
  /** How many requests had no recorded end and were given a typical duration. */
  estimatedDurations: number;
  /** The facts that the source does not record. */
  missingFacts: readonly FactName[];
  /** Left out, it holds jobs alone. */
  coverage?: Coverage;
}

export interface PoolDemand {
  vendor: string;
  feature: string;
  requests: number;
}

/** What can be said of a workload without its rows. */
export interface WorkloadProfile extends Omit<History, "requests"> {
  requests: number;
  /** The time of the last request. */
  spanMs: number;
  /** How many of the requests are recorded checkouts that were laid under the history's own. */
  laidDesktops?: number;
}

export interface Workload {
  profile: WorkloadProfile;
  table: RequestTable;
}

export function toWorkload(history: History, table: RequestTable = tabulate(history.requests)): Workload {
  const { start, estimatedDurations, missingFacts, coverage } = history;
  const spanMs = table.atMs.reduce((latest, atMs) => Math.max(latest, atMs), 0);
  return { table, profile: { start, requests: table.count, spanMs, estimatedDurations, missingFacts, coverage } };
}

/** The pools that the chosen rows ask for, the busiest first. */
export function demandByPool(table: RequestTable, chosen: (row: number) => boolean = () => true): PoolDemand[] {
  const pools = new Map<number, PoolDemand>();
  for (let row = 0; row < table.count; row++) {
    if (!chosen(row)) continue;
    const code = poolCodeAt(table, row);
    const pool = pools.get(code);
    if (pool) pool.requests++;
    else {
      const vendor = textAt(table, table.vendor, row);
      pools.set(code, { vendor, feature: textAt(table, table.feature, row), requests: 1 });
    }
  }
  return [...pools.values()].sort((a, b) => b.requests - a.requests);
}
