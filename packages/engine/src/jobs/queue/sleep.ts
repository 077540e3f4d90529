// A sleeper is listed under the causes that could end its refusal: a `counterKey`, an `onClaimChange`, or an `ON_` constant.
import { countedName } from "../../decide/limits.ts";
import type { Grant } from "../../ledger/grant.ts";
import { BY_USER } from "../../model/request.ts";
import type { PoolState, Sleeper } from "./pool-state.ts";

/** For a sleeper that waits for nothing else. Every sleeper wakes when its pool's servers change. */
export const ON_SERVERS = "servers";
export const ON_CLOCK = "clock";
export const ON_OUTSIDE = "outside";

export function counterKey(scope: string, name: string): string {
  return `${scope}\0${name}`;
}

/** The cause for a job stopped by a claim on this counter. It fires when the counter changes, or who is overdue under it. */
export function onClaimChange(count: string): string {
  return `\0${count}`;
}

export function sleepUntil(sleeper: Sleeper, { sleepers }: PoolState, causes: readonly string[]): void {
  sleeper.setAsleep(true);
  for (const cause of causes) sleepers.set(cause, (sleepers.get(cause) ?? new Set()).add(sleeper));
}

export function wake({ sleepers }: PoolState, cause: string): void {
  const woken = sleepers.get(cause);
  if (woken === undefined) return;
  sleepers.delete(cause);
  for (const sleeper of woken) sleeper.setAsleep(false);
}

export function wakeAll(pool: PoolState): void {
  for (const cause of pool.sleepers.keys()) wake(pool, cause);
}

/** Wakes those whose rules read a counter that the grant is part of. */
export function wakeForGrant(pool: PoolState, { request, limits }: Grant, isReleased: boolean): void {
  if (pool.sleepers.size === 0) return;
  for (const limit of limits) {
    const count = counterKey(limit.scope, countedName(limit, request));
    if (isReleased) wake(pool, count);
    wake(pool, onClaimChange(count));
  }
  wake(pool, counterKey(BY_USER, request.user));
}

/** Outside checkouts bear on which overdue jobs could use seats. */
export function noteOutsideChange(pool: PoolState): void {
  pool.inventoryVersion++;
  wake(pool, ON_OUTSIDE);
}
