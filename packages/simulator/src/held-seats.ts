import { addressOf, type JobState, type Pool, PoolMap, type SeatRequest, type Server } from "@usher/engine";

/** Seats that a running job or an outside checkout holds when a replay begins. It keeps them throughout. */
export interface Holder {
  request: SeatRequest;
  /** `host:port`. */
  server: string;
  outside: boolean;
  /** Whether its seats are consumed yet, or still reserved. */
  started: boolean;
  reservationId?: string;
}

/**
 * The pools' counts include the holders' seats. This takes those out, so that the holders can be booked in their place and
 * count under limits and reservations. A holder for whom a server's counts leave no room is left out.
 */
export function separateHolders(given: readonly Pool[], holders: readonly Holder[]): { pools: Pool[]; held: Holder[] } {
  const pools = given.map((pool) => ({ ...pool, servers: pool.servers.map((server) => ({ ...server })) }));
  const servers = new PoolMap<Map<string, Server>>();
  for (const pool of pools)
    servers.set(pool, new Map(pool.servers.map((each) => [addressOf(each).toLowerCase(), each])));
  const held: Holder[] = [];
  for (const holder of holders) {
    const { request, started } = holder;
    const server = servers.get(request)?.get(holder.server.toLowerCase());
    if (server === undefined || server.consumed + server.reserved < request.seats) continue;
    // A job may have started since the counts were read, so either count can stand for the other.
    const [own, other] = started ? (["consumed", "reserved"] as const) : (["reserved", "consumed"] as const);
    const fromOwn = Math.min(server[own], request.seats);
    server[own] -= fromOwn;
    server[other] -= request.seats - fromOwn;
    held.push(holder);
  }
  return { pools, held };
}

/** Call before the first request of a replay. */
export function bookHolders(state: JobState, held: readonly Holder[], now: number): void {
  for (const { request, server, outside, started, reservationId } of held)
    state
      .pool(request)
      .ledger.hold(request, { server, started, reservationId, outsideSince: outside ? now : undefined });
}
