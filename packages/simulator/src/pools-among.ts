import { PoolMap, type PoolName } from "@usher/engine";

/** Those of `pools` that `others` names too. */
export function poolsAmong<Named extends PoolName>(pools: readonly Named[], others: readonly PoolName[]): Named[] {
  const named = new PoolMap<true>();
  for (const pool of others) named.set(pool, true);
  return pools.filter((pool) => named.get(pool));
}
