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
  readonly pools = new PoolMap<PoolState>();
  readonly admissions = new AdmissionIndex();
  readonly outcomes: Record<Outcome, number> = {
    Admitted: 0,
    PolicyDenied: 0,
    NoCapacity: 0,
    UnknownPool: 0,
    ThrottleDeferred: 0,
  };
  private inventory: readonly Pool[] | undefined = undefined;
  private freshUntil = Infinity;

  get answers(): number {
    return OUTCOMES.reduce((sum, outcome) => sum + this.outcomes[outcome], 0);
  }

  poolOf(name: PoolName): PoolState {
    let pool = this.pools.get(name);
    if (pool === undefined) {
      pool = new PoolState(name);
      this.pools.set(name, pool);
    }
    return pool;
  }

  /** The pool, unless the inventory lacks it. */
  knownPool(name: PoolName): PoolState | undefined {
    const pool = this.pools.get(name);
    return pool?.inventory === undefined ? undefined : pool;
  }

  add(admission: Admission): void {
    this.admissions.add(admission);
    this.poolOf(admission.request).admissions.add(admission);
  }

  remove(admission: Admission): void {
    this.admissions.remove(admission);
    this.poolOf(admission.request).admissions.delete(admission);
  }

  /** Has the next `restock` look at every pool. */
  touch(): void {
    this.freshUntil = -Infinity;
  }

  /** Call before reading a ledger. It costs nothing unless the inventory or a poll has changed, or one has gone stale. */
  restock(inventory: readonly Pool[], now: number): void {
    if (inventory === this.inventory && now <= this.freshUntil) return;
    this.inventory = inventory;
    this.freshUntil = Infinity;
    const listed = new Map(inventory.map((pool) => [this.poolOf(pool), pool]));
    for (const pool of this.pools.values()) {
      this.freshUntil = Math.min(this.freshUntil, pool.restock(listed.get(pool), now));
    }
  }
}
