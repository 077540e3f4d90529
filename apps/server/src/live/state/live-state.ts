import { type Pool, PoolMap, type PoolName } from "@usher/engine";
import type { Admission } from "./admission.ts";
import { AdmissionIndex } from "./admission-index.ts";
import { PoolState } from "./pool-state.ts";

export const OUTCOMES = ["Admitted", "PolicyDenied", "NoCapacity", "UnknownPool", "ThrottleDeferred"] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Everything that the journal's events add up to. */
export class LiveState {
  /** The number and the time of the last journal entry in it. */
  seq = 0;
  at = 0;
  /** Not brought up to date with the inventory: read a pool through `pool`. */
  readonly pools = new PoolMap<PoolState>();
  readonly admissions = new AdmissionIndex();
  readonly outcomes: Record<Outcome, number> = {
    Admitted: 0,
    PolicyDenied: 0,
    NoCapacity: 0,
    UnknownPool: 0,
    ThrottleDeferred: 0,
  };
  /** Those that were last announced as unhealthy, by `serverKey`. */
  unhealthyServers = new Set<string>();
  /** Set while a snapshot is being written. */
  beforeChange: ((admission: Admission) => void) | undefined = undefined;
  private inventory: readonly Pool[] = [];
  private listed = new PoolMap<Pool>();
  private now = 0;

  get answers(): number {
    return OUTCOMES.reduce((sum, outcome) => sum + this.outcomes[outcome], 0);
  }

  /** Each pool is restocked only when it is next read, so that a large inventory never holds admissions up. */
  useInventory(inventory: readonly Pool[], now: number): void {
    this.now = now;
    if (inventory === this.inventory) return;
    this.inventory = inventory;
    this.listed = new PoolMap();
    for (const pool of inventory) this.listed.set(pool, pool);
  }

  pool(name: PoolName): PoolState {
    let pool = this.pools.get(name);
    if (pool === undefined) {
      pool = new PoolState(name);
      this.pools.set(name, pool);
    }
    pool.restock(this.listed.get(name), this.now);
    return pool;
  }

  /** The pool, unless the inventory lacks it. */
  knownPool(name: PoolName): PoolState | undefined {
    return this.listed.get(name) && this.pool(name);
  }

  /** The inventory's pools, and then those that have left it. */
  poolNames(): PoolName[] {
    const unlisted = [...this.pools.values()].filter(({ name }) => this.listed.get(name) === undefined);
    return [...this.inventory, ...unlisted.map(({ name }) => name)];
  }

  add(admission: Admission): void {
    this.admissions.add(admission);
    this.pool(admission.request).admissions.add(admission);
  }

  remove(admission: Admission): void {
    this.admissions.remove(admission);
    this.pool(admission.request).admissions.delete(admission);
  }

  /** The admission, for an event that is about to change it. */
  toChange(id: string): Admission {
    const admission = this.admissions.byId.get(id) as Admission;
    this.beforeChange?.(admission);
    return admission;
  }
}
