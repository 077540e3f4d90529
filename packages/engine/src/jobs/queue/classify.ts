import { countedName, isLargerThanCap } from "../../decide/limits.ts";
import type { Policy } from "../../decide/policy.ts";
import { OrderedList } from "../../ledger/ordered-list.ts";
import type { PoolName } from "../../model/pool.ts";
import type { SeatRequest } from "../../model/request.ts";
import type { Job } from "../job.ts";
import { JobClass, Lane, type Need, type PoolState, type Waiter } from "./pool-state.ts";
import { profileOf } from "./profiles.ts";
import { counterKey, onClaimChange, wake } from "./sleep.ts";

const NO_LISTS: readonly never[] = [];

/** The job's requests, each followed by the seats that it draws from other pools. */
export function needsOf({ spec }: Job, policy: Policy, poolFor: (name: PoolName) => PoolState): Need[] {
  const needOf = (request: SeatRequest, index: number): Need => ({
    pool: poolFor(request),
    seats: request.seats,
    index,
    request,
    profile: profileOf(policy, request),
  });
  const own = spec.requests.map(needOf);
  if (own.every(({ pool }) => pool.ledger.draws.length === 0)) return own;
  return own.flatMap((need) => [
    need,
    ...need.pool.ledger.drawnBy(need.request).map((drawn) => needOf(drawn, need.index)),
  ]);
}

/**
 * Equal for jobs of one class. `thresholdsPassed` is how many of the rules' `minutesWaited` thresholds the job has passed.
 * A job of one pool that no rule concerns gets a number, which is cheaper than text: its seats, negated if it is overdue.
 */
function classKey(waiter: Waiter, thresholdsPassed: number, isOverdue: boolean): string | number {
  const { needs } = waiter;
  const { pool, seats, profile } = needs[0] as Need;
  if (needs.length === 1 && profile.key === "" && pool.ledger.view === undefined) return isOverdue ? -seats : seats;
  // Within one pool, where the first request lands matters to the second, and any rule can decide that.
  const sharesPool = needs.length > 1 && new Set(needs.map((need) => need.pool)).size < needs.length;
  let key = `${isOverdue} ${thresholdsPassed}`;
  for (const need of needs) {
    const { request } = need;
    const alike = sharesPool ? JSON.stringify(request) : need.profile.key + (need.pool.ledger.view?.key(request) ?? "");
    key += `|${need.pool.number} ${need.seats}${alike}`;
  }
  return key;
}

function laneKey({ needs }: Waiter, { readsUser, readsProject }: JobClass): string {
  let key = "";
  for (const { request, profile } of needs) {
    if (readsUser) key += `${request.user}\0`;
    if (readsProject) key += `${request.project}\0`;
    for (const limit of profile.limits) key += `${countedName(limit, request)}\0`;
  }
  return key;
}

export function forEachCounter({ needs }: Waiter, visit: (pool: PoolState, key: string) => void): void {
  for (const { pool, request, profile } of needs)
    for (const limit of profile.limits) visit(pool, counterKey(limit.scope, countedName(limit, request)));
}

/** Adds the class to its pools, or with -1 takes it out. */
function registerClass(jobClass: JobClass, step: 1 | -1): void {
  for (const pool of jobClass.pools) {
    if (step === 1) pool.classes.set(jobClass.key, jobClass);
    else pool.classes.delete(jobClass.key);
    if (!jobClass.hasNoRules) pool.classesWithRules += step;
    if (jobClass.readsClock) pool.classesReadingClock += step;
    if (jobClass.readsSpending) pool.classesReadingSpending += step;
    if (jobClass.changesEachMinute) pool.classesChangingEachMinute += step;
    for (const other of jobClass.pools) {
      if (other === pool) continue;
      const classes = (pool.linkedPools.get(other) ?? 0) + step;
      if (classes > 0) pool.linkedPools.set(other, classes);
      else pool.linkedPools.delete(other);
    }
  }
}

const isTooLarge = ({ profile, seats }: Need): boolean => isLargerThanCap(profile.rules, seats);

/** The first job of an overdue lane has changed, and with it what is set aside under the lane's counters. */
function wakeBehindClaims(waiter: Waiter): void {
  if (waiter.lane.overdueLists.length > 0) forEachCounter(waiter, (pool, count) => wake(pool, onClaimChange(count)));
}

function openLane(jobClass: JobClass, key: string, waiter: Waiter): Lane {
  const lists = new Set<OrderedList<Lane>>();
  // Nothing is ever set aside for a job that is larger than a cap.
  if (jobClass.isOverdue && !jobClass.needs.some(isTooLarge)) {
    forEachCounter(waiter, ({ overdueByCounter }, count) => {
      const list = overdueByCounter.get(count) ?? new OrderedList();
      overdueByCounter.set(count, list);
      lists.add(list);
    });
  }
  const lane = new Lane(jobClass, key, lists.size === 0 ? NO_LISTS : [...lists]);
  jobClass.lanes.set(key, lane);
  return lane;
}

/** Puts the job in its class and lane, which are made if they are new. */
export function addToLane(waiter: Waiter, thresholdsPassed: number, isOverdue: boolean): void {
  const key = classKey(waiter, thresholdsPassed, isOverdue);
  let jobClass = (waiter.needs[0] as Need).pool.classes.get(key);
  if (jobClass === undefined) {
    jobClass = new JobClass(key, waiter.needs, isOverdue);
    registerClass(jobClass, 1);
  }
  const names = laneKey(waiter, jobClass);
  (jobClass.lanes.get(names) ?? openLane(jobClass, names, waiter)).add(waiter);
  if (isOverdue) for (const pool of jobClass.pools) pool.jobsOverdue++;
  if (waiter === waiter.lane.head) wakeBehindClaims(waiter);
}

export function removeFromLane(waiter: Waiter): void {
  const { lane } = waiter;
  const { jobClass } = lane;
  if (waiter === lane.head) wakeBehindClaims(waiter);
  lane.remove(waiter);
  if (jobClass.isOverdue) for (const pool of jobClass.pools) pool.jobsOverdue--;
  // An empty class without rules is kept: a pool has few, and each is soon needed again.
  if (lane.waiters.size > 0 || jobClass.hasNoRules) return;
  jobClass.lanes.delete(lane.key);
  if (lane.overdueLists.length > 0) {
    forEachCounter(waiter, ({ overdueByCounter }, count) => {
      if (overdueByCounter.get(count)?.size === 0) overdueByCounter.delete(count);
    });
  }
  if (jobClass.lanes.size === 0) registerClass(jobClass, -1);
}
