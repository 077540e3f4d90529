import type { Answered, Called, JobEvent, PoolName, SeatRequest } from "@usher/engine";
import type { SchedulerJob } from "../../history/activity.ts";
import type { JobNames } from "./caller.ts";
import type { Observation, OutsideCheckout } from "./observation.ts";

// The journal holds the engine's events, with what reports need to read each one alone, and the server's own.

type OfEngine<Type extends JobEvent["type"]> = Extract<JobEvent, { type: Type }>;

/** A job's id, and the place of one of its requests. */
interface OfRequest {
  id: string;
  index: number;
}

/** Whose seats they are, and where. */
export interface Holding extends PoolName {
  user: string;
  project: string;
  seats: number;
  /** `host:port`. */
  server: string;
}

/** An admission, for the record of who used what. */
export interface Use {
  holding: Holding;
  admittedAt: number;
  /** Absent if it has not run. */
  startedAt?: number;
  /** It started, and polls ran, and none showed its checkout. */
  neverCheckedOut: boolean;
}

interface Priced {
  /** By verdict: what a seat-hour costs on its server. */
  prices?: number[];
}

export interface LiveAnswer extends Answered, JobNames, Priced {
  /** By request, for those that it admits or queues. Left out where there is one, with the job's own id. */
  admissionIds?: string[];
}

export interface LiveCall extends Called, Priced {
  requests: readonly SeatRequest[];
  schedulerJob?: SchedulerJob;
}

export interface StartDetails {
  /** When the dispatch was asked for, which is earlier if it was held. */
  askedAt: number;
  hosts?: string[];
  leaseMs?: number;
}

export interface Started extends OfEngine<"started">, StartDetails {
  /** Absent only in entries of format 6 whose admission was no longer on record. */
  holding?: Holding;
  /** From first asking to admission. */
  waitedMs: number;
}

export const END_CAUSES = ["caller", "replaced", "expired", "vanished", "manual", "silent", "revoked"] as const;
export type EndCause = (typeof END_CAUSES)[number];

export interface Released extends OfEngine<"released"> {
  /** Absent only in entries of format 6 whose admission was no longer on record. */
  use?: Use;
}

/** A dispatch that did not start its job. */
export interface Stalled extends OfRequest {
  type: "stalled";
  request: SeatRequest;
  schedulerJob?: SchedulerJob;
  outcome: "ThrottleDeferred" | "NoCapacity";
  server: string;
  ruleId?: string;
  /** When the caller is told. */
  until: number;
}

/** For the record only, beside the release itself. */
export interface ReleasedByHand {
  type: "releasedByHand";
  by: string;
  request: SeatRequest;
  schedulerJob?: SchedulerJob;
  /** Absent for a job that was waiting. */
  server?: string;
}

interface OfServer {
  pool: PoolName;
  /** `host:port`. */
  server: string;
}

export interface Polled extends OfServer {
  type: "polled";
  /** Absent to go back to the inventory's figures. */
  observation?: Observation;
  /** Seats in use that no checkout line, admission or idle reservation explains. */
  unexplained?: number;
  costPerSeatHour?: number;
}

/** How the checkouts of the poll just recorded differ from those before it. */
export interface CheckoutsChanged extends OfServer {
  type: "checkoutsChanged";
  began?: OutsideCheckout[];
  ended?: { id: string; until: number }[];
  /** Those whose groups were not known when they began. */
  regrouped?: { id: string; groups: string[] }[];
  /** By admission. */
  checkedOut?: { id: string; seats: number }[];
}

/** Every change of live state. Applying the same events in the same order gives every instance the same state. */
export type LiveEvent =
  | LiveAnswer
  | LiveCall
  | OfEngine<"slotBooked" | "slotFreed" | "amended">
  | Started
  | Released
  | (OfEngine<"requeued"> & { uses: Use[] })
  | (OfEngine<"left"> & { requests: readonly SeatRequest[] })
  | Stalled
  | ReleasedByHand
  | Polled
  | CheckoutsChanged
  /** Its caller asked again: while it waited, or to learn that it has its seats. */
  | { type: "heard" | "claimed"; id: string }
  | (OfRequest & { type: "renewed"; leaseMs?: number })
  | { type: "healthChanged"; server: string; healthy: boolean }
  /** Stands for an event of format 6 that means nothing now, so that the decisions after it keep their ids. */
  | { type: "obsolete" };

export function isAnswer(event: LiveEvent): event is LiveAnswer {
  return event.type === "admitted" || event.type === "queued" || event.type === "refused";
}

/** Whether the event is of no more use once a snapshot covers it. */
export function isTransient({ type }: LiveEvent): boolean {
  return type === "polled" || type === "checkoutsChanged" || type === "renewed" || type === "heard";
}

/** The users and job ids by which the list of decisions finds the event, each followed by a line break. */
export function searchableNames(event: LiveEvent): string {
  let names = "";
  if (isAnswer(event)) for (const { user } of event.job.requests) names += `${user}\n`;
  else if (event.type === "called") for (const { user } of event.requests) names += `${user}\n`;
  else if (event.type === "stalled" || event.type === "releasedByHand") names = `${event.request.user}\n`;
  else return names;
  return event.schedulerJob === undefined ? names : `${names}${event.schedulerJob.id}\n`;
}
