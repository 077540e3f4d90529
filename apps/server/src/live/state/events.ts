import type { Answered, Called, JobEvent, PoolName, SeatRequest } from "@usher/engine";
import type { Holding, JobNames, SchedulerJob, Use } from "./live-job.ts";
import type { Observation } from "./observation.ts";

// The journal holds the engine's events, with what reports need to read each one alone, and the server's own.

type OfEngine<Type extends JobEvent["type"]> = Extract<JobEvent, { type: Type }>;

/** A job's id, and the place of one of its requests. */
interface OfRequest {
  id: string;
  index: number;
}

export interface LiveAnswer extends Answered, JobNames {
  /** By request, for those that it admits or queues. Left out where there is one, with the job's own id. */
  admissionIds?: string[];
}

export interface LiveCall extends Called {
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

export type EndCause = "caller" | "replaced" | "expired" | "vanished" | "manual" | "silent";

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

export interface Polled {
  type: "polled";
  pool: PoolName;
  /** `host:port` in lower case. */
  server: string;
  /** Absent to go back to the inventory's figures. */
  observation?: Observation;
  /** For each started admission on the server, the seats that it has checked out. */
  checkedOut: Record<string, number>;
}

/** Every change of live state. Applying the same events in the same order gives every instance the same state. */
export type LiveEvent =
  | LiveAnswer
  | LiveCall
  | OfEngine<"slotBooked" | "slotFreed">
  | Started
  | Released
  | (OfEngine<"requeued"> & { uses: Use[] })
  | (OfEngine<"left"> & { requests: readonly SeatRequest[] })
  | Stalled
  | ReleasedByHand
  | Polled
  /** A waiting job's caller gave it another priority or time limit. */
  | { type: "amended"; id: string; priority: number; timeLimitMs?: number }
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
  return type === "polled" || type === "renewed" || type === "heard";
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
