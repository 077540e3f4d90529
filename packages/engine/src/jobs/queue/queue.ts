import { countedName } from "../../decide/limits.ts";
import { compilePolicy, type Policy } from "../../decide/policy.ts";
import type { Grant } from "../../ledger/grant.ts";
import { isAhead } from "../../ledger/ordered-list.ts";
import type { PoolName } from "../../model/pool.ts";
import { BY_USER, type SeatRequest } from "../../model/request.ts";
import { type Job, nextMinute } from "../job.ts";
import { Lane, LaneList, type PoolLine } from "./lane.ts";
import { countKey, Profiles } from "./profiles.ts";

const AT_ONCE = -Infinity;

/** The waiting jobs of all pools, in lanes, and which pools must move when. */
export class Queue {
  size = 0;
  /** The pools that have waiting jobs. */
  readonly pools = new Set<PoolLine>();
  profiles = new Profiles(compilePolicy({ rules: [], timeZone: "UTC" }));
  private due: PoolLine[] = [];
  private nextTick = Infinity;

  constructor(private readonly poolFor: (name: PoolName) => PoolLine) {}

  /** When a move may next admit someone: -Infinity for at once, Infinity for not until something else changes. */
  get nextMoveAt(): number {
    return this.due.length > 0 ? AT_ONCE : this.size > 0 ? this.nextTick : Infinity;
  }

  jobs(): Job[] {
    const lanes = [...this.pools].flatMap((pool) => [...pool.lanes.values()]);
    return lanes.flatMap((lane) => lane.jobs.toArray()).sort((a, b) => (isAhead(a, b) ? -1 : 1));
  }

  /** Files every job again if the policy is new, since other jobs are alike under it. */
  adopt(policy: Policy): void {
    if (policy === this.profiles.policy) return;
    const jobs = this.jobs();
    for (const job of jobs) this.remove(job);
    this.profiles = new Profiles(policy);
    for (const job of jobs) this.add(job);
    for (const pool of this.pools) this.moveNow(pool);
  }

  /** Files one pool's jobs again, since others of them are alike now. */
  refile({ awake, asleep }: PoolLine): void {
    const jobs = [...awake.toArray(), ...asleep.toArray()].flatMap((lane) => lane.jobs.toArray());
    for (const job of jobs) this.remove(job);
    for (const job of jobs) for (const pool of this.add(job).pools) this.moveNow(pool);
  }

  add(job: Job): Lane {
    const { requests } = job.spec;
    const home = this.poolFor(requests[0] as SeatRequest);
    const key = this.keyFor(job);
    const lane = home.lanes.get(key) ?? this.open(key, job);
    const leads = lane.jobs.size === 0 || isAhead(job, lane);
    if (leads && lane.jobs.size > 0) this.stepOut(lane);
    lane.add(job);
    if (leads) this.stepIn(lane);
    job.lane = lane;
    this.count(lane, 1);
    return lane;
  }

  remove(job: Job): Lane {
    const lane = job.lane as Lane;
    const led = job === lane.head;
    if (led) this.stepOut(lane);
    lane.jobs.remove(job);
    // A pool has few unruled lanes, and each is soon wanted again.
    if (lane.jobs.size === 0 && !lane.isUnruled) this.close(lane);
    else if (lane.jobs.size > 0 && led) this.stepIn(lane);
    job.lane = undefined;
    this.count(lane, -1);
    return lane;
  }

  putToSleep(lane: Lane, now: number): void {
    this.setAsleep(lane, true);
    if (!lane.readsClock) return;
    for (const pool of lane.pools) if (pool.stirAt === Infinity) pool.stirAt = this.profiles.nextClockChange(now);
  }

  private setAsleep(lane: Lane, isAsleep: boolean): void {
    if (lane.isAsleep === isAsleep) return;
    for (const { awake, asleep } of lane.pools) {
      (isAsleep ? awake : asleep).remove(lane);
      (isAsleep ? asleep : awake).add(lane);
    }
    lane.isAsleep = isAsleep;
  }

  /** Wakes the lanes whose rules read a count that the grant is part of. */
  wakeFor(pool: PoolLine, { request, limits }: Grant, isReleased: boolean): void {
    if (pool.asleep.size === 0) return;
    const keys = isReleased ? limits.map((limit) => countKey(limit.scope, countedName(limit, request))) : [];
    keys.push(countKey(BY_USER, request.user));
    for (const key of keys) for (const lane of pool.byCount.get(key)?.toArray() ?? []) this.setAsleep(lane, false);
  }

  wakeAll(pool: PoolLine): void {
    pool.stirAt = Infinity;
    for (const lane of pool.asleep.toArray()) this.setAsleep(lane, false);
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

  private requestKey(request: SeatRequest, withCounts = true): string {
    const viewed = this.poolFor(request).ledger.view?.key(request);
    const key = this.profiles.key(request, withCounts);
    return viewed ? `${key}\0${viewed}` : key;
  }

  private keyFor({ priority, spec: { requests } }: Job): string | number {
    if (requests.length === 1) {
      const request = requests[0] as SeatRequest;
      const key = this.requestKey(request);
      return key === "" && priority === 0 ? request.seats : `${priority} ${request.seats}${key}`;
    }
    const pools = requests.map((request) => this.poolFor(request).number);
    // Within one pool, where the first request lands matters to the second, and any rule can decide that.
    const sharesPool = new Set(pools).size < pools.length;
    const parts = requests.map((request) => {
      const { seats, user, clientHost, clientAddress, groups, queue, project } = request;
      return sharesPool
        ? [seats, user, clientHost, clientAddress, groups, queue, project]
        : [seats, this.requestKey(request)];
    });
    return JSON.stringify([priority, pools, parts]);
  }

  private open(key: string | number, job: Job): Lane {
    const needs = job.spec.requests.map((request) => ({
      pool: this.poolFor(request),
      seats: request.seats,
      profile: this.profiles.profile(request),
    }));
    const lane = new Lane(key, needs, job);
    for (const { pool, profile } of needs) {
      for (const count of profile.counts) {
        const list = pool.byCount.get(count) ?? new LaneList();
        pool.byCount.set(count, list);
        if (!lane.countLists.includes(list)) lane.countLists.push(list);
      }
    }
    const home = lane.pools[0] as PoolLine;
    home.lanes.set(key, lane);
    if (needs.length === 1 && !lane.movesEachMinute && (lane.countLists.length > 0 || lane.priority !== 0)) {
      const request = job.spec.requests[0] as SeatRequest;
      const kinKey = `${request.seats}${this.requestKey(request, false)}`;
      lane.kin = home.kins.get(kinKey) ?? { key: kinKey, lanes: 0, refusedAt: -1, unlessWithinMs: -1 };
      lane.kin.lanes++;
      home.kins.set(kinKey, lane.kin);
    }
    this.countLane(lane, 1);
    return lane;
  }

  private close(lane: Lane): void {
    const home = lane.pools[0] as PoolLine;
    home.lanes.delete(lane.key);
    if (lane.kin !== undefined && --lane.kin.lanes === 0) home.kins.delete(lane.kin.key);
    for (const { pool, profile } of lane.needs) {
      for (const count of profile.counts) if (pool.byCount.get(count)?.size === 0) pool.byCount.delete(count);
    }
    this.countLane(lane, -1);
  }

  private stepIn(lane: Lane): void {
    lane.at = lane.head.at;
    lane.serial = lane.head.serial;
    for (const pool of lane.pools) (lane.isAsleep ? pool.asleep : pool.awake).add(lane);
    for (const list of lane.countLists) list.add(lane);
  }

  private stepOut(lane: Lane): void {
    for (const pool of lane.pools) (lane.isAsleep ? pool.asleep : pool.awake).remove(lane);
    for (const list of lane.countLists) list.remove(lane);
  }

  private countLane(lane: Lane, step: 1 | -1): void {
    for (const pool of lane.pools) {
      if (!lane.isUnruled) pool.ruledLanes += step;
      if (lane.isRestless) pool.restlessLanes += step;
      if (lane.readsClock) pool.clockLanes += step;
      if (lane.movesEachMinute) pool.minuteLanes += step;
      pool.hasPriorities ||= lane.priority !== 0;
      for (const other of lane.pools) {
        if (other === pool) continue;
        const lanes = (pool.links.get(other) ?? 0) + step;
        if (lanes > 0) pool.links.set(other, lanes);
        else pool.links.delete(other);
      }
    }
  }

  private count({ pools, needs }: Lane, step: 1 | -1): void {
    this.size += step;
    for (const { pool, seats } of needs) pool.seatsWanted += step * seats;
    for (const pool of pools) {
      pool.jobsWaiting += step;
      if (step === 1 && pool.jobsWaiting === 1) this.pools.add(pool);
      if (pool.jobsWaiting > 0) continue;
      this.pools.delete(pool);
      pool.hasPriorities = false;
      pool.wasSetAside = false;
      pool.stirAt = Infinity;
      pool.moveAt = Infinity;
    }
  }
}
