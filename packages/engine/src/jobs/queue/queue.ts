import { compilePolicy, type Policy } from "../../decide/policy.ts";
import { isAhead, OrderedList } from "../../ledger/ordered-list.ts";
import type { PoolName } from "../../model/pool.ts";
import { MINUTE_MS } from "../../time.ts";
import { DEFAULT_OVERTAKE_MS, type Job, minutesWaited, nextMinute } from "../job.ts";
import { addToLane, needsOf, removeFromLane } from "./classify.ts";
import { sortedUnique } from "./dependencies.ts";
import { type ClassTimer, type JobClass, type Need, type PoolState, Waiter } from "./pool-state.ts";
import { ON_CLOCK, wake } from "./sleep.ts";

const AT_ONCE = -Infinity;
const NO_RULES = compilePolicy({ rules: [], timeZone: "UTC" });
const NO_THRESHOLDS: readonly number[] = [];

/** What a job's class depends on, besides the job. */
interface Conditions {
  readonly policy: Policy;
  readonly now: number;
  readonly overtakeMs: number;
}

export function wholeMinuteFrom(instant: number): number {
  return Math.ceil(instant / MINUTE_MS) * MINUTE_MS;
}

/** The waiting jobs of all pools, and which pools must move when. */
export class Queue {
  size = 0;
  /** The pools that have waiting jobs. */
  readonly pools = new Set<PoolState>();
  /** The policy by which the jobs are now classified. */
  policy = NO_RULES;
  private overtakeMs = DEFAULT_OVERTAKE_MS;
  private now = -Infinity;
  private readonly classTimers = new OrderedList<ClassTimer>();
  private due: PoolState[] = [];
  private nextTimedMove = Infinity;
  private nextWake = Infinity;

  constructor(private readonly poolFor: (name: PoolName) => PoolState) {}

  /** When a move may next admit someone: -Infinity for at once, Infinity for not until something else changes. */
  get nextMoveAt(): number {
    if (this.due.length > 0) return AT_ONCE;
    return this.size === 0
      ? Infinity
      : Math.min(this.nextTimedMove, wholeMinuteFrom(this.classTimers.first?.at ?? Infinity));
  }

  jobs(): Job[] {
    const classes = new Set([...this.pools].flatMap((pool) => [...pool.classes.values()]));
    return jobsOf([...classes]).sort((a, b) => (isAhead(a, b) ? -1 : 1));
  }

  /** Call it before reading the queue. It reclassifies jobs if the policy or their wait has changed, and wakes those due. */
  advanceTo({ policy, now, overtakeMs }: Conditions): void {
    this.now = now;
    if (policy !== this.policy || overtakeMs !== this.overtakeMs) {
      this.policy = policy;
      this.overtakeMs = overtakeMs;
      if (this.size > 0) this.reclassifyJobs(this.jobs());
    }
    for (let next = this.classTimers.first; next !== undefined && next.at <= now; next = this.classTimers.first) {
      const { waiter, at } = next;
      this.declassify(waiter);
      this.classify(waiter);
      for (const { pool } of waiter.needs) if (!pool.movesOnReleaseOnly) this.moveBy(pool, wholeMinuteFrom(at));
    }
    if (this.nextWake > now) return;
    this.nextWake = Infinity;
    for (const pool of this.pools) {
      if (pool.wakeAt > now) this.nextWake = Math.min(this.nextWake, pool.wakeAt);
      else {
        pool.wakeAt = Infinity;
        wake(pool, ON_CLOCK);
      }
    }
  }

  /** Call it when a change of the pool alters which of its jobs are alike. */
  reclassify(pool: PoolState): void {
    this.reclassifyJobs(jobsOf([...pool.classes.values()]));
  }

  add(job: Job): JobClass {
    const waiter = new Waiter(job, needsOf(job, this.policy, this.poolFor));
    job.waiter = waiter;
    this.classify(waiter);
    this.count(waiter, 1);
    return waiter.lane.jobClass;
  }

  remove(job: Job): JobClass {
    const waiter = job.waiter as Waiter;
    job.waiter = undefined;
    this.declassify(waiter);
    this.count(waiter, -1);
    return waiter.lane.jobClass;
  }

  wakeBy(pool: PoolState, instant: number): void {
    pool.wakeAt = Math.min(pool.wakeAt, instant);
    this.nextWake = Math.min(this.nextWake, instant);
  }

  moveNow(pool: PoolState): void {
    if (pool.jobsWaiting === 0 || pool.moveAt === AT_ONCE) return;
    pool.moveAt = AT_ONCE;
    this.due.push(pool);
  }

  moveBy(pool: PoolState, minute: number): void {
    if (pool.jobsWaiting === 0 || pool.moveAt <= minute) return;
    pool.moveAt = minute;
    this.nextTimedMove = Math.min(this.nextTimedMove, minute);
  }

  /** For a change that does not itself move the queue, but that the next minute's move must see. */
  moveNextMinute(pool: PoolState, now: number): void {
    if (pool.jobsWaiting > 0 && !pool.movesOnReleaseOnly) this.moveBy(pool, nextMinute(now));
  }

  /** A pool that must move by `now`, if there is one. The caller schedules its next move. */
  takeDue(now: number): PoolState | undefined {
    if (this.nextTimedMove <= now) {
      this.nextTimedMove = Infinity;
      for (const pool of this.pools) {
        if (pool.moveAt <= now) this.moveNow(pool);
        else this.nextTimedMove = Math.min(this.nextTimedMove, pool.moveAt);
      }
    }
    for (let pool = this.due.pop(); pool !== undefined; pool = this.due.pop()) {
      if (pool.moveAt !== AT_ONCE) continue;
      pool.moveAt = Infinity;
      return pool;
    }
    return undefined;
  }

  private reclassifyJobs(jobs: readonly Job[]): void {
    for (const job of jobs) this.remove(job);
    for (const job of jobs) for (const pool of this.add(job).pools) this.moveNow(pool);
  }

  /** Puts the job in the class for its present wait, and sets a timer for when that will next change. */
  private classify(waiter: Waiter): void {
    const { at, serial, needs } = waiter;
    const isOverdue = this.now >= at + this.overtakeMs;
    const thresholds = needs.some(readsWait) ? waitThresholdsOf(needs) : NO_THRESHOLDS;
    let thresholdsPassed = 0;
    while (
      thresholdsPassed < thresholds.length &&
      (thresholds[thresholdsPassed] as number) <= minutesWaited(at, this.now)
    )
      thresholdsPassed++;
    addToLane(waiter, thresholdsPassed, isOverdue);

    const nextThreshold =
      thresholdsPassed < thresholds.length
        ? (Math.floor(at / MINUTE_MS) + (thresholds[thresholdsPassed] as number)) * MINUTE_MS
        : Infinity;
    const next = isOverdue ? nextThreshold : Math.min(nextThreshold, at + this.overtakeMs);
    if (next === Infinity) return;
    waiter.classTimer = { priority: 0, at: next, serial, waiter };
    this.classTimers.add(waiter.classTimer);
  }

  private declassify(waiter: Waiter): void {
    if (waiter.classTimer !== undefined) this.classTimers.remove(waiter.classTimer);
    waiter.classTimer = undefined;
    removeFromLane(waiter);
  }

  private count(waiter: Waiter, step: 1 | -1): void {
    this.size += step;
    for (const { pool, seats } of waiter.needs) pool.seatsWanted += step * seats;
    for (const pool of waiter.lane.jobClass.pools) {
      pool.jobsWaiting += step;
      if (step === 1) {
        pool.hasPriorities ||= waiter.priority !== 0;
        pool.listedWaiters?.add(waiter);
        if (pool.jobsWaiting === 1) this.pools.add(pool);
      } else {
        pool.listedWaiters?.remove(waiter);
        if (pool.jobsWaiting === 0) this.forget(pool);
      }
    }
  }

  private forget(pool: PoolState): void {
    this.pools.delete(pool);
    if (pool.sleepers.size > 0) pool.sleepers.clear();
    pool.hasPriorities = false;
    pool.wasBlockedByClaim = false;
    pool.wakeAt = Infinity;
    pool.moveAt = Infinity;
  }
}

function waitThresholdsOf(needs: readonly Need[]): number[] {
  return sortedUnique(
    needs.flatMap(({ profile }) => profile.dependencies.flatMap(({ waitThresholds }) => waitThresholds)),
  );
}

function readsWait({ profile }: Need): boolean {
  return profile.dependencies.some(({ waitThresholds }) => waitThresholds.length > 0);
}

function jobsOf(classes: readonly JobClass[]): Job[] {
  const lanes = classes.flatMap((jobClass) => [...jobClass.lanes.values()]);
  return lanes.flatMap(({ waiters }) => waiters.toArray().map(({ job }) => job));
}
