import { countedName } from "../../decide/limits.ts";
import type { Grant } from "../../ledger/grant.ts";
import { BY_USER } from "../../model/request.ts";
import { JobClass, type PoolLine, type Sleeper } from "./lane.ts";

/** For a sleeper that waits for nothing else. Every sleeper wakes when its pool's servers change. */
export const ON_SERVERS = "servers";
export const ON_CLOCK = "clock";
export const ON_OUTSIDE = "outside";

export function countKey(scope: string, name: string): string {
  return `${scope}\0${name}`;
}

/** For one that waits behind what is set aside under a count: any change of that count, or of who is overdue there. */
export function onClaim(count: string): string {
  return `\0${count}`;
}

function setAsleep(sleeper: Sleeper, isAsleep: boolean): void {
  if (sleeper.isAsleep === isAsleep) return;
  sleeper.isAsleep = isAsleep;
  if (sleeper instanceof JobClass) sleeper.takePlace();
  else {
    const { jobClass } = sleeper.lane;
    if (isAsleep) jobClass.candidates.remove(sleeper);
    else jobClass.candidates.add(sleeper);
    jobClass.takePlace();
  }
}

export function sleepUntil(sleeper: Sleeper, { sleepers }: PoolLine, causes: readonly string[]): void {
  setAsleep(sleeper, true);
  for (const cause of causes) sleepers.set(cause, (sleepers.get(cause) ?? new Set()).add(sleeper));
}

export function wake({ sleepers }: PoolLine, cause: string): void {
  const woken = sleepers.get(cause);
  if (woken === undefined) return;
  sleepers.delete(cause);
  for (const sleeper of woken) setAsleep(sleeper, false);
}

export function wakeAll(pool: PoolLine): void {
  for (const cause of pool.sleepers.keys()) wake(pool, cause);
}

/** Wakes those whose rules read a count that the grant is part of. */
export function wakeFor(pool: PoolLine, { request, limits }: Grant, isReleased: boolean): void {
  if (pool.sleepers.size === 0) return;
  for (const limit of limits) {
    const count = countKey(limit.scope, countedName(limit, request));
    if (isReleased) wake(pool, count);
    wake(pool, onClaim(count));
  }
  wake(pool, countKey(BY_USER, request.user));
}

/** Outside checkouts bear on which overdue jobs could use seats. */
export function noteOutsideChange(pool: PoolLine): void {
  pool.stockChanges++;
  wake(pool, ON_OUTSIDE);
}
