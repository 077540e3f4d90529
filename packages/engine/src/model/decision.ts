export interface Throttle {
  maxPerSecond: number;
  maxHoldSeconds: number;
  ruleId: string;
}

export type Distribution = "Cascade" | "WeightedRoundRobin" | "RoundRobin";

/** `CascadeOverflow`: no listed server was below its threshold, so the least used one was taken. */
export type ChoiceMethod = Distribution | "CascadeOverflow" | "LeastUsed";

/** `unhealthy`: no server is up. `reserved`: the free seats are held for others. */
export type NoCapacityCause = "full" | "unhealthy" | "reserved" | "keptOff" | "sentTo";

interface Judged {
  /** The rules that matched in the step that gave the answer, in running order. */
  matchedRuleIds: readonly string[];
  /** The rule, or for the cause `reserved` the reservation, that did most to settle the answer. */
  decidedBy?: string;
}

export interface Admitted extends Judged {
  outcome: "Admitted";
  /** `host:port`, as the inventory spells it. */
  server: string;
  serverIndex: number;
  method: ChoiceMethod;
  reservationId?: string;
  throttle?: Throttle;
}

export interface PolicyDenied extends Judged {
  outcome: "PolicyDenied";
  ruleId: string;
  reason?: string;
}

export interface NoCapacity extends Judged {
  outcome: "NoCapacity";
  cause: NoCapacityCause;
}

export interface UnknownPool extends Judged {
  outcome: "UnknownPool";
}

export type Refusal = PolicyDenied | NoCapacity | UnknownPool;
export type Decision = Admitted | Refusal;

export const UNKNOWN_POOL: UnknownPool = { outcome: "UnknownPool", matchedRuleIds: [] };
