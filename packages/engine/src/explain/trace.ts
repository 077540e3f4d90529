import type { FactValue } from "../catalog/facts.ts";
import type { Exclusion } from "../decide/narrow.ts";
import type { Decision, Distribution, LimitCount } from "../model/decision.ts";
import type { SeatRequest } from "../model/request.ts";
import type { Action, Compare, GroupType, LimitScope } from "../model/rule.ts";
import type { RuleStatus } from "../model/schedule.ts";

export type Truth = "true" | "false" | "unknown";

export interface Observation {
  truth: Truth;
  /** The value that a comparison saw, where it was known. A time of day reads `HH:MM`. */
  seen?: FactValue;
}

/** One node of a condition. `truth` and `seen` are those of the pass with no server. */
export type ConditionTrace = Observation & {
  /** Dotted, such as `when.items.0`. */
  path: string;
  /** The root is 0. */
  depth: number;
  /** In the order of the trace's `servers`. Only where the node reads a server and their passes ran. */
  byServer?: Observation[];
} & (Compare | { type: GroupType });

export interface LimitTrace extends LimitCount {
  per: LimitScope;
  /** The user or project whose seats were counted. */
  name: string;
  borrow: boolean;
  exceeded: boolean;
  /** It is a percentage of a pool that has no count of its own, so `allowed` means nothing. */
  isUnbounded?: boolean;
}

export interface RuleTrace {
  id: string;
  priority: number;
  /** `unknown`: it never matched, and in no pass that reached it was it false. `inactive`: see `schedule`. */
  status: "matched" | "notMatched" | "unknown" | "notReached" | "inactive";
  schedule: RuleStatus;
  /** The servers in whose passes it matched, where those are not all. */
  matchedOn?: string[];
  /** For `notReached`: the rule that ended the pass before it. */
  stoppedBy?: string;
  endedPass: boolean;
  then: Action[];
  /** For a rule that matched: one for each of its `Limit` actions. */
  limits?: LimitTrace[];
  /** Parents before their items. */
  conditions: ConditionTrace[];
}

/**
 * `passedOver`: it could have served, and the choice fell on another.
 * `drawn`: a pool that the request's own draws on cannot serve it there.
 * `denied`, `heldBack` (by a `Wait` or `Limit`), `reserved` and `setAside`: the request was refused before any server was chosen.
 */
export type ServerFate =
  | Exclusion
  | "chosen"
  | "notPreferred"
  | "pastThreshold"
  | "passedOver"
  | "drawn"
  | "denied"
  | "heldBack"
  | "reserved"
  | "setAside";

/** Counts are those before this request. */
export interface ServerTrace {
  server: string;
  healthy: boolean;
  /** Absent where it has no count of its own. */
  total?: number;
  used: number;
  /** Absent where it has neither a count nor a limit. */
  headroom?: number;
  fate: ServerFate;
  /** The rule, built-in rule or reservation behind the fate. */
  ruleId?: string;
  /** For `drawn`: that pool's feature. */
  drawnOn?: string;
  /** Where the winning cascade would spill from this server. */
  threshold?: { maxUsagePct?: number; maxSeats?: number };
  /** Its weight in the winning weighted round-robin. */
  weight?: number;
}

export interface ReservationTrace {
  id: string;
  seats: number;
  unfilled: number;
  status: "inactive" | "matched" | "notMatched";
  /** Those of `when`, then those of `during`. */
  conditions: ConditionTrace[];
}

export interface Trace {
  /** ISO 8601. */
  at: string;
  timeZone: string;
  request: SeatRequest;
  decision: Decision;
  /** The built-in rules that stand for a `NoCapacity`. */
  builtIns: string[];
  distribution?: { kind: Distribution; ruleId: string };
  /** Several `SendTo` actions had no server in common, so all were ignored. */
  sendsCancelled: boolean;
  servers: ServerTrace[];
  /** In running order. */
  rules: RuleTrace[];
  /** The enabled ones of this pool. */
  reservations: ReservationTrace[];
  /** The same request's passes in each pool that its own draws on. */
  drawn?: Trace[];
}
