import type { Grant } from "../ledger/grant.ts";
import type { PoolLedger } from "../ledger/pool-ledger.ts";
import { type CountedServer, freeSeats } from "../model/pool.ts";
import type { SeatRequest } from "../model/request.ts";
import type { JobState } from "./job-state.ts";
import { noteOutsideChange } from "./queue/sleep.ts";

// Checkouts made outside Usher. No rule decides them, but their seats count like any others.

/** The server where it was seen, if that can serve it, or else the first that can. A server's `limit` does not stop it. */
export function serverForOutside(ledger: PoolLedger, seats: number, seenOn: string): CountedServer | undefined {
  const canServe = (server: CountedServer): boolean => server.healthy && freeSeats(server) >= seats;
  return ledger.serversNamed(seenOn).find(canServe) ?? ledger.servers.find(canServe);
}

/**
 * `server` is a `host:port`. The seats count on it even if it has none free: a poll shows what is so.
 * Unless it `spends`, the caller counts it in the month's spending.
 */
export function holdOutside(state: JobState, request: SeatRequest, server: string, now: number, spends = true): Grant {
  const pool = state.pool(request);
  const grant = pool.ledger.hold(request, { server, started: true, outsideSince: now });
  if (spends) state.startSpending(grant, now);
  noteOutsideChange(pool);
  state.queue.moveNow(pool);
  return grant;
}

export function releaseOutside(state: JobState, grant: Grant, now: number): void {
  noteOutsideChange(state.pool(grant.request));
  state.giveBack(grant, now);
}
