/** What can become of a request. A stored replay keeps each as its position here. */
export const OUTCOMES = ["Admitted", "NoCapacity", "PolicyDenied", "ThrottleDeferred", "UnknownPool"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Throttle {
  maxPerSecond: number;
  maxHoldSeconds: number;
  ruleId: string;
}

export type Distribution = "Cascade" | "WeightedRoundRobin" | "RoundRobin";

/** `CascadeOverflow`: no listed server was below its threshold, so the least used one was taken. */
export type ChoiceMethod = Distribution | "CascadeOverflow" | "LeastUsed";

export const NO_CAPACITY_CAUSES = [
  "full",
  /** No server could hold it, even if empty. */
  "tooLarge",
  /** A server has the seats free, beyond its contractual `limit`. */
  "serverLimit",
  /** A server that could hold it is down, and no other has room. */
  "unhealthy",
  /** The free seats are held for a reservation. */
  "reserved",
  "keptOff",
  "sentTo",
  "wait",
  "limit",
  /** Nothing but a `Limit` with `borrow` holds it back. */
  "share",
  /** The free seats are kept for an overdue job. */
  "setAside",
] as const;
export type NoCapacityCause = (typeof NO_CAPACITY_CAUSES)[number];

/** How a request stands against a `Limit`. */
export interface LimitCount {
  /** Seats counted already, without the request's. */
  held: number;
  /** The most seats that it allows. */
  allowed: number;
}

interface Judged {
  /** The rules that matched in the step that gave the answer, in running order. */
  matchedRuleIds: readonly string[];
  /** The rule, or for the cause `reserved` the reservation, that did most to settle the answer. */
  decidedBy?: string;
  /** The feature that refused, where that is one which the request's pool draws on. */
  drawnOn?: string;
}

/** What an admission takes of a pool that its own draws on. */
export interface DrawnSeats {
  feature: string;
  seats: number;
  serverIndex: number;
  reservationId?: string;
}

export interface Admitted extends Judged {
  outcome: "Admitted";
  /** `host:port`, as the inventory spells it. */
  server: string;
  serverIndex: number;
  method: ChoiceMethod;
  reservationId?: string;
  /** All its seats come out of that reservation. */
  fitsReservation?: boolean;
  throttle?: Throttle;
  drawn?: DrawnSeats[];
}

export interface PolicyDenied extends Judged {
  outcome: "PolicyDenied";
  ruleId: string;
  reason?: string;
}

export interface NoCapacity extends Judged {
  outcome: "NoCapacity";
  cause: NoCapacityCause;
  /** The `Wait` or `Limit` rule in the way. */
  ruleId?: string;
  /** What that `Wait` says. */
  reason?: string;
  limit?: LimitCount;
  /** The rule in the way tests this month's spending. */
  isBudget?: boolean;
  /** For `setAside`: the id of the overdue job. */
  forJob?: string | number;
}

export interface UnknownPool extends Judged {
  outcome: "UnknownPool";
}

export type Refusal = PolicyDenied | NoCapacity | UnknownPool;
export type Decision = Admitted | Refusal;

export const UNKNOWN_POOL: UnknownPool = { outcome: "UnknownPool", matchedRuleIds: [] };
