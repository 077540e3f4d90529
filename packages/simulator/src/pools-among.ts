import { type Pool, PoolMap, type PoolName } from "@usher/engine";

/** Those of `pools` that `others` names too. */
export function poolsAmong<Named extends PoolName>(pools: readonly Named[], others: readonly PoolName[]): Named[] {
  const named = new PoolMap<true>();
  for (const pool of others) named.set(pool, true);
  return pools.filter((pool) => named.get(pool));
}

/** The pools that those of `asked` draw on, and that are not among them. */
export function poolsOnlyDrawnOn(asked: readonly PoolName[], inventory: readonly Pool[]): PoolName[] {
  const met = new PoolMap<true>();
  for (const pool of asked) met.set(pool, true);
  const found: PoolName[] = [];
  for (const { vendor, draws = [] } of poolsAmong(inventory, asked)) {
    for (const { feature } of draws) {
      if (!met.get({ vendor, feature })) found.push({ vendor, feature });
      met.set({ vendor, feature }, true);
    }
  }
  return found;
}
