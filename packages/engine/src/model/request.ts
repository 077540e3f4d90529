import type { PoolName, ServerState } from "./pool.ts";

export interface SeatRequest extends PoolName {
  user: string;
  clientHost: string;
  clientAddress?: string;
  seats: number;
  groups: string[];
  queue: string;
  project: string;
}

/** All that a decision reads of its pool, as plain JSON: with the rules and the time, it replays the decision. */
export interface Situation {
  /** Counts may change in place; a change of members or addresses needs a new array. */
  servers: readonly ServerState[];
  /** Seats that the request's user holds in the pool already. */
  userSeatsHeld: number;
  /** Requests to the pool in the last second, before this one. */
  recentRequests: number;
  /** The `host:port` that round-robin chose last. */
  lastRoundRobin?: string;
  /** Seats charged to each reservation, by id. */
  charged: Readonly<Record<string, number>>;
}

export const NO_POOL: Situation = { servers: [], userSeatsHeld: 0, recentRequests: 0, charged: {} };
