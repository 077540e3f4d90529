import { type Pool, poolLabel } from "@usher/engine";
import type { LiveState } from "../live/state/live-state.ts";
import { serverKey } from "../live/state/observation.ts";
import { currentExpiries, type PolledExpiries } from "../live/state/polled-expiries.ts";

/** By pool label, then by address in lower case. */
type DatesByPool = [pool: string, servers: Record<string, PolledExpiries>][];

/** The expiry dates that polls add to the inventory, as JSON, which a worker can take and a cache compare. */
export function packPolledDates({ polls }: LiveState): string {
  const byPool: DatesByPool = [];
  for (const { servers } of polls.values()) {
    const dated = [...servers].filter(([, { observation }]) => observation.counts?.dates);
    const pool = dated[0]?.[1].pool;
    if (pool === undefined) continue;
    const dates = dated.map(([key, { observation }]) => [key, observation.counts?.dates]);
    byPool.push([poolLabel(pool), Object.fromEntries(dates)]);
  }
  return JSON.stringify(byPool);
}

/** So that findings give the dates that the rest of the console does. */
export function withPolledDates(pools: readonly Pool[], packed: string): readonly Pool[] {
  const byPool = new Map(JSON.parse(packed) as DatesByPool);
  if (byPool.size === 0) return pools;
  return pools.map((pool) => {
    const polled = byPool.get(poolLabel(pool));
    if (polled === undefined) return pool;
    const servers = pool.servers.map((server) => ({
      ...server,
      expiries: currentExpiries(server, polled[serverKey(server)]),
    }));
    return { ...pool, servers };
  });
}
