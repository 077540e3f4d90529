import { addressOf, type Locale, ownSeats } from "@usher/engine";
import {
  type Figures,
  type PoolDemand,
  type SeatlessUser,
  seatlessUsers,
  type Totals,
  totalsOfParts,
} from "@usher/simulator";
import type { Basis } from "../basis.ts";
import type { OnProgress } from "../crew.ts";
import { messages } from "../messages.ts";
import { type Observed, perYear } from "../observed-days.ts";
import { type GroupPart, poolIn, Site } from "../site.ts";
import { type Trust, TrustJudge } from "../trust.ts";
import { meetsTarget } from "./fewest-seats.ts";
import type { PoolServer } from "./find-server.ts";
import type { Harm } from "./harms.ts";
import { describeObstacles } from "./obstacles.ts";
import { type GroupReplay, PoolTrials, replayGroup, todaysTotals } from "./pool-trials.ts";
import { useOf } from "./pool-use.ts";
import type { SeatQuestion } from "./question.ts";
import { isPrepaid, ServerSizer } from "./server-sizer.ts";
import { seatsToKeep, type UnseenDemand, unseenDemand } from "./unseen-demand.ts";

export interface CurvePoint {
  seats: number;
  met: boolean;
  /** The wait of the pool's jobs at the target's percentile. Null if that job was never served. */
  waitMs: number | null;
  /** Of the whole scenario. */
  figures: Figures;
  /** The pool's own and its products', as the Simulator gives them. */
  pool: Totals;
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
  /** `needed`, and those that are kept for demand that the history does not show. */
  seats: number | null;
  /** The fewest that meet the target in a replay. */
  needed: number | null;
  /** Why `seats` is null, or more than `needed`. */
  reason?: string;
  isUnmetDemandUnknown: boolean;
  /** Who fares worse with `seats` than today, here and in the pools tied to this one. */
  harms: Harm[];
  /** By seats. */
  curve: CurvePoint[];
  /** Where the pool has outside requests, who would have found no seat: with today's seats, and with those advised if they differ. */
  seatless: { seats: number; users: SeatlessUser[] }[];
  /** What the times in `seatless` count from. */
  start: string;
  /** With a price: today's seats, the fewest that meet the target, and the cheapest that do. */
  yearly?: Record<"today" | "fewest" | "cheapest", Mix>;
  unknownPools: PoolDemand[];
  trust: Trust;
}

/** About how many replays each part of the search takes, for the progress bar. */
const EXPECTED_REPLAYS = { fewest: 5, cheapest: 6 };

/** From somewhat too few seats to somewhat more than enough, or to today's. */
function fillCurve(sizer: ServerSizer, needed: number, points: number): void {
  const from = Math.max(0, Math.min(needed - 2, Math.round(Math.max(needed * 0.7, sizer.floor()))));
  const step = (Math.max(ownSeats(sizer.server), Math.round(needed * 1.25) + 2) - from) / (points - 1);
  for (let point = 0; point < points; point++) {
    const seats = Math.round(from + point * step);
    if (![...sizer.readings.keys()].some((tried) => Math.abs(tried - seats) < step / 2)) sizer.read(seats);
  }
}

function priceMixes(
  sizer: ServerSizer,
  needed: number,
  price: number,
  unseen: UnseenDemand,
  observed: Observed,
): SeatAdvice["yearly"] {
  const today = ownSeats(sizer.server);
  const meteredWith = (seats: number): number => perYear(sizer.read(seats).cost, observed);
  function mix(found: number): Mix {
    const seats = found + seatsToKeep(today - found, unseen);
    // The seats that are kept for missing desktops spare the jobs no metered use.
    const metered = meteredWith(seats === today ? today : found);
    return { seats, owned: seats * price, metered, saving: (today - seats) * price + meteredWith(today) - metered };
  }
  const [fewest, cheapest] = [mix(needed), mix(sizer.cheapest(needed, price, observed))];
  const isTodayCheaper = cheapest.saving < 0 && meetsTarget(sizer.read(today));
  return { today: mix(today), fewest, cheapest: isTodayCheaper ? mix(today) : cheapest };
}

/** How many seats one server of a pool needs. Both must be the basis's own. */
export function sizePool(
  basis: Basis,
  { pool, server }: PoolServer,
  { target, pricePerSeatYear, points }: Pick<SeatQuestion, "target" | "pricePerSeatYear" | "points">,
  locale: Locale,
  onProgress?: OnProgress,
): SeatAdvice {
  const site = new Site(basis);
  const group = site.groupOf(pool) ?? { pools: [pool], rows: new Uint32Array() };
  const subject = poolIn(site, site.partOf(group), pool);
  const { table, rows } = subject;
  const replayAsItIs = (part: GroupPart): GroupReplay => replayGroup(part.table, part.setup, () => onProgress?.(0));
  const rest = site.groups.filter((other) => other !== group).map((other) => replayAsItIs(site.partOf(other)));
  const asItIs = replayAsItIs(subject);

  const today = ownSeats(server);
  const price = isPrepaid(server) ? (pricePerSeatYear ?? server.pricePerSeatYear) : undefined;
  const expected = EXPECTED_REPLAYS.fewest + (points ?? 0) + (price ? EXPECTED_REPLAYS.cheapest : 0);
  const seatless = new Map<number, SeatlessUser[]>();
  const wholeFigures = new Map<number, Figures>();
  let reached = 0;
  const trials = new PoolTrials(subject, {
    varied: [server],
    target,
    today: asItIs,
    onProgress(replays) {
      reached = Math.max(reached, Math.min(0.99, replays / expected));
      onProgress?.(reached);
    },
    onPlayed(played, totals) {
      const seats = totals[pool.servers.indexOf(server)] as number;
      wholeFigures.set(seats, totalsOfParts([played, ...rest]).figures);
      seatless.set(seats, seatlessUsers(table, played.results, rows));
    },
  });
  const sizer = new ServerSizer(trials, server, todaysTotals(pool));

  const judge = new TrustJudge(site, locale);
  const trust = judge.ofPool(pool, asItIs, rows);
  const unseen = unseenDemand(subject, judge.coverageOf(pool), useOf(subject, asItIs));
  const needed = sizer.fewest();
  const seats = needed === null ? null : needed + seatsToKeep(today - needed, unseen);
  const reason =
    needed === null
      ? describeObstacles(subject, server, sizer.atMost(), locale)
      : messages[locale].kept((seats as number) - needed, unseen);
  const shown = [...new Set([today, seats ?? today])].map((total) => sizer.read(total));
  if (points !== undefined) fillCurve(sizer, needed ?? today, points);
  const yearly = needed === null || price === undefined ? undefined : priceMixes(sizer, needed, price, unseen, trust);
  const curve = Array.from(sizer.readings.values(), (reading) => ({
    seats: reading.seats,
    met: meetsTarget(reading),
    waitMs: reading.waitMs,
    figures: wholeFigures.get(reading.seats) as Figures,
    pool: reading.totals,
  }));
  return {
    server: addressOf(server),
    today,
    seats,
    needed,
    reason,
    isUnmetDemandUnknown: unseen.isUnmetDemandUnknown,
    harms: sizer.read(seats ?? today).harms,
    curve: curve.sort((a, b) => a.seats - b.seats),
    start: basis.workload.profile.start,
    seatless: shown
      .filter(({ totals }) => totals.outside.requests > 0)
      .map(({ seats }) => ({ seats, users: seatless.get(seats) ?? [] })),
    yearly,
    unknownPools: judge.unknownPools,
    trust,
  };
}
