import { addressOf, OUTCOMES, type Outcome, type Pool } from "@usher/engine";
import { type Figures, figures } from "./figures.ts";
import type { Replayed } from "./replay.ts";
import type { RequestTable } from "./request-table.ts";
import { isAdmitted, OUTCOME_CODES, type RefusalCause } from "./result-table.ts";
import { heldMsAt } from "./rows.ts";
import type { Hits } from "./tally.ts";
import { percentile, type RecordedWaits, recordedWaits, type WaitCause, waitCauses } from "./waits.ts";
import { demandByPool, type PoolDemand } from "./workload.ts";

const HOUR_MS = 3_600_000;
const MOST_UNKNOWN_POOLS = 100;

export interface ServerSummary {
  vendor: string;
  feature: string;
  /** `host:port`. */
  server: string;
  total: number;
  limit?: number;
  /** Jobs that started here. */
  jobs: number;
  /** The seats of those jobs. */
  landed: number;
  /** The most seats in use at once, those in use at the start included. */
  peak: number;
  /** A job that never ends is counted to the end of the run. */
  seatHours: number;
  cost: number;
}

/** Of the jobs that the throttle held and that then started. */
export interface Holds {
  count: number;
  medianMs: number;
  p95Ms: number;
  worstMs: number;
}

export interface Summary {
  requests: number;
  outcomes: Record<Outcome, number>;
  /** The commonest first. */
  refusals: (RefusalCause & { count: number })[];
  figures: Figures;
  /** Requests that were admitted after a wait in the queue. */
  queued: number;
  waitCauses: WaitCause[];
  recordedWaits?: RecordedWaits;
  waits: Holds;
  meteredSeatHours: number;
  cost: number;
  servers: ServerSummary[];
  /** Only those that matched. */
  rules: (Hits & { id: string })[];
  reservations: (Hits & { id: string })[];
  /** The busiest of the pools that were asked for and are not in the inventory. */
  unknownPools: PoolDemand[];
  endMs: number;
}

export function summarise(table: RequestTable, pools: readonly Pool[], { results, tally, endMs }: Replayed): Summary {
  const counts = results.refusals.map(() => 0);
  const loads = results.servers.map(() => ({ jobs: 0, landed: 0, seatMs: 0 }));
  const holds: number[] = [];
  let queued = 0;
  for (let row = 0; row < table.count; row++) {
    const detail = results.detail[row] as number;
    if (!isAdmitted(results, row)) {
      (counts[detail] as number)++;
      continue;
    }
    const load = loads[detail] as (typeof loads)[number];
    const seats = table.seats[row] as number;
    load.jobs++;
    load.landed += seats;
    load.seatMs += seats * Math.min(table.durationMs[row] as number, endMs - (results.startMs[row] as number));
    const heldMs = heldMsAt(table, results, row);
    if (heldMs > 0) holds.push(heldMs);
    if (results.waitedMs[row]) queued++;
  }

  let meteredSeatHours = 0;
  const servers: ServerSummary[] = [];
  for (const { vendor, feature, servers: ofPool } of pools) {
    for (const server of ofPool) {
      const { jobs, landed, seatMs } = loads[servers.length] as (typeof loads)[number];
      const { total, limit, costPerSeatHour } = server;
      const peak = tally.peaks[servers.length] as number;
      const seatHours = seatMs / HOUR_MS;
      const cost = seatHours * costPerSeatHour;
      if (costPerSeatHour > 0) meteredSeatHours += seatHours;
      servers.push({ vendor, feature, server: addressOf(server), total, limit, jobs, landed, peak, seatHours, cost });
    }
  }

  const refusals = results.refusals.map((refusal, code) => ({ ...refusal, count: counts[code] as number }));
  const outcomes = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as Summary["outcomes"];
  for (const { outcome, count } of refusals) outcomes[outcome] += count;
  outcomes.Admitted = loads.reduce((sum, { jobs }) => sum + jobs, 0);
  const unknownPools = demandByPool(table, (row) => results.outcome[row] === OUTCOME_CODES.UnknownPool);
  const cost = servers.reduce((sum, server) => sum + server.cost, 0);
  return {
    requests: table.count,
    outcomes,
    refusals: refusals.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count),
    figures: figures(results, { cost, outcomes }),
    queued,
    waitCauses: waitCauses(results),
    recordedWaits: recordedWaits(table, results),
    waits: summariseHolds(Float64Array.from(holds).sort()),
    meteredSeatHours,
    cost,
    servers,
    rules: Array.from(tally.rules, ([id, hits]) => ({ id, ...hits })),
    reservations: Array.from(tally.reservations, ([id, hits]) => ({ id, ...hits })),
    unknownPools: unknownPools.slice(0, MOST_UNKNOWN_POOLS),
    endMs,
  };
}

function summariseHolds(sorted: Float64Array): Holds {
  const [medianMs, p95Ms, worstMs] = [percentile(sorted, 50), percentile(sorted, 95), percentile(sorted, 100)];
  return { count: sorted.length, medianMs, p95Ms, worstMs };
}
