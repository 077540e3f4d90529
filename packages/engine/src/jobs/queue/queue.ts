import { compilePolicy, type Policy } from "../../decide/policy.ts";
import { isAhead, OrderedList } from "../../ledger/ordered-list.ts";
import type { PoolName } from "../../model/pool.ts";
import { MINUTE_MS } from "../../time.ts";
import { DEFAULT_OVERTAKE_MS, type Job, minutesWaited, nextMinute } from "../job.ts";
import { file, needsOf, unfile } from "./filing.ts";
import { type Ageing, type JobClass, type PoolLine, Waiter, waitEdgesOf } from "./lane.ts";
import { ON_CLOCK, wake } from "./sleep.ts";

const AT_ONCE = -Infinity;
const NO_RULES = compilePolicy({ rules: [], timeZone: "UTC" });
const NO_EDGES: readonly number[] = [];

/** What the filing of waiting jobs depends on. */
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
  readonly pools = new Set<PoolLine>();
  /** That which the jobs are filed under. */
  policy = NO_RULES;
  private overtakeMs = DEFAULT_OVERTAKE_MS;
  private now = -Infinity;
  private readonly ageings = new OrderedList<Ageing>();
  private due: PoolLine[] = [];
  private nextTick = Infinity;
  private nextWake = Infinity;

  constructor(private readonly poolFor: (name: PoolName) => PoolLine) {}

  /** When a move may next admit someone: -Infinity for at once, Infinity for not until something else changes. */
  get nextMoveAt(): number {
    if (this.due.length > 0) return AT_ONCE;
    return this.size === 0 ? Infinity : Math.min(this.nextTick, wholeMinuteFrom(this.ageings.first?.at ?? Infinity));
  }

  jobs(): Job[] {
    const classes = new Set([...this.pools].flatMap((pool) => [...pool.classes.values()]));
    return jobsOf([...classes]).sort((a, b) => (isAhead(a, b) ? -1 : 1));
  }

  /** Call it before reading the queue. It files again the jobs that another policy, or the time, has set apart. */
  bringTo({ policy, now, overtakeMs }: Conditions): void {
    this.now = now;
    if (policy !== this.policy || overtakeMs !== this.overtakeMs) {
      this.policy = policy;
      this.overtakeMs = overtakeMs;
      if (this.size > 0) this.fileAgain(this.jobs());
    }
    for (let next = this.ageings.first; next !== undefined && next.at <= now; next = this.ageings.first) {
      const { waiter, at } = next;
      this.unfile(waiter);
      this.file(waiter);
      for (const { pool } of waiter.needs) if (!pool.isPlain) this.moveBy(pool, wholeMinuteFrom(at));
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

  /** Files one pool's jobs again, since others of them are alike now. */
  refile(pool: PoolLine): void {
    this.fileAgain(jobsOf([...pool.classes.values()]));
  }

  add(job: Job): JobClass {
    const waiter = new Waiter(job, needsOf(job, this.policy, this.poolFor));
    job.lane = waiter;
    this.file(waiter);
    this.count(waiter, 1);
    return waiter.lane.jobClass;
  }

  remove(job: Job): JobClass {
    const waiter = job.lane as Waiter;
    job.lane = undefined;
    this.unfile(waiter);
    this.count(waiter, -1);
    return waiter.lane.jobClass;
  }

  wakeBy(pool: PoolLine, instant: number): void {
    pool.wakeAt = Math.min(pool.wakeAt, instant);
    this.nextWake = Math.min(this.nextWake, instant);
  }

  moveNow(pool: PoolLine): void {
    if (pool.jobsWaiting === 0 || pool.moveAt === AT_ONCE) return;
    pool.moveAt = AT_ONCE;
    this.due.push(pool);
  }

  moveBy(pool: PoolLine, minute: number): void {
    if (pool.jobsWaiting === 0 || pool.moveAt <= minute) return;
    pool.moveAt = minute;
    this.nextTick = Math.min(this.nextTick, minute);
  }

  /** For a change that does not itself move the queue, but that the next minute's move must see. */
  moveSoon(pool: PoolLine, now: number): void {
    if (pool.jobsWaiting > 0 && !pool.isPlain) this.moveBy(pool, nextMinute(now));
  }

  /** A pool that must move by `now`, if there is one. The caller says when it must next. */
  takeDue(now: number): PoolLine | undefined {
    if (this.nextTick <= now) {
      this.nextTick = Infinity;
      for (const pool of this.pools) {
        if (pool.moveAt <= now) this.moveNow(pool);
        else this.nextTick = Math.min(this.nextTick, pool.moveAt);
      }
    }
    for (let pool = this.due.pop(); pool !== undefined; pool = this.due.pop()) {
      if (pool.moveAt !== AT_ONCE) continue;
      pool.moveAt = Infinity;
      return pool;
    }
    return undefined;
  }

  private fileAgain(jobs: readonly Job[]): void {
    for (const job of jobs) this.remove(job);
    for (const job of jobs) for (const pool of this.add(job).pools) this.moveNow(pool);
  }

  /** Files the job as it is now, and notes when it will have waited long enough to be treated differently. */
  private file(waiter: Waiter): void {
    const { at, serial, needs } = waiter;
    const isOverdue = this.now >= at + this.overtakeMs;
    const edges = needs.some(readsWait) ? waitEdgesOf(needs) : NO_EDGES;
    let age = 0;
    while (age < edges.length && (edges[age] as number) <= minutesWaited(at, this.now)) age++;
    file(waiter, age, isOverdue);

    const nextEdge = age < edges.length ? (Math.floor(at / MINUTE_MS) + (edges[age] as number)) * MINUTE_MS : Infinity;
    const next = isOverdue ? nextEdge : Math.min(nextEdge, at + this.overtakeMs);
    if (next === Infinity) return;
    waiter.ageing = { priority: 0, at: next, serial, waiter };
    this.ageings.add(waiter.ageing);
  }

  private unfile(waiter: Waiter): void {
    if (waiter.ageing !== undefined) this.ageings.remove(waiter.ageing);
    waiter.ageing = undefined;
    unfile(waiter);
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

  private forget(pool: PoolLine): void {
    this.pools.delete(pool);
    if (pool.sleepers.size > 0) pool.sleepers.clear();
    pool.hasPriorities = false;
    pool.wasSetAside = false;
    pool.wakeAt = Infinity;
    pool.moveAt = Infinity;
  }
}

function readsWait({ profile }: Waiter["needs"][number]): boolean {
  return profile.reads.some(({ waitEdges }) => waitEdges.length > 0);
}

function jobsOf(classes: readonly JobClass[]): Job[] {
  const lanes = classes.flatMap((jobClass) => [...jobClass.lanes.values()]);
  return lanes.flatMap(({ waiters }) => waiters.toArray().map(({ job }) => job));
}
