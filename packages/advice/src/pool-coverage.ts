import { type Pool, PoolMap, type PoolName } from "@usher/engine";
import { isUnlogged, type Workload, type WorkloadProfile } from "@usher/simulator";
import type { WatchedPeriods } from "./observed-days.ts";

/** How much of one pool's use a history shows. */
export interface PoolCoverage {
  /** Where its outside requests come from polls. */
  watched?: WatchedPeriods;
  /** How long those polls saw every seat in use, of as many as there were then. */
  fullMs?: number;
  /** Where its desktops are missing: the most seats that were seen in use outside. */
  outsideSeats?: number;
  /** Its requests whose duration is estimated, where the history counts those by pool. */
  estimated?: number;
}

export function coverageByPool({ coverage }: WorkloadProfile): (pool: PoolName) => PoolCoverage {
  const byPool = new PoolMap<PoolCoverage>();
  const unlisted = { estimated: coverage?.estimated && 0 };
  const of = (pool: PoolName): PoolCoverage => byPool.get(pool) ?? unlisted;
  const add = (pool: PoolName, fields: PoolCoverage): void => void byPool.set(pool, { ...of(pool), ...fields });
  for (const pool of coverage?.watched ?? [])
    if (pool.periods.length > 0) add(pool, { watched: pool.periods, fullMs: pool.fullMs });
  for (const pool of coverage?.unwatched ?? [])
    if (pool.outsideSeats > 0) add(pool, { outsideSeats: pool.outsideSeats });
  for (const pool of coverage?.estimated ?? []) add(pool, { estimated: pool.requests });
  return of;
}

/** An imported status report leaves its count in the inventory. Where nothing else tells of a pool's desktops, that does. */
export function withDesktopsOfInventory({ table, profile }: Workload, inventory: readonly Pool[]): Workload {
  const coverageOf = coverageByPool(profile);
  const missing = inventory.filter(isUnlogged(profile)).flatMap(({ vendor, feature, servers }) => {
    const { watched, outsideSeats: known } = coverageOf({ vendor, feature });
    const outsideSeats = servers.reduce((sum, { consumed }) => sum + consumed, 0);
    return watched || known || outsideSeats === 0 ? [] : { vendor, feature, outsideSeats };
  });
  const { coverage = { hasAllUse: false, watched: [], unwatched: [] } } = profile;
  return { table, profile: { ...profile, coverage: { ...coverage, unwatched: [...coverage.unwatched, ...missing] } } };
}
