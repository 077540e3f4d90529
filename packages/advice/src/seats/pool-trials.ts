import { LIMITS, ownSeats, type Pool, type Server } from "@usher/engine";
import {
  foundNoSeat,
  isAdmitted,
  isOutside,
  OUTCOME_CODES,
  percentile,
  type RefusalCause,
  type ReplayOptions,
  type ReplayTables,
  type RequestTable,
  type ResultTable,
  replay,
  type Setup,
  type Totals,
  totalsOf,
} from "@usher/simulator";
import type { PoolInGroup } from "../site.ts";
import { type Misses, meetsTarget } from "./fewest-seats.ts";
import { findHarms, type Harm } from "./harms.ts";
import type { WaitTarget } from "./question.ts";

export interface GroupReplay extends ReplayTables {
  /** The most seats in use, for each server of the group. */
  peaks: readonly number[];
}

/** A total for each of a pool's servers, in their order. */
export type SeatTotals = readonly number[];

/** What one replay showed of a pool. Its misses are those of the jobs or of the desktops, whichever fare worse. */
export interface Trial extends Misses {
  /** The jobs' wait at the target's percentile. Null if that job was never served. */
  waitMs: number | null;
  totals: Totals;
  /** Of the whole group. */
  cost: number;
  harms: Harm[];
  /** For each of the pool's servers. */
  peaks: readonly number[];
  /** What had stopped the late jobs, the commonest first. */
  lateFor: RefusalCause[];
}

export interface TrialOptions {
  /** The servers whose totals may change. */
  varied: readonly Server[];
  target: WaitTarget;
  /** The group with today's seats. */
  today: GroupReplay;
  /** Called often, with how many replays are done. */
  onProgress?(replays: number): void;
  /** For a caller that keeps more of each replay than a trial does. With it, every replay runs to its end. */
  onPlayed?(played: GroupReplay, totals: SeatTotals): void;
}

/** How often a replay is looked at, to see whether it has failed already. */
const LOOKS = 32;

class Missed extends Error {
  constructor(readonly misses: Misses) {
    super();
  }
}

export function replayGroup(table: RequestTable, setup: Setup, onResults?: ReplayOptions["onResults"]): GroupReplay {
  const { results, endMs, tally } = replay(table, setup, { onResults, countHits: false });
  return { table, results, pools: setup.pools, endMs, peaks: tally.peaks };
}

export function todaysTotals({ servers }: Pool): SeatTotals {
  return servers.map(ownSeats);
}

/** A server without a count of its own stays without one. */
export function withTotals(pool: Pool, totals: SeatTotals): Pool {
  const servers = pool.servers.map((each, at) => (each.total === undefined ? each : { ...each, total: totals[at] }));
  return { ...pool, servers };
}

export function isDenied(results: ResultTable, row: number): boolean {
  return !isAdmitted(results, row) && results.outcome[row] !== OUTCOME_CODES.NoCapacity;
}

function missesOf(late: number, count: number, percent: number): Misses {
  return { late, count, mayBeLate: count - Math.ceil((count * percent) / 100) };
}

/** Over 1 where the target is missed. */
function strain({ late, mayBeLate }: Misses): number {
  return late / (mayBeLate + 0.5);
}

/** Replays one pool's group with other totals for its servers, each choice of totals once. */
export class PoolTrials {
  readonly #trials = new Map<string, Trial>();
  readonly #stopped = new Map<string, Misses>();
  #withPlenty: ResultTable | undefined;
  #replays = 0;

  constructor(
    readonly subject: PoolInGroup,
    readonly options: TrialOptions,
  ) {}

  with(totals: SeatTotals): Trial {
    return this.#trials.get(totals.join()) ?? this.#try(totals);
  }

  /** Stops once too many are late. How many would have been by the end is then an estimate. */
  probe(totals: SeatTotals): Trial | Misses {
    const key = totals.join();
    const known = this.#trials.get(key) ?? this.#stopped.get(key);
    if (known !== undefined || this.options.onPlayed) return known ?? this.#try(totals);
    let looks = 0;
    try {
      return this.#try(totals, (soFar, share) => {
        if (share * LOOKS < looks + 1) return;
        looks = Math.floor(share * LOOKS);
        const misses = this.missesIn(soFar);
        if (meetsTarget(misses)) return;
        throw new Missed({ ...misses, late: Math.min(misses.count, Math.round(misses.late / share)) });
      });
    } catch (error) {
      if (!(error instanceof Missed)) throw error;
      this.#stopped.set(key, error.misses);
      return error.misses;
    }
  }

  /** In a replay that has not ended, the rows that are still open count as on time. */
  missesIn(results: ResultTable, onJob?: (row: number, waitMs: number) => void): Misses {
    const { table, rows } = this.subject;
    const { target } = this.options;
    let [jobs, lateJobs, desktops, lateDesktops] = [0, 0, 0, 0];
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at] as number;
      if (this.#isAlwaysDenied(results, row)) continue;
      if (isOutside(table, row)) {
        desktops++;
        if (foundNoSeat(results, row)) lateDesktops++;
        continue;
      }
      const waitMs = isAdmitted(results, row) ? (results.waitedMs[row] as number) : Infinity;
      jobs++;
      if (waitMs > target.waitMs) lateJobs++;
      onJob?.(row, waitMs);
    }
    const ofJobs = missesOf(lateJobs, jobs, target.percentile);
    const ofDesktops = missesOf(lateDesktops, desktops, target.desktopPercentile);
    return desktops > 0 && (jobs === 0 || strain(ofDesktops) > strain(ofJobs)) ? ofDesktops : ofJobs;
  }

  #try(totals: SeatTotals, watch?: ReplayOptions["onResults"]): Trial {
    const { today, onPlayed } = this.options;
    const played = totals.join() === todaysTotals(this.subject.pool).join() ? today : this.#play(totals, watch);
    onPlayed?.(played, totals);
    const trial = this.#measure(played);
    this.#trials.set(totals.join(), trial);
    return trial;
  }

  #play(totals: SeatTotals, watch?: ReplayOptions["onResults"]): GroupReplay {
    const { table, setup, pool } = this.subject;
    const pools = setup.pools.map((each) => (each === pool ? withTotals(pool, totals) : each));
    const before = this.#replays++;
    return replayGroup(table, { ...setup, pools }, (soFar, share) => {
      this.options.onProgress?.(before + share);
      watch?.(soFar, share);
    });
  }

  /** A request that more seats would have spared its denial waits for ever. Only the others are left out. */
  #isAlwaysDenied(results: ResultTable, row: number): boolean {
    if (!isDenied(results, row)) return false;
    const { varied } = this.options;
    this.#withPlenty ??= this.#play(
      this.subject.pool.servers.map((server) => (varied.includes(server) ? LIMITS.seats : ownSeats(server))),
    ).results;
    return isDenied(this.#withPlenty, row);
  }

  #measure(played: GroupReplay): Trial {
    const { target, today } = this.options;
    const { table, setup, pool, rows } = this.subject;
    const { results } = played;
    const waits = new Float64Array(rows.length);
    const lateByCause = results.refusals.map((cause) => ({ cause, count: 0 }));
    let jobs = 0;
    const misses = this.missesIn(results, (row, waitMs) => {
      waits[jobs++] = waitMs;
      if (waitMs <= target.waitMs) return;
      const alike = lateByCause[(isDenied(results, row) ? results.detail : results.waitedFor)[row] as number];
      if (alike) alike.count++;
    });
    const waitMs = percentile(waits.subarray(0, jobs).sort(), target.percentile);
    const first = setup.pools.slice(0, setup.pools.indexOf(pool)).reduce((sum, each) => sum + each.servers.length, 0);
    const totals = totalsOf(played, rows);
    return {
      ...misses,
      waitMs: waitMs === Infinity ? null : waitMs,
      totals,
      cost: (rows.length === table.count ? totals : totalsOf(played)).figures.cost,
      harms: findHarms(this.subject, today.results, results),
      peaks: played.peaks.slice(first, first + pool.servers.length),
      lateFor: lateByCause
        .filter(({ count }) => count > 0)
        .sort((a, b) => b.count - a.count)
        .map(({ cause }) => cause),
    };
  }
}
