import { countedName } from "../../decide/limits.ts";
import type { Policy } from "../../decide/policy.ts";
import { OrderedList } from "../../ledger/ordered-list.ts";
import type { PoolName } from "../../model/pool.ts";
import type { SeatRequest } from "../../model/request.ts";
import type { Job } from "../job.ts";
import { JobClass, Lane, type Need, type PoolLine, type Waiter } from "./lane.ts";
import { profileOf } from "./profiles.ts";
import { countKey, onClaim, wake } from "./sleep.ts";

const NO_LINES: readonly never[] = [];

export function needsOf({ spec }: Job, policy: Policy, poolFor: (name: PoolName) => PoolLine): Need[] {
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

/** `age` counts the rules' thresholds of waiting that the job has passed. */
function classKey(waiter: Waiter, age: number, isOverdue: boolean): string | number {
  const { needs } = waiter;
  const { pool, seats, profile } = needs[0] as Need;
  if (needs.length === 1 && profile.key === "" && pool.ledger.view === undefined) return isOverdue ? -seats : seats;
  // Within one pool, where the first request lands matters to the second, and any rule can decide that.
  const sharesPool = needs.length > 1 && new Set(needs.map((need) => need.pool)).size < needs.length;
  let key = `${isOverdue} ${age}`;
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

export function forEachCount({ needs }: Waiter, visit: (pool: PoolLine, key: string) => void): void {
  for (const { pool, request, profile } of needs)
    for (const limit of profile.limits) visit(pool, countKey(limit.scope, countedName(limit, request)));
}

function countClass(jobClass: JobClass, step: 1 | -1): void {
  for (const pool of jobClass.pools) {
    if (step === 1) pool.classes.set(jobClass.key, jobClass);
    else pool.classes.delete(jobClass.key);
    if (!jobClass.isUnruled) pool.ruledClasses += step;
    if (jobClass.readsClock) pool.clockClasses += step;
    if (jobClass.readsSpending) pool.spendingClasses += step;
    if (jobClass.changesEachMinute) pool.minuteClasses += step;
    for (const other of jobClass.pools) {
      if (other === pool) continue;
      const classes = (pool.links.get(other) ?? 0) + step;
      if (classes > 0) pool.links.set(other, classes);
      else pool.links.delete(other);
    }
  }
}

/** Whether a limit refuses it whatever else changes, so that nothing is ever set aside for it. */
function isTooLarge({ seats, profile: { rules } }: Need): boolean {
  const lastToRun = rules.find(({ sendTo }) => sendTo.length > 0)?.priority ?? Infinity;
  return rules.some(
    ({ limits, priority, window, onChanging, onServer }) =>
      priority <= lastToRun &&
      (window ?? onChanging ?? onServer) === undefined &&
      limits.some((limit) => !limit.borrow && seats > (limit.seats ?? Infinity)),
  );
}

function wakeBehindClaims(waiter: Waiter): void {
  if (waiter.lane.countLines.length > 0) forEachCount(waiter, (pool, count) => wake(pool, onClaim(count)));
}

function openLane(jobClass: JobClass, key: string, waiter: Waiter): Lane {
  const lines = new Set<OrderedList<Lane>>();
  if (jobClass.isOverdue && !jobClass.needs.some(isTooLarge)) {
    forEachCount(waiter, ({ overdueByCount }, count) => {
      const line = overdueByCount.get(count) ?? new OrderedList();
      overdueByCount.set(count, line);
      lines.add(line);
    });
  }
  const lane = new Lane(jobClass, key, lines.size === 0 ? NO_LINES : [...lines]);
  jobClass.lanes.set(key, lane);
  return lane;
}

/** Puts the job in its class and lane, which are made if they are new. */
export function file(waiter: Waiter, age: number, isOverdue: boolean): void {
  const key = classKey(waiter, age, isOverdue);
  let jobClass = (waiter.needs[0] as Need).pool.classes.get(key);
  if (jobClass === undefined) {
    jobClass = new JobClass(key, waiter.needs, isOverdue);
    countClass(jobClass, 1);
  }
  const names = laneKey(waiter, jobClass);
  (jobClass.lanes.get(names) ?? openLane(jobClass, names, waiter)).add(waiter);
  if (isOverdue) for (const pool of jobClass.pools) pool.jobsOverdue++;
  if (waiter === waiter.lane.head) wakeBehindClaims(waiter);
}

export function unfile(waiter: Waiter): void {
  const { lane } = waiter;
  const { jobClass } = lane;
  if (waiter === lane.head) wakeBehindClaims(waiter);
  lane.remove(waiter);
  if (jobClass.isOverdue) for (const pool of jobClass.pools) pool.jobsOverdue--;
  // A pool has few unruled classes, and each is soon wanted again.
  if (lane.waiters.size > 0 || jobClass.isUnruled) return;
  jobClass.lanes.delete(lane.key);
  if (lane.countLines.length > 0) {
    forEachCount(waiter, ({ overdueByCount }, count) => {
      if (overdueByCount.get(count)?.size === 0) overdueByCount.delete(count);
    });
  }
  if (jobClass.lanes.size === 0) countClass(jobClass, -1);
}
