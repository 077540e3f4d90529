import { type Pool, poolLabel } from "@usher/engine";
import { isAdmitted, OUTCOME_CODES, type RequestTable, type ResultTable, textAt } from "@usher/simulator";
import { HOUR_MS } from "../time.ts";
import { Calendar } from "./calendar.ts";
import { type UsageReport, UsageReportBuilder } from "./report.ts";
import { countJob, noTotals, passesFilter, type UsageFilter } from "./totals.ts";

export interface FinishedReplay {
  table: RequestTable;
  results: ResultTable;
  pools: readonly Pool[];
  /** Epoch milliseconds. */
  start: number;
  endMs: number;
  timeZone: string;
}

/** Seat-time in each hour from time 0. A job costs the same to add however long it runs. */
class HourlyLoad {
  readonly #seatChanges: Float64Array;
  readonly #missedSeatMs: Float64Array;

  constructor(private readonly endMs: number) {
    this.#seatChanges = new Float64Array(Math.floor(endMs / HOUR_MS) + 1);
    this.#missedSeatMs = new Float64Array(this.#seatChanges.length);
  }

  add(seats: number, fromMs: number, toMs: number): void {
    this.#change(seats, Math.min(fromMs, this.endMs));
    this.#change(-seats, Math.min(toMs, this.endMs));
  }

  seatMsByHour(): Float64Array {
    let seats = 0;
    return this.#seatChanges.map((change, hour) => {
      seats += change;
      return Math.max(0, seats * HOUR_MS - (this.#missedSeatMs[hour] as number));
    });
  }

  #change(seats: number, atMs: number): void {
    const hour = Math.floor(atMs / HOUR_MS);
    (this.#seatChanges[hour] as number) += seats;
    (this.#missedSeatMs[hour] as number) += seats * (atMs - hour * HOUR_MS);
  }
}

/** A job counts, whole, on the day on which it asked. The heat map ends with the hour of the last request. */
export function replayUsage(replayed: FinishedReplay, filter: UsageFilter = {}): UsageReport {
  const { table, results, pools, start, endMs, timeZone } = replayed;
  const calendar = new Calendar(timeZone);
  const [firstHour] = calendar.hours(start, start + HOUR_MS);
  const leadMs = HOUR_MS - (firstHour?.ms ?? HOUR_MS);
  const lastAskedMs = table.atMs.reduce((latest, atMs) => Math.max(latest, atMs), 0);
  const spanMs = (Math.floor((leadMs + lastAskedMs) / HOUR_MS) + 1) * HOUR_MS - leadMs;
  const report = new UsageReportBuilder(calendar, { from: start, to: start + spanMs });
  const load = new HourlyLoad(leadMs + spanMs);
  const servers = pools.flatMap((pool) =>
    pool.servers.map(({ costPerSeatHour }) => ({ pool: poolLabel(pool), costPerSeatHour })),
  );

  for (let row = 0; row < table.count; row++) {
    const position = isAdmitted(results, row) ? (results.detail[row] as number) : -1;
    const server = position < 0 ? undefined : servers[position];
    const names = {
      project: textAt(table, table.project, row),
      user: textAt(table, table.user, row),
      pool:
        server?.pool ??
        poolLabel({ vendor: textAt(table, table.vendor, row), feature: textAt(table, table.feature, row) }),
      server: server ? (results.servers[position] as string) : "",
    };
    if (!passesFilter(names, filter)) continue;

    const totals = noTotals();
    if (server) {
      const seats = table.seats[row] as number;
      const startMs = results.startMs[row] as number;
      const heldMs = Math.min(table.durationMs[row] as number, endMs - startMs);
      countJob(totals, results.waitedMs[row] as number);
      totals.seatMs = seats * heldMs;
      totals.cost = (totals.seatMs / HOUR_MS) * server.costPerSeatHour;
      load.add(seats, leadMs + startMs, leadMs + startMs + heldMs);
    } else if (results.outcome[row] === OUTCOME_CODES.NoCapacity) totals.unserved = 1;
    else if (results.outcome[row] === OUTCOME_CODES.PolicyDenied) totals.denied = 1;
    else continue;
    report.add(calendar.dayAt(start + (table.atMs[row] as number)), names, totals);
  }

  const seatMs = load.seatMsByHour();
  let elapsedHours = 0;
  for (const { day, hour } of calendar.hours(start, start + spanMs)) {
    report.addLoad(day, hour, seatMs[elapsedHours++] ?? 0);
  }
  return report.finish();
}
