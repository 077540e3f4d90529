import { setTimeout as sleep } from "node:timers/promises";
import { PoolMap, type PoolName } from "@usher/engine";

/** A pool that was wanted this recently is being polled often already. */
const STILL_WANTED_MS = 5000;
const LONGEST_WAIT_MS = 10_000;

/** Resolves once the pools' counts are as fresh as they can be made. */
export type Refresher = (pools: PoolName[]) => Promise<void>;

/** Has the pools that jobs want polled, so that the first job after a quiet spell does not start on an old count. */
export class Demand {
  private readonly refreshers = new Set<Refresher>();
  private readonly wanted = new PoolMap<{ at: number; firstRefresh: Promise<unknown> }>();

  listen(refresher: Refresher): () => void {
    this.refreshers.add(refresher);
    return () => void this.refreshers.delete(refresher);
  }

  /** Waits only for the first poll of a run of demand, since a slow server must not hold up every round. */
  async announce(pools: PoolName[]): Promise<void> {
    if (pools.length === 0 || this.refreshers.size === 0) return;
    const at = performance.now();
    const refresh = this.refresh(pools);
    const awaited = pools.map((pool) => {
      const last = this.wanted.get(pool);
      const firstRefresh = last && at - last.at < STILL_WANTED_MS ? last.firstRefresh : refresh;
      this.wanted.set(pool, { at, firstRefresh });
      return firstRefresh;
    });
    await Promise.all(awaited);
  }

  async refresh(pools: PoolName[]): Promise<void> {
    const done = new AbortController();
    await Promise.race([
      Promise.allSettled(Array.from(this.refreshers, (refresher) => refresher(pools))),
      sleep(LONGEST_WAIT_MS, undefined, { signal: done.signal, ref: false }),
    ]);
    done.abort();
  }
}
