import { addressOf, DESKTOP_QUEUE, hostKey, type PoolName, type SeatRequest, type Server } from "@usher/engine";
import type { IdleReservation } from "@usher/importers";
import type { SchedulerJob, StrayKind } from "../../history/activity.ts";
import type { Checkout, Translated } from "../poll.ts";
import { currentExpiries, type PolledExpiries } from "./polled-expiries.ts";

/** Why an outside checkout is no desktop's. */
export interface Stray {
  kind: StrayKind;
  /** The overdrawn job, if it is a scheduler's. */
  schedulerJob?: SchedulerJob;
}

/** A checkout line, or the part of one, that belongs to no admission. It is replaced, never changed. */
export interface OutsideCheckout extends Checkout {
  id: string;
  groups: string[];
  /** Its start, placed between the polls on either side. */
  since: number;
  costPerSeatHour?: number;
  /** The poll that first showed it, if a job of its user had just ended. Until the next, that user's next job may claim it. */
  leftoverAt?: number;
  stray?: Stray;
  /** From a store of format 10, which kept no handles: the sum of a user's lines of one host and start. The next poll replaces it. */
  isTally?: true;
}

/** What a poll that could be read showed. */
export interface Counts {
  at: number;
  staleAt: number;
  /** Absent where the pool has no count of its own. */
  total?: number;
  /** Seats in use that belong to no admission: outside checkouts, idle reservations, and those that nothing explains. */
  outside: number;
  /** Those of them that nothing explains, and their price. */
  unexplained?: number;
  costPerSeatHour?: number;
  reservations?: readonly IdleReservation[];
  dates?: PolledExpiries;
}

/** What polls have shown of one server of one pool. */
export interface Observation {
  at: number;
  staleAt: number;
  problem?: Translated;
  /** Beside a `problem`: it is this feature's alone. */
  isServerUp?: boolean;
  /** From the last poll that could be read, so that a failure never looks like an empty server. */
  counts?: Counts;
}

export function serverKey(server: Server): string {
  return addressOf(server).toLowerCase();
}

export function userAtHost(user: string, host: string): string {
  return `${user.toLowerCase()}\0${hostKey(host)}`;
}

export function outsideRequest({ vendor, feature }: PoolName, checkout: OutsideCheckout): SeatRequest {
  const { user, host: clientHost, seats, groups } = checkout;
  return { vendor, feature, user, clientHost, seats, groups, queue: DESKTOP_QUEUE, project: "" };
}

export function idleSeats(reservations: Counts["reservations"] = []): number {
  return reservations.reduce((sum, { seats }) => sum + seats, 0);
}

/** The server without the seats that its ledger holds, of which outside checkouts have `checkedOut`. */
export function asObserved(server: Server, observation: Observation, checkedOut: number, now: number): Server {
  const { counts, problem, staleAt } = observation;
  return {
    ...server,
    total: counts?.total ?? server.total,
    consumed: counts === undefined ? server.consumed : counts.outside - checkedOut,
    healthy: problem === undefined && now <= staleAt,
    expiries: currentExpiries(server, counts?.dates),
  };
}
