import type { NoCapacityCause } from "@usher/engine";
import { OUTCOMES, type Outcome } from "@usher/engine";

export const OUTCOME_CODES = Object.fromEntries(OUTCOMES.map((name, code) => [name, code])) as Record<Outcome, number>;

export interface RequestResult {
  outcome: Outcome;
  server?: string;
  startMs?: number;
  /** From `atMs` to admission, where jobs wait. */
  waitedMs?: number;
  /** The `Deny`, `Wait` or `Limit` rule that refused. */
  ruleId?: string;
}

/** What became of each row of a `RequestTable`. */
export interface ResultTable {
  /** Positions in `OUTCOMES`. */
  outcome: Uint8Array;
  /** For an admitted job a position in `servers`; for a refused one a position in `refusals`. */
  detail: Uint32Array;
  startMs: Float64Array;
  /** From `atMs` until it was admitted, or left the queue without seats. Zeros unless `waiting`. */
  waitedMs: Float64Array;
  /** The position in `refusals` of what last put the row in the queue; -1 if it never joined. */
  waitedFor: Int32Array;
  waiting: boolean;
  /** `host:port` of every server of every pool, in inventory order. */
  servers: string[];
  refusals: RefusalCause[];
}

export interface RefusalCause {
  outcome: Exclude<Outcome, "Admitted">;
  /** `outage`: its server went down between admission and dispatch. */
  cause?: NoCapacityCause | "outage";
  /** The rule, or for the cause `reserved` the reservation, behind the refusal. */
  by?: string;
}

export function isAdmitted(results: ResultTable, row: number): boolean {
  return results.outcome[row] === OUTCOME_CODES.Admitted;
}

export function resultAt(results: ResultTable, row: number): RequestResult {
  const detail = results.detail[row] as number;
  if (isAdmitted(results, row)) {
    const result: RequestResult = {
      outcome: "Admitted",
      server: results.servers[detail],
      startMs: results.startMs[row],
    };
    if (results.waiting) result.waitedMs = results.waitedMs[row];
    return result;
  }
  const { outcome, cause, by } = results.refusals[detail] as RefusalCause;
  return outcome === "PolicyDenied" || cause === "wait" || cause === "limit" || cause === "share"
    ? { outcome, ruleId: by }
    : { outcome };
}
