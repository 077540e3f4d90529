import { addressOf, type Pool, type Server } from "./pool.ts";
import { PoolMap } from "./pool-map.ts";

/** What one seat of a pool takes, on one of its servers, of a pool that it draws on. */
export interface DrawOnServer {
  feature: string;
  seats: number;
  /** Absent where that pool lacks the server. */
  server: Server | undefined;
}

/** `address` is a `host:port`. */
export function drawsOnServer({ vendor, draws = [] }: Pool, address: string, pools: PoolMap<Pool>): DrawOnServer[] {
  const isIt = (server: Server): boolean => addressOf(server).toLowerCase() === address.toLowerCase();
  return draws.map(({ feature, seats }) => ({
    feature,
    seats,
    server: pools.get({ vendor, feature })?.servers.find(isIt),
  }));
}

export function poolsByName(pools: readonly Pool[]): PoolMap<Pool> {
  const byName = new PoolMap<Pool>();
  for (const pool of pools) byName.set(pool, pool);
  return byName;
}
