import { addressOf, LIMITS, type Locale } from "@usher/engine";
import { type Figures, isAdmitted, type ResultTable, waitFigures } from "@usher/simulator";
import { type Basis, type OnProgress, partialSetup } from "../basis.ts";
import { groupPools } from "../pool-groups.ts";
import { pickRows, rowsWhere } from "../request-rows.ts";
import { type Trust, trustJudge } from "../trust.ts";
import { cheapestSeats } from "./cheapest-seats.ts";
import { meetsTarget } from "./fewest-seats.ts";
import type { PoolServer } from "./find-server.ts";
import { describeObstacles } from "./obstacles.ts";
import { type GroupReplay, PoolSizer, replayGroup } from "./pool-sizer.ts";
import type { SeatQuestion } from "./question.ts";
import { perYear } from "./yearly.ts";

export interface CurvePoint {
  seats: number;
  met: boolean;
  /** The pool's wait at the target's percentile. Null if that request was never served. */
  waitMs: number | null;
  /** Of the whole scenario. */
  figures: Figures;
}

/** A year's cost with so many seats on the server. */
export interface Mix {
  seats: number;
  owned: number;
  /** Of the pool and those tied to it, scaled from the history to a year. */
  metered: number;
  /** Against today's seats. Negative if it costs more. */
  saving: number;
}

export interface SeatAdvice {
  server: string;
  /** The server's total now. */
  today: number;
  seats: number | null;
  /** Why `seats` is null. */
  reason?: string;
  /** By seats. */
  curve: CurvePoint[];
  /** With a price: today's seats, the fewest that meet the target, and the cheapest that do. */
  yearly?: Record<"today" | "fewest" | "cheapest", Mix>;
  trust: Trust;
}

/** About how many replays each part of the search takes, for the progress bar. */
const EXPECTED_REPLAYS = { fewest: 8, cheapest: 6 };

/** The figures of a scenario that was replayed in parts. */
function joinFigures(parts: GroupReplay[]): Figures {
  const sum = (read: (summary: GroupReplay["summary"]) => number): number =>
    parts.reduce((total, { summary }) => total + read(summary), 0);
  const waits = new Float64Array(sum(({ outcomes }) => outcomes.Admitted));
  let count = 0;
  for (const { results } of parts) {
    for (let row = 0; row < results.outcome.length; row++) {
      if (isAdmitted(results, row)) waits[count++] = results.waitedMs[row] as number;
    }
  }
  return { cost: sum(({ cost }) => cost), ...waitFigures(waits), unserved: sum(({ outcomes }) => outcomes.NoCapacity) };
}

/** From somewhat too few seats to somewhat more than enough, or to today's. */
function fillCurve(sizer: PoolSizer, needed: number, today: number, points: number): void {
  const from = Math.max(0, Math.min(needed - 2, Math.round(Math.max(needed * 0.7, sizer.floor()))));
  const step = (Math.max(today, Math.round(needed * 1.25) + 2) - from) / (points - 1);
  for (let point = 0; point < points; point++) {
    const seats = Math.round(from + point * step);
    if (![...sizer.readings.keys()].some((tried) => Math.abs(tried - seats) < step / 2)) sizer.read(seats);
  }
}

function priceMixes(
  sizer: PoolSizer,
  { today, fewest }: Record<"today" | "fewest", number>,
  price: number,
  days: number,
): SeatAdvice["yearly"] {
  const metered = (seats: number): number => perYear(sizer.read(seats).cost, days);
  const total = (seats: number): number => seats * price + metered(seats);
  const mix = (seats: number): Mix => ({
    seats,
    owned: seats * price,
    metered: metered(seats),
    saving: total(today) - total(seats),
  });
  // Further seats cannot save more than all the metered use costs.
  const range = { least: fewest, most: Math.min(LIMITS.seats, fewest + Math.floor(metered(fewest) / price)) };
  const costIfMet = (seats: number): number => (meetsTarget(sizer.read(seats)) ? total(seats) : Infinity);
  const cheapest = cheapestSeats(costIfMet, range, sizer.readings.keys());
  return { today: mix(today), fewest: mix(fewest), cheapest: mix(cheapest) };
}

/** How many seats one server of a pool needs. Both must be the basis's own. */
export function sizePool(
  basis: Basis,
  { pool, server }: PoolServer,
  { target, pricePerSeatYear, points }: Pick<SeatQuestion, "target" | "pricePerSeatYear" | "points">,
  locale: Locale,
  onProgress?: OnProgress,
): SeatAdvice {
  const { set, workload } = basis;
  const { groups, poolAt } = groupPools(workload.table, set.pools);
  const group = groups.find(({ pools }) => pools.includes(pool)) ?? { pools: [pool], rows: new Uint32Array() };
  const setup = partialSetup(basis);
  const table = pickRows(workload.table, group.rows);
  const position = set.pools.indexOf(pool);
  const rows = rowsWhere(table, (row) => poolAt[group.rows[row] as number] === position);
  const subject = { table, rows, pool, setup: { ...setup, pools: group.pools } };

  const inGroup = new Uint8Array(workload.table.count);
  for (const row of group.rows) inGroup[row] = 1;
  const otherRows = rowsWhere(workload.table, (row) => inGroup[row] === 0);
  const otherPools = groups.flatMap((other) => (other === group ? [] : other.pools));
  const rest = replayGroup(pickRows(workload.table, otherRows), { ...setup, pools: otherPools });

  const expected = EXPECTED_REPLAYS.fewest + (points ?? 0) + (pricePerSeatYear ? EXPECTED_REPLAYS.cheapest : 0);
  const wholeFigures = new Map<number, Figures>();
  let todays: ResultTable | undefined;
  const sizer = new PoolSizer(subject, server, target, (varied, seats) => {
    const done = wholeFigures.size;
    const played = replayGroup(table, varied, (share) => onProgress?.(Math.min(0.99, (done + share) / expected)));
    wholeFigures.set(seats, joinFigures([played, rest]));
    if (seats === server.total) todays = played.results;
    return played;
  });

  const today = server.total;
  const seats = sizer.fewest();
  const trust = trustJudge(basis, locale)({ table, rows, results: todays as ResultTable });
  if (points !== undefined) fillCurve(sizer, seats ?? today, today, points);
  const yearly =
    seats === null || pricePerSeatYear === undefined
      ? undefined
      : priceMixes(sizer, { today, fewest: seats }, pricePerSeatYear, trust.days);
  const curve = Array.from(sizer.readings.values(), (reading) => ({
    seats: reading.seats,
    met: meetsTarget(reading),
    waitMs: reading.waitMs,
    figures: wholeFigures.get(reading.seats) as Figures,
  }));
  return {
    server: addressOf(server),
    today,
    seats,
    reason: seats === null ? describeObstacles(subject, server, sizer.atMost(), locale) : undefined,
    curve: curve.sort((a, b) => a.seats - b.seats),
    yearly,
    trust,
  };
}
