import { addressOf, capacity, type PoolLedger, type PoolName, type Server, usedSeats } from "@usher/engine";
import { isJobGrant } from "../state/caller.ts";
import type { LiveState } from "../state/live-state.ts";

/** How many of the pool's seats fit on one of its servers, given the room there in it and in each pool that it draws on. */
function seatsThatFit(state: LiveState, own: PoolLedger, server: Server, room: (server: Server) => number): number {
  const drawn = own.draws.map(({ feature, seats }) => {
    const ledger = state.knownPool({ vendor: own.vendor, feature })?.ledger;
    const same = ledger?.servers[ledger.serverIndexOf(addressOf(server))];
    return same === undefined ? 0 : Math.floor(room(same) / seats);
  });
  return Math.min(room(server), ...drawn);
}

/** The most seats that jobs could ever hold at once. */
export function totalSeats(state: LiveState, pool: PoolName): number {
  const { ledger } = state.pool(pool);
  return ledger.servers.reduce((sum, server) => sum + seatsThatFit(state, ledger, server, capacity), 0);
}

/**
 * The seats that one scheduler's jobs may hold: those that they have, and those that are free. Where a server shows
 * more in use than it has, some of those jobs must have ended, and their seats are not there to be had again.
 */
export function usableSeats(state: LiveState, pool: PoolName, scheduler: string): number {
  const { ledger } = state.pool(pool);
  const held = new Map<number, number>();
  for (const grant of ledger.grants) {
    if (isJobGrant(grant) && grant.drawnFor === undefined && grant.job.data.schedulerJob?.scheduler === scheduler)
      held.set(grant.serverIndex, (held.get(grant.serverIndex) ?? 0) + grant.request.seats);
  }
  const room = (server: Server): number => (server.healthy ? capacity(server) - usedSeats(server) : 0);
  return ledger.servers.reduce(
    (sum, server, index) => sum + Math.max(0, (held.get(index) ?? 0) + seatsThatFit(state, ledger, server, room)),
    held.get(-1) ?? 0,
  );
}
