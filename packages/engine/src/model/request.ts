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

/** The `queue` of every checkout that was made outside Usher. Its `project` is empty. */
export const DESKTOP_QUEUE = "desktop";

/** The `user` and `clientHost` of outside seats whose holder is not known. They count under no limit or reservation. */
export const NOBODY = "-";

/** The same person's request to a pool that theirs draws on. `seats` are those that it takes there, in all. */
export function drawnRequest(request: SeatRequest, feature: string, seats: number): SeatRequest {
  return { ...request, feature, seats };
}

/** The scopes in which every held seat is counted. Each `Limit` has one of its own besides. */
export const BY_USER = "user";
export const BY_RESERVATION = "reservation";

/** Admitted, unreleased seats of one pool, counted by a name within a scope. */
export interface HeldSeats {
  count(scope: string, name: string): number;
}

/** A new job meets `caps` alone; a move of the queue tries `shares` too; asking what could ever run tries `none`. */
export type LimitsEnforced = "none" | "caps" | "shares";

/** What has been used since the month began, running jobs and outside checkouts included. */
export interface Spent {
  seatHours(per: "user" | "project", request: SeatRequest, now: number): number;
  projectCost(project: string, now: number): number;
  serverCost(server: ServerState, now: number): number;
}

export const NOTHING_SPENT: Spent = { seatHours: () => 0, projectCost: () => 0, serverCost: () => 0 };

/** All that a decision reads besides the rules, the request and the time. */
export interface Situation {
  /** Counts may change in place; a change of members or addresses needs a new array. */
  servers: readonly ServerState[];
  held: HeldSeats;
  spent: Spent;
  /** Requests to the pool in the last second, before this one. */
  recentRequests: number;
  /** The `host:port` that round-robin chose last. */
  lastRoundRobin: string | undefined;
  minutesWaited: number;
  limits: LimitsEnforced;
}

export const NO_POOL: Situation = {
  servers: [],
  held: { count: () => 0 },
  spent: NOTHING_SPENT,
  recentRequests: 0,
  lastRoundRobin: undefined,
  minutesWaited: 0,
  limits: "caps",
};
