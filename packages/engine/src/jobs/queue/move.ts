import { FRONT, isAhead, type OrderedList, type Place } from "../../ledger/ordered-list.ts";
import type { NoCapacity, Refusal } from "../../model/decision.ts";
import type { LimitsEnforced } from "../../model/request.ts";
import { decideJob, refusalIn } from "../decide-job.ts";
import type { Verdict } from "../events.ts";
import type { JobId } from "../job.ts";
import type { JobContext } from "../job-state.ts";
import { nextClockChange } from "./clock-changes.ts";
import type { JobClass, Lane, Need, PoolState, Sleeper, Waiter } from "./pool-state.ts";
import { claimWakeCauses, refusesWholeClass, wakeCauses } from "./refusal-scope.ts";
import { type RefusedNeed, refusedByRules } from "./refused-by-rules.ts";
import { backfillBound, roomBeside, SetAsideFinder } from "./set-aside.ts";
import { ON_CLOCK, sleepUntil } from "./sleep.ts";

/** A search skips jobs whose time limit is not below its bound. This bound skips them all. */
const SKIP_ALL = 0;

/**
 * One move of some pools. It admits whom deciding every waiting job in order would, and says whether that was anyone.
 * A job that is admitted brings its other pools into `pools`.
 */
export function move(context: JobContext, pools: PoolState[]): boolean {
  for (const pool of pools) pool.wasBlockedByClaim = false;
  // 1. Every job, with shares enforced like any other limit.
  const withinShares = admitInOrder(context, pools, "shares", undefined);
  if (!context.policy.hasLimits) return withinShares.lastAdmitted !== FRONT;
  // 2. The jobs that have a share, which may now borrow what is left.
  const borrowing = admitInOrder(context, pools, "caps", withinShares.cannotBorrow);
  return withinShares.lastAdmitted !== FRONT || borrowing.lastAdmitted !== FRONT;
}

/**
 * Admits one job after another, and returns the last search, which found none.
 * `refused` are classes that need no deciding until someone is admitted.
 */
function admitInOrder(
  context: JobContext,
  pools: PoolState[],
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

/** Looks for the first job behind `lastAdmitted` that can be admitted as things stand. It books nothing. */
class Search {
  found: Waiter | undefined = undefined;
  verdicts!: Verdict[];
  private readonly finder: SetAsideFinder;
  /** The lanes whose later jobs would be refused too, whatever their time limits. */
  private refusedLanes: Set<Lane> | undefined = undefined;

  constructor(
    private readonly context: JobContext,
    private readonly limits: LimitsEnforced,
    /** `FRONT` until this step of the move has admitted a job. */
    readonly lastAdmitted: Place,
    /** Classes with a share, none of whose jobs borrowing would let in. */
    public cannotBorrow: Set<JobClass> | undefined,
  ) {
    this.finder = new SetAsideFinder(context);
  }

  through(pools: readonly PoolState[]): this {
    for (const pool of pools) if (pool.awake.size > 0) this.searchPool(pool, pools);
    return this;
  }

  private searchPool(pool: PoolState, pools: readonly PoolState[]): void {
    const room = pool.ledger.largestFit();
    if (room === 0) return;
    // A job within its reservation ignores what is set aside, which only deciding it can tell.
    const hasReservations = this.context.policy.reservationsByPool.get(pool.ledger) !== undefined;
    let place = FRONT;
    for (let next = pool.awake.first; next !== undefined && this.isAheadOfFound(next); next = pool.awake.after(place)) {
      // Go on from the job's place, since the search may change the class's own, or put the class to sleep.
      place = next.candidates.first as Waiter;
      if (this.limits === "caps" && (!next.hasShare || this.cannotBorrow?.has(next))) continue;
      if (lacksRoom(next, pool, room)) continue;
      if (!hasReservations && this.timeLimitBound(pool, 1, place) === SKIP_ALL) return;
      // A class of several pools is searched from one of them.
      if (next.pools.length > 1 && firstAmong(next.pools, pools) !== pool) continue;
      const from = next.gainsFromAdmissions ? FRONT : this.lastAdmitted;
      const couldBorrow = this.searchJobs(next, next.candidates, from) || !isAhead(from, place);
      if (next.hasShare && !couldBorrow) this.cannotBorrow = (this.cannotBorrow ?? new Set()).add(next);
    }
  }

  /** Decides the jobs behind `from` in order. Returns whether any of them might be admitted if it could borrow. */
  private searchJobs(jobClass: JobClass, jobs: OrderedList<Waiter>, from: Place): boolean {
    let couldBorrow = false;
    let bound = Infinity;
    for (
      let next = jobs.firstBelow(from, bound);
      next && this.isAheadOfFound(next);
      next = jobs.firstBelow(next, bound)
    ) {
      for (const need of jobClass.needs)
        if (!need.profile.mayBeReserved) bound = Math.min(bound, this.timeLimitBound(need.pool, need.seats, next));
      if (next.timeLimitMs >= bound || this.refusedLanes?.has(next.lane)) continue;

      const answer = refusedByRules(this.context, next, this.limits) ?? this.decide(next);
      couldBorrow ||= Array.isArray(answer) || isSetAside(answer.refusal) || isOverShare(answer.refusal);
      if (!Array.isArray(answer)) bound = Math.min(bound, this.applyRefusal(next, answer));
      else if (isAhead(this.lastAdmitted, next)) {
        this.found = next;
        this.verdicts = answer;
      }
      // It was refused earlier in this move and must wait for the next, but a job behind it in its lane may go now.
      else this.searchJobs(jobClass, next.lane.waiters, this.lastAdmitted);
    }
    return couldBorrow;
  }

  private decide(waiter: Waiter): Verdict[] | RefusedNeed {
    const { spec } = waiter.job;
    const { limits } = this;
    const asking = { spec, place: waiter, isNew: false, limits, grants: undefined, stopsAtFirstRefusal: true };
    const verdicts = decideJob(this.context, asking, this.finder);
    const refusal = refusalIn(verdicts);
    return refusal === undefined ? verdicts : { need: needRefused(waiter, verdicts.length - 1, refusal), refusal };
  }

  private isAheadOfFound(place: Place): boolean {
    return this.found === undefined || isAhead(place, this.found);
  }

  /** Behind `place`, a request of this size must have a time limit below this, or it would take seats that are set aside. */
  private timeLimitBound(pool: PoolState, seats: number, place: Place): number {
    const claim = this.finder.seatClaim(pool, place);
    if (claim === undefined || seats <= roomBeside(claim, pool)) return Infinity;
    pool.wasBlockedByClaim = true;
    return backfillBound(claim, this.context.now);
  }

  /** Puts the job, its lane or its class to sleep if the refusal will last. Returns the time limit bound for the rest of the class. */
  private applyRefusal(waiter: Waiter, { need, refusal }: RefusedNeed): number {
    const { now } = this.context;
    const { jobClass } = waiter.lane;
    const isForClass = refusesWholeClass(jobClass, need, refusal);
    // Seats are set aside only from the jobs behind a claim, and the lane may have others ahead of it.
    const sleeper = isForClass ? jobClass : isSetAside(refusal) ? waiter : waiter.lane;
    if (sleeper !== waiter || waiter.isCandidate) this.putToSleep(sleeper, waiter, need, refusal);
    if (!isForClass && (!isSetAside(refusal) || (refusal.decidedBy !== undefined && !jobClass.treatsLanesDifferently)))
      this.refusedLanes = (this.refusedLanes ?? new Set()).add(waiter.lane);

    let bound = SKIP_ALL;
    if (isSetAside(refusal)) {
      for (const pool of jobClass.pools) {
        pool.wasBlockedByClaim = true;
        const claim = this.finder.seatClaim(pool, waiter);
        const backfill = claim === undefined ? SKIP_ALL : backfillBound(claim, now);
        if (backfill - 1 < waiter.timeLimitMs) bound = Math.max(bound, backfill);
      }
    }
    return isForClass ? bound : Infinity;
  }

  private putToSleep(sleeper: Sleeper, { job, needs }: Waiter, need: Need, refusal: Refusal): void {
    const { state, policy, now } = this.context;
    const own = wakeCauses(need, refusal);
    if (own === undefined) return;
    const causes: [PoolState, string[]][] = [[need.pool, own]];
    if (isSetAside(refusal)) {
      // A job that fits its reservation ignores what is set aside, and any release there could make it fit.
      if (sleeper !== job.waiter || needs.some(({ profile }) => profile.mayBeReserved)) return;
      const ofClaim = claimWakeCauses(this.context, state.job(refusal.forJob as JobId)?.waiter as Waiter);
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
function lacksRoom({ needs }: JobClass, pool: PoolState, room: number): boolean {
  for (const need of needs) if (need.seats > (need.pool === pool ? room : need.pool.ledger.largestFit())) return true;
  return false;
}

function firstAmong(pools: readonly PoolState[], moving: readonly PoolState[]): PoolState | undefined {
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
