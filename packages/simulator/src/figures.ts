import type { Outcome } from "@usher/engine";
import { isAdmitted, type ResultTable } from "./result-table.ts";
import { type WaitFigures, waitFigures } from "./waits.ts";

/** What two replays are weighed by. Waits are over admitted requests, zeros included. */
export interface Figures extends WaitFigures {
  cost: number;
  /** Requests that ended as `NoCapacity`. */
  unserved: number;
}

export function figures(results: ResultTable, summary: { cost: number; outcomes: Record<Outcome, number> }): Figures {
  const waits = results.waiting ? results.waitedMs.filter((_, row) => isAdmitted(results, row)) : new Float64Array();
  return { cost: summary.cost, ...waitFigures(waits), unserved: summary.outcomes.NoCapacity };
}
