import type {
  Admitted,
  NoCapacity,
  PackedSituation,
  PolicyDenied,
  PoolName,
  SeatRequest,
  UnknownPool,
} from "@usher/engine";
import type { Holding, Job, Use } from "./admission.ts";
import type { Observation } from "./observation.ts";

type Brief<Decision> = Omit<Decision, "serverIndex">;

type RecordedDecision = Brief<Admitted> | Brief<PolicyDenied> | Brief<NoCapacity> | Brief<UnknownPool>;

export interface Decided {
  type: "decided";
  request: SeatRequest;
  job?: Job;
  decision: RecordedDecision;
  situation?: PackedSituation;
  /** Present if it was admitted. Left out: a server id that is the address, and the place in an order of one. */
  admission?: { id: string; serverId?: string; key?: string; index?: number; of?: number };
}

/** A dispatch that did not start its job. */
export interface Stalled {
  type: "stalled";
  id: string;
  request: SeatRequest;
  job?: Job;
  outcome: "ThrottleDeferred" | "NoCapacity";
  server: string;
  ruleId?: string;
  /** When the caller is told. */
  until: number;
}

export interface Started {
  type: "started";
  id: string;
  /** When the dispatch was asked for, which is earlier if it was held. */
  askedAt: number;
  /** Absent only in entries of format 6 whose admission was no longer on record. */
  holding?: Holding;
  hosts?: string[];
  leaseMs?: number;
}

export type ReleaseCause = "caller" | "replaced" | "serverDown" | "expired" | "vanished" | "manual";

export interface Released {
  type: "released";
  id: string;
  cause: ReleaseCause;
  /** Absent only in entries of format 6 whose admission was no longer on record. */
  use?: Use;
}

/** For the record only. The release itself follows. */
export interface ReleasedByHand {
  type: "releasedByHand";
  by: string;
  request: SeatRequest;
  job?: Job;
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
  matches: [id: string, seats: number][];
}

/** Every change of live state. Applying the same events in the same order gives every instance the same state. */
export type LiveEvent =
  | Decided
  | Stalled
  | Started
  | Released
  | ReleasedByHand
  | Polled
  | { type: "healthChanged"; server: string; healthy: boolean }
  /** A request that would have been admitted, had the rest of its order been. */
  | { type: "withdrawn"; pool: PoolName }
  | { type: "slotBooked"; id: string; slot: number }
  | { type: "slotFreed"; id: string }
  | { type: "renewed"; id: string; leaseMs?: number };

/** The events that appear among the recent decisions. */
export type Listed = Decided | Stalled | ReleasedByHand;

export function isListed(event: LiveEvent): event is Listed {
  return event.type === "decided" || event.type === "stalled" || event.type === "releasedByHand";
}

export function searchableNames({ request, job }: Listed): string {
  return job === undefined ? `${request.user}\n` : `${request.user}\n${job.id}\n`;
}

/** Whether the event is of no more use once a snapshot covers it. */
export function isTransient({ type }: LiveEvent): boolean {
  return type === "polled" || type === "renewed";
}
