import { addressOf, OUTCOMES, type Outcome, type Pool } from "@usher/engine";
import { percentile, type Totals } from "./figures.ts";
import { JobSet } from "./job-set.ts";
import { poolsAmong } from "./pools-among.ts";
import type { Replayed } from "./replay.ts";
import { isOutside, type RequestTable } from "./request-table.ts";
import { isAdmitted, type RefusalCause, type ResultTable } from "./result-table.ts";
import { heldMsAt } from "./rows.ts";
import { ratesOf, type ServerRates } from "./seat-rates.ts";
import type { Hits, Tallied } from "./tally.ts";
import { type PoolTotals, type ReplayTables, totalsByPool, totalsByServer, totalsOf } from "./totals.ts";
import { type RecordedWaits, recordedWaits, type WaitCause, waitCauses } from "./waits.ts";
import type { PoolDemand } from "./workload.ts";

export interface ServerSummary {
  vendor: string;
  feature: string;
  /** `host:port`. */
  server: string;
  /** Absent where it has no count of its own. */
  total?: number;
  limit?: number;
  /** Jobs that started here. */
  jobs: number;
  /** The seats of those jobs, and those that other pools' jobs drew here. */
  landed: number;
  /** The most seats in use at once, those in use at the start included. */
  peak: number;
  /** How far the requests raised the seats in use, at most. */
  peakAdded: number;
  /** A job that never ends is counted to the end of the run. */
  seatHours: number;
  /** A part of `seatHours`. */
  outsideSeatHours: number;
  cost: number;
}

/** Of the jobs that the throttle held and that then started. */
export interface Holds {
  count: number;
  medianMs: number;
  p95Ms: number;
  worstMs: number;
}

export interface Summary extends Totals {
  /** Of every request, outside ones included. */
  outcomes: Record<Outcome, number>;
  /** The jobs that never started, the commonest cause first. */
  refusals: (RefusalCause & { count: number })[];
  /** Each that was asked for or drawn on, the busiest first. */
  pools: PoolTotals[];
  waitCauses: WaitCause[];
  recordedWaits?: RecordedWaits;
  waits: Holds;
  meteredSeatHours: number;
  cost: number;
  servers: ServerSummary[];
  /** Only those that matched. */
  rules: (Hits & { id: string })[];
  reservations: (Hits & { id: string })[];
  /** Those of `pools` that are not in the inventory. */
  unknownPools: PoolDemand[];
  endMs: number;
}

export function summarise(table: RequestTable, pools: readonly Pool[], { results, tally, endMs }: Replayed): Summary {
  const tables = { table, results, pools, endMs };
  const totals = totalsOf(tables);
  const servers = summariseServers(tables, tally);
  const counts = OUTCOMES.map(() => 0);
  for (const code of results.outcome) (counts[code] as number)++;
  const byPool = totalsByPool(tables);
  const listed = new Set(poolsAmong(byPool, pools));
  return {
    ...totals,
    outcomes: Object.fromEntries(OUTCOMES.map((outcome, code) => [outcome, counts[code]])) as Summary["outcomes"],
    refusals: countRefusals(table, results),
    pools: byPool,
    waitCauses: waitCauses(table, results),
    recordedWaits: recordedWaits(table, results),
    waits: summariseHolds(table, results),
    meteredSeatHours: servers.reduce((sum, { cost, seatHours }) => sum + (cost > 0 ? seatHours : 0), 0),
    cost: totals.figures.cost,
    servers,
    rules: Array.from(tally.rules, ([id, hits]) => ({ id, ...hits })),
    reservations: Array.from(tally.reservations, ([id, hits]) => ({ id, ...hits })),
    unknownPools: byPool
      .filter((pool) => !listed.has(pool))
      .map(({ vendor, feature, requests }) => ({ vendor, feature, requests })),
    endMs,
  };
}

function summariseServers(tables: ReplayTables, { peaks, usedAtStart }: Tallied): ServerSummary[] {
  const { table, results, pools } = tables;
  const byServer = totalsByServer(tables);
  const rates = ratesOf(pools);
  const landed = new Float64Array(peaks.length);
  for (let row = 0; row < table.count; row++) {
    if (!isAdmitted(results, row) || isOutside(table, row)) continue;
    const [position, seats] = [results.detail[row] as number, table.seats[row] as number];
    (landed[position] as number) += seats;
    for (const drawn of (rates[position] as ServerRates).drawn) (landed[drawn.server] as number) += seats * drawn.seats;
  }
  return pools
    .flatMap((pool) => pool.servers.map((server) => ({ pool, server })))
    .map(({ pool: { vendor, feature }, server }, position) => {
      const totals = byServer.get(position);
      return {
        vendor,
        feature,
        server: addressOf(server),
        total: server.total,
        limit: server.limit,
        jobs: totals?.jobs.started ?? 0,
        landed: landed[position] as number,
        peak: peaks[position] as number,
        peakAdded: (peaks[position] as number) - (usedAtStart[position] as number),
        seatHours: totals?.seatHours ?? 0,
        outsideSeatHours: totals?.outside.seatHours ?? 0,
        cost: totals?.figures.cost ?? 0,
      };
    });
}

function countRefusals(table: RequestTable, results: ResultTable): Summary["refusals"] {
  const counts = new Map<number, number>();
  const jobs = new JobSet(table);
  for (let row = 0; row < table.count; row++) {
    if (isAdmitted(results, row) || isOutside(table, row) || !jobs.add(row)) continue;
    const code = results.detail[row] as number;
    counts.set(code, (counts.get(code) ?? 0) + 1);
  }
  const refusals = Array.from(counts, ([code, count]) => ({ ...(results.refusals[code] as RefusalCause), count }));
  return refusals.sort((a, b) => b.count - a.count);
}

function summariseHolds(table: RequestTable, results: ResultTable): Holds {
  const holds: number[] = [];
  const jobs = new JobSet(table);
  for (let row = 0; row < table.count; row++) {
    const heldMs = isAdmitted(results, row) && !isOutside(table, row) ? heldMsAt(table, results, row) : 0;
    if (heldMs > 0 && jobs.add(row)) holds.push(heldMs);
  }
  const sorted = Float64Array.from(holds).sort();
  const [medianMs, p95Ms, worstMs] = [percentile(sorted, 50), percentile(sorted, 95), percentile(sorted, 100)];
  return { count: sorted.length, medianMs, p95Ms, worstMs };
}
