import { JobState, OUTCOMES, type Outcome, type Policy, type Pool, PoolMap, type PoolName } from "@usher/engine";
import { JobIndex } from "./job-index.ts";
import type { LiveJob } from "./live-job.ts";
import { PoolState } from "./pool-state.ts";

/** One revision of the rules and the inventory. */
export interface InForce {
  revision: number;
  policy: Policy;
  pools: readonly Pool[];
}

/** Everything that the journal's events add up to: the engine's jobs, and what only a live server knows of them. */
export class LiveState {
  /** The number and the time of the last journal entry in it. */
  seq = 0;
  at = 0;
  readonly engine = new JobState();
  readonly jobs = new JobIndex();
  /** Not brought up to date with the inventory: read a pool through `pool`. */
  readonly pools = new PoolMap<PoolState>();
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
  beforeChange: ((job: LiveJob) => void) | undefined = undefined;
  /** As `bringTo` last gave them. */
  inForce: InForce | undefined = undefined;
  now = 0;
  private listed = new PoolMap<Pool>();

  get answers(): number {
    return OUTCOMES.reduce((sum, outcome) => sum + this.outcomes[outcome], 0);
  }

  /** A pool in which nobody waits is restocked only when it is next read, so that a large inventory holds nothing up. */
  bringTo(inForce: InForce, now: number): void {
    if (inForce.pools !== this.inForce?.pools) {
      this.listed = new PoolMap();
      for (const pool of inForce.pools) this.listed.set(pool, pool);
    }
    this.inForce = inForce;
    this.now = now;
    for (const { ledger } of [...this.engine.queue.pools]) this.pool(ledger);
  }

  /** Call it before the engine reads the pool. */
  pool(name: PoolName): PoolState {
    let pool = this.pools.get(name);
    if (pool === undefined) {
      pool = new PoolState(name, this);
      this.pools.set(name, pool);
    }
    pool.restock(this.listed.get(name));
    return pool;
  }

  /** The pool, unless the inventory lacks it. A name that nothing has ever used leaves no trace. */
  knownPool(name: PoolName): PoolState | undefined {
    const pool = (this.listed.get(name) ?? this.pools.get(name)) && this.pool(name);
    return pool?.inventory && pool;
  }

  /** The inventory's pools, and then those that have left it. */
  poolNames(): PoolName[] {
    const unlisted = [...this.pools.values()].filter(({ name }) => this.listed.get(name) === undefined);
    return [...(this.inForce?.pools ?? []), ...unlisted.map(({ name }) => name)];
  }

  /** The job, for an event that is about to change it. */
  toChange(id: string | number): LiveJob {
    const job = this.jobs.byId.get(id as string) as LiveJob;
    this.beforeChange?.(job);
    return job;
  }
}
