import type { Server } from "@usher/engine";
import type { IdleReservation } from "@usher/importers";
import type { Checkout, Translated } from "../poll.ts";

/** A checkout that belongs to no admission. */
export interface OutsideCheckout extends Checkout {
  /** How many of its seats no later admission may claim, because they were out before it started. */
  settled: number;
}

export interface Counts {
  total: number;
  /** Seats in use that belong to no admission. */
  outside: number;
  checkouts: OutsideCheckout[];
  /** Part of `outside`. */
  reservations?: readonly IdleReservation[];
}

/** What polls have shown of one server of one pool. */
export interface Observation {
  at: number;
  staleAt: number;
  problem?: Translated;
  /** From the last poll that could be read, so that a failure never looks like an empty server. */
  counts?: Counts;
}

/** The server without Usher's own seats. */
export function asObserved(server: Server, observation: Observation | undefined, now: number): Server {
  if (observation === undefined) return server;
  const { counts, problem, staleAt } = observation;
  return {
    ...server,
    total: counts?.total ?? server.total,
    consumed: counts?.outside ?? server.consumed,
    healthy: problem === undefined && now <= staleAt,
  };
}
