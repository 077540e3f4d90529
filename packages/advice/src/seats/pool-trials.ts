import { LIMITS, ownSeats, type Pool, type Server } from "@usher/engine";
import {
  foundNoSeat,
  isAdmitted,
  isOutside,
  OUTCOME_CODES,
  percentile,
  type RefusalCause,
  type ReplayTables,
  type RequestTable,
  type ResultTable,
  replay,
  type Setup,
  type Totals,
  totalsOf,
} from "@usher/simulator";
import type { Misses } from "./fewest-seats.ts";
import type { WaitTarget } from "./question.ts";

/** A pool, with the requests and the setup of its group. */
export interface PoolInGroup {
  table: RequestTable;
  setup: Setup;
  pool: Pool;
  /** The pool's own rows of the table. */
  rows: Uint32Array;
}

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
  /** For each of the pool's servers. */
  peaks: readonly number[];
  /** What had stopped the late jobs, the commonest first. */
  lateFor: RefusalCause[];
}

export function replayGroup(table: RequestTable, setup: Setup, onProgress?: (share: number) => void): GroupReplay {
  const { results, endMs, tally } = replay(table, setup, { onProgress });
  return { table, results, pools: setup.pools, endMs, peaks: tally.peaks };
}

export function todaysTotals({ servers }: Pool): SeatTotals {
  return servers.map(({ total = 0 }) => total);
}

function isDenied(results: ResultTable, row: number): boolean {
  return !isAdmitted(results, row) && results.outcome[row] !== OUTCOME_CODES.NoCapacity;
}

function missesOf(late: number, count: number, percent: number): Misses {
  return { late, mayBeLate: count - Math.ceil((count * percent) / 100) };
}

/** Over 1 where the target is missed. */
function strain({ late, mayBeLate }: Misses): number {
  return late / (mayBeLate + 0.5);
}

/** Replays one pool's group with other totals for its servers, each choice of totals once. */
export class PoolTrials {
  readonly #trials = new Map<string, Trial>();
  #withPlenty: ResultTable | undefined;

  constructor(
    readonly subject: PoolInGroup,
    /** Those whose totals may change. */
    private readonly varied: readonly Server[],
    private readonly target: WaitTarget,
    /** Replays the group, or has that replay already. The caller may keep more of it than a trial does. */
    private readonly play: (setup: Setup, totals: SeatTotals) => GroupReplay,
  ) {}

  get count(): number {
    return this.#trials.size;
  }

  with(totals: SeatTotals): Trial {
    const trial = this.#trials.get(totals.join()) ?? this.#measure(this.play(this.#setupWith(totals), totals));
    this.#trials.set(totals.join(), trial);
    return trial;
  }

  #setupWith(totals: SeatTotals): Setup {
    const { setup, pool } = this.subject;
    const servers = pool.servers.map((server, at) => ({ ...server, total: totals[at] as number }));
    return { ...setup, pools: setup.pools.map((each) => (each === pool ? { ...pool, servers } : each)) };
  }

  /** A request that more seats would have spared its denial waits for ever. Only the others are left out. */
  #isAlwaysDenied(results: ResultTable, row: number): boolean {
    if (!isDenied(results, row)) return false;
    const { table, pool } = this.subject;
    if (this.#withPlenty === undefined) {
      const plenty = pool.servers.map((server) => (this.varied.includes(server) ? LIMITS.seats : ownSeats(server)));
      this.#withPlenty = replay(table, this.#setupWith(plenty)).results;
    }
    return isDenied(this.#withPlenty, row);
  }

  #measure(played: GroupReplay): Trial {
    const { subject, target } = this;
    const { table, setup, pool, rows } = subject;
    const { results } = played;
    const waits = new Float64Array(rows.length);
    const lateByCause = results.refusals.map((cause) => ({ cause, count: 0 }));
    let [jobs, lateJobs, desktops, lateDesktops] = [0, 0, 0, 0];
    for (const row of rows) {
      if (this.#isAlwaysDenied(results, row)) continue;
      if (isOutside(table, row)) {
        desktops++;
        if (foundNoSeat(results, row)) lateDesktops++;
        continue;
      }
      const waitMs = isAdmitted(results, row) ? (results.waitedMs[row] as number) : Infinity;
      waits[jobs++] = waitMs;
      if (waitMs <= target.waitMs) continue;
      lateJobs++;
      const alike = lateByCause[(isDenied(results, row) ? results.detail : results.waitedFor)[row] as number];
      if (alike) alike.count++;
    }

    const ofJobs = missesOf(lateJobs, jobs, target.percentile);
    const ofDesktops = missesOf(lateDesktops, desktops, target.desktopPercentile);
    const waitMs = percentile(waits.subarray(0, jobs).sort(), target.percentile);
    const first = setup.pools.slice(0, setup.pools.indexOf(pool)).reduce((sum, each) => sum + each.servers.length, 0);
    const totals = totalsOf(played, rows);
    return {
      ...(desktops > 0 && (jobs === 0 || strain(ofDesktops) > strain(ofJobs)) ? ofDesktops : ofJobs),
      waitMs: waitMs === Infinity ? null : waitMs,
      totals,
      cost: (rows.length === table.count ? totals : totalsOf(played)).figures.cost,
      peaks: played.peaks.slice(first, first + pool.servers.length),
      lateFor: lateByCause
        .filter(({ count }) => count > 0)
        .sort((a, b) => b.count - a.count)
        .map(({ cause }) => cause),
    };
  }
}
