import { isAdmitted, type ResultTable } from "./result-table.ts";
import type { Summary } from "./summary.ts";

/** What two replays are weighed by. Waits are over admitted requests, zeros included. */
export interface Figures {
  cost: number;
  meanWaitMs: number;
  p95WaitMs: number;
  maxWaitMs: number;
  /** Requests that ended as `NoCapacity`. */
  unserved: number;
}

/** By nearest rank, so that each figure is a value that occurred. */
export function percentile(sorted: ArrayLike<number>, percent: number): number {
  return sorted[Math.ceil((sorted.length * percent) / 100) - 1] ?? 0;
}

export function figures(results: ResultTable, { cost, outcomes }: Pick<Summary, "cost" | "outcomes">): Figures {
  const waits = results.waitedMs.filter((_, row) => isAdmitted(results, row)).sort();
  return {
    cost,
    meanWaitMs: waits.reduce((sum, wait) => sum + wait, 0) / Math.max(1, waits.length),
    p95WaitMs: percentile(waits, 95),
    maxWaitMs: percentile(waits, 100),
    unserved: outcomes.NoCapacity,
  };
}
