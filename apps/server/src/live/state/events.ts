import type {
  Admitted,
  NoCapacity,
  PackedSituation,
  PolicyDenied,
  PoolName,
  SeatRequest,
  UnknownPool,
} from "@usher/engine";
import type { Job } from "./admission.ts";
import type { Observation } from "./observation.ts";

type Brief<Decision> = Omit<Decision, "matchedRuleIds" | "serverIndex">;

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
  hosts?: string[];
  leaseMs?: number;
}

export type ReleaseCause = "caller" | "replaced" | "serverDown" | "expired" | "vanished" | "manual";

export interface Released {
  type: "released";
  id: string;
  cause: ReleaseCause;
  /** Who released it by hand. */
  by?: string;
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
  | Polled
  /** A request that would have been admitted, had the rest of its order been. */
  | { type: "withdrawn"; pool: PoolName }
  | { type: "slotBooked"; id: string; slot: number }
  | { type: "slotFreed"; pool: PoolName; slot: number }
  | { type: "renewed"; id: string; leaseMs?: number };

/** The events that appear among the recent decisions. */
export function isAnswer(event: LiveEvent): event is Decided | Stalled {
  return event.type === "decided" || event.type === "stalled";
}

/** Whether the event is of no more use once a snapshot covers it. */
export function isTransient({ type }: LiveEvent): boolean {
  return type === "polled" || type === "renewed";
}
