import type { Answered, Called, JobEvent, PoolName, SeatRequest } from "@usher/engine";
import type { SchedulerJob } from "../../history/activity.ts";
import type { JobNames } from "./caller.ts";
import type { Observation, OutsideCheckout, Stray } from "./observation.ts";

// The journal holds the engine's events and the server's own. It serves recovery alone.

type OfEngine<Type extends JobEvent["type"]> = Extract<JobEvent, { type: Type }>;

/** A job's id, and the place of one of its requests. */
interface OfRequest {
  id: string;
  index: number;
}

interface Priced {
  /** What a seat-hour costs on the server of each verdict, followed by its price in each pool that the verdict draws on. */
  prices?: number[];
}

export interface LiveAnswer extends Answered, JobNames, Priced {
  /** By request, for those that it admits or queues. Left out where there is one, with the job's own id. */
  admissionIds?: string[];
}

export interface LiveCall extends Called, Priced {}

export interface Started extends OfEngine<"started"> {
  hosts?: string[];
  leaseMs?: number;
}

export const END_CAUSES = ["caller", "replaced", "expired", "vanished", "manual", "silent", "revoked"] as const;
export type EndCause = (typeof END_CAUSES)[number];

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
  /** Whether every seat was in use, by jobs or not. Idle reservations are no use. */
  isFull?: boolean;
}

/** How the checkouts of the poll just recorded differ from those before it. */
export interface CheckoutsChanged extends OfServer {
  type: "checkoutsChanged";
  began?: OutsideCheckout[];
  /** One that `isReplaced` goes on as some that `began`, so the history leaves it out. */
  ended?: { id: string; until: number; isReplaced?: true }[];
  /** Those whose groups were not known when they began. */
  regrouped?: { id: string; groups: string[] }[];
  /** Those that have turned out to be on a compute node. */
  strayed?: { id: string; stray: Stray }[];
  /** By admission. */
  checkedOut?: { id: string; seats: number }[];
}

/** Every change of live state. Applying the same events in the same order gives every instance the same state. */
export type LiveEvent =
  | LiveAnswer
  | LiveCall
  | OfEngine<"slotBooked" | "slotFreed" | "amended" | "released" | "requeued" | "left">
  | Started
  | Stalled
  | ReleasedByHand
  | Polled
  | CheckoutsChanged
  /** Its caller asked again: while it waited, or to learn that it has its seats. */
  | { type: "heard" | "claimed"; id: string }
  | (OfRequest & { type: "renewed"; leaseMs?: number });

export function isAnswer(event: LiveEvent): event is LiveAnswer {
  return event.type === "admitted" || event.type === "queued" || event.type === "refused";
}
