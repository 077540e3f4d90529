import { isSamePool, type Pool, poolLabel } from "@usher/engine";

/** The pool that has this `vendor:feature`, and then those that it draws on. Empty if there is none. */
export function withDrawnPools(pools: readonly Pool[], label: string): Pool[] {
  const pool = pools.find((each) => poolLabel(each) === label);
  if (pool === undefined) return [];
  const { vendor, draws = [] } = pool;
  return [pool, ...draws.flatMap(({ feature }) => pools.find((each) => isSamePool(each, { vendor, feature })) ?? [])];
}
