import { FRONT, isAhead, type OrderedList, type Place } from "../../ledger/ordered-list.ts";
import type { NoCapacity, Refusal } from "../../model/decision.ts";
import type { LimitsEnforced } from "../../model/request.ts";
import { decideJob, refusalIn } from "../decide-job.ts";
import type { Verdict } from "../events.ts";
import type { JobId } from "../job.ts";
import type { JobContext } from "../job-state.ts";
import { nextClockChange } from "./clock-changes.ts";
import type { JobClass, Lane, Need, PoolLine, Sleeper, Waiter } from "./lane.ts";
import { claimCauses, holdsForClass, wakeCauses } from "./refusal-reach.ts";
import { backfillBound, Overdue, roomBeside } from "./set-aside.ts";
import { ON_CLOCK, sleepUntil } from "./sleep.ts";

/** As a bound on time limits, it lets no job through. */
const NOBODY = 0;

/**
 * One move of some pools. It admits whom deciding every waiting job in order would, and says whether that was anyone.
 * A job that is admitted brings its other pools into `pools`.
 */
export function move(context: JobContext, pools: PoolLine[]): boolean {
  for (const pool of pools) pool.wasSetAside = false;
  // 1. Every job, with shares enforced like any other limit.
  const withinShares = admitInOrder(context, pools, "shares", undefined);
  if (!context.policy.hasLimits) return withinShares.passed !== FRONT;
  // 2. The jobs that have a share, which may now borrow what is left.
  const borrowing = admitInOrder(context, pools, "caps", withinShares.refusedDespiteShare);
  return withinShares.passed !== FRONT || borrowing.passed !== FRONT;
}

/** Gives the last search, which found nobody. `refused` are classes that need no deciding until someone is admitted. */
function admitInOrder(
  context: JobContext,
  pools: PoolLine[],
  limits: LimitsEnforced,
  refused: Set<JobClass> | undefined,
): Search {
  let search = new Search(context, limits, FRONT, refused).through(pools);
  for (let { found } = search; found !== undefined; { found } = search) {
    context.emit({ type: "called", id: found.job.spec.id, verdicts: search.verdicts });
    for (const { pool } of found.needs) if (!pools.includes(pool)) pools.push(pool);
    search = new Search(context, limits, found, undefined).through(pools);
  }
  return search;
}

/** Looks for the first job behind `passed` that can be admitted as things stand. It books nothing. */
class Search {
  found: Waiter | undefined = undefined;
  verdicts!: Verdict[];
  private readonly overdue: Overdue;
  /** Those whose later jobs would be refused too, whatever their time limits. */
  private refusedLanes: Set<Lane> | undefined = undefined;

  constructor(
    private readonly context: JobContext,
    private readonly limits: LimitsEnforced,
    readonly passed: Place,
    /** Classes with a share, none of whose jobs borrowing would let in. */
    public refusedDespiteShare: Set<JobClass> | undefined,
  ) {
    this.overdue = new Overdue(context);
  }

  through(pools: readonly PoolLine[]): this {
    for (const pool of pools) if (pool.awake.size > 0) this.searchPool(pool, pools);
    return this;
  }

  private searchPool(pool: PoolLine, pools: readonly PoolLine[]): void {
    const room = pool.ledger.largestFit();
    if (room === 0) return;
    // A job within its reservation ignores what is set aside, which only deciding it can tell.
    const hasReservations = this.context.policy.reservationsByPool.get(pool.ledger) !== undefined;
    let place = FRONT;
    for (let next = pool.awake.first; next !== undefined && this.isSooner(next); next = pool.awake.after(place)) {
      // A job keeps its place when its class moves back in the line, or leaves it.
      place = next.candidates.first as Waiter;
      if (this.limits === "caps" && (!next.hasShare || this.refusedDespiteShare?.has(next))) continue;
      if (lacksRoom(next, pool, room)) continue;
      if (!hasReservations && this.boundFor(pool, 1, place) === NOBODY) return;
      // A class of several pools is searched from one of them.
      if (next.pools.length > 1 && firstAmong(next.pools, pools) !== pool) continue;
      const from = next.gainsFromAdmissions ? FRONT : this.passed;
      const couldBorrow = this.searchLine(next, next.candidates, from) || !isAhead(from, place);
      if (next.hasShare && !couldBorrow) this.refusedDespiteShare = (this.refusedDespiteShare ?? new Set()).add(next);
    }
  }

  /** Says whether any job that it decided could be admitted, were it let borrow. */
  private searchLine(jobClass: JobClass, line: OrderedList<Waiter>, from: Place): boolean {
    let couldBorrow = false;
    let bound = Infinity;
    for (let next = line.firstBelow(from, bound); next && this.isSooner(next); next = line.firstBelow(next, bound)) {
      for (const need of jobClass.needs)
        if (!need.profile.mayBeReserved) bound = Math.min(bound, this.boundFor(need.pool, need.seats, next));
      if (next.timeLimitMs >= bound || this.refusedLanes?.has(next.lane)) continue;

      const { spec } = next.job;
      const asking = {
        spec,
        place: next,
        isNew: false,
        limits: this.limits,
        grants: undefined,
        stopsAtFirstRefusal: true,
      };
      const verdicts = decideJob(this.context, asking, this.overdue);
      const refusal = refusalIn(verdicts);
      couldBorrow ||= refusal === undefined || isSetAside(refusal) || isOverShare(refusal);
      if (refusal !== undefined)
        bound = Math.min(bound, this.learn(next, needRefused(next, verdicts.length - 1, refusal), refusal));
      else if (isAhead(this.passed, next)) {
        this.found = next;
        this.verdicts = verdicts;
      }
      // Its turn is over, but an admission since then has let in the jobs that it stands for.
      else this.searchLine(jobClass, next.lane.waiters, this.passed);
    }
    return couldBorrow;
  }

  private isSooner(place: Place): boolean {
    return this.found === undefined || isAhead(place, this.found);
  }

  /** Behind `place`, a request of this size must have a time limit below this, or it would take seats that are set aside. */
  private boundFor(pool: PoolLine, seats: number, place: Place): number {
    const claim = this.overdue.seatClaim(pool, place);
    if (claim === undefined || seats <= roomBeside(claim, pool)) return Infinity;
    pool.wasSetAside = true;
    return backfillBound(claim, this.context.now);
  }

  /** Puts to sleep whom the refusal holds for, if it will last. Gives the bound that it puts on the rest of the class. */
  private learn(waiter: Waiter, need: Need, refusal: Refusal): number {
    const { now } = this.context;
    const { jobClass } = waiter.lane;
    const isForClass = holdsForClass(jobClass, need, refusal);
    if (isForClass || waiter.isCandidate) this.putToSleep(isForClass ? jobClass : waiter, waiter, need, refusal);
    if (!isForClass && (!isSetAside(refusal) || (refusal.decidedBy !== undefined && !jobClass.hasLanesApart)))
      this.refusedLanes = (this.refusedLanes ?? new Set()).add(waiter.lane);

    let bound = NOBODY;
    if (isSetAside(refusal)) {
      for (const pool of jobClass.pools) {
        pool.wasSetAside = true;
        const claim = this.overdue.seatClaim(pool, waiter);
        const backfill = claim === undefined ? NOBODY : backfillBound(claim, now);
        if (backfill - 1 < waiter.timeLimitMs) bound = Math.max(bound, backfill);
      }
    }
    return isForClass ? bound : Infinity;
  }

  private putToSleep(sleeper: Sleeper, { job, needs }: Waiter, need: Need, refusal: Refusal): void {
    const { state, policy, now } = this.context;
    const own = wakeCauses(need, refusal);
    if (own === undefined) return;
    const causes: [PoolLine, string[]][] = [[need.pool, own]];
    if (isSetAside(refusal)) {
      // A job that fits its reservation ignores what is set aside, and any release there could make it fit.
      if (sleeper !== job.lane || needs.some(({ profile }) => profile.mayBeReserved)) return;
      const ofClaim = claimCauses(this.context, state.job(refusal.forJob as JobId)?.lane as Waiter);
      if (ofClaim === undefined) return;
      causes.push(...ofClaim);
    }
    for (const [pool, ofPool] of causes) {
      sleepUntil(sleeper, pool, ofPool);
      if (ofPool.includes(ON_CLOCK)) state.queue.wakeBy(pool, nextClockChange(policy, now));
    }
  }
}

/** `room` is the largest fit in `pool`. */
function lacksRoom({ needs }: JobClass, pool: PoolLine, room: number): boolean {
  for (const need of needs) if (need.seats > (need.pool === pool ? room : need.pool.ledger.largestFit())) return true;
  return false;
}

function firstAmong(pools: readonly PoolLine[], moving: readonly PoolLine[]): PoolLine | undefined {
  return pools.find((pool) => moving.includes(pool));
}

function needRefused({ needs }: Waiter, index: number, { drawnOn }: Refusal): Need {
  return needs.find(
    (need) => need.index === index && (drawnOn ?? need.request.feature) === need.request.feature,
  ) as Need;
}

function isOverShare(refusal: Refusal): boolean {
  return refusal.outcome === "NoCapacity" && refusal.cause === "share";
}

function isSetAside(refusal: Refusal): refusal is NoCapacity & { cause: "setAside" } {
  return refusal.outcome === "NoCapacity" && refusal.cause === "setAside";
}
