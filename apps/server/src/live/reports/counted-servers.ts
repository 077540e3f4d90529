import {
  addressOf,
  type CountedServer,
  freeSeats,
  type Pool,
  type PoolName,
  type Server,
  UNCOUNTED,
} from "@usher/engine";
import type { LiveState } from "../state/live-state.ts";

export interface CountedNow extends Server {
  /** In a pool that draws on others, no more than their free seats on this server would serve. */
  free: number;
}

/** A copy of a ledger's server, without a `total` if it has no count of its own. */
export function asListed(server: CountedServer): Server {
  return { ...server, total: server.total === UNCOUNTED ? undefined : server.total };
}

/** Whether a sum over pools counts this server. A product's seats are those of the suite or tokens that it draws on. */
export function hasOwnSeats({ draws }: Pick<Pool, "draws">, server: CountedServer): boolean {
  return !draws?.length && server.total !== UNCOUNTED;
}

/** Copies of the pool's servers, as reports show them. */
export function countedServers(state: LiveState, pool: PoolName): CountedNow[] {
  const { vendor, servers, draws } = state.pool(pool).ledger;
  return servers.map((server) => {
    let free = freeSeats(server);
    for (const { feature, seats } of draws) {
      const { ledger } = state.engine.pool({ vendor, feature });
      const drawn = ledger.servers[ledger.serverIndexOf(addressOf(server))];
      free = Math.min(free, drawn === undefined ? 0 : Math.floor(freeSeats(drawn) / seats));
    }
    return Object.assign(asListed(server), { free });
  });
}
