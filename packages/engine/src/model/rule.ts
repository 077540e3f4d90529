import type { FactName } from "../catalog/facts.ts";
import type { Operator } from "../catalog/operators.ts";

export const RULE_SET = "router-admission";
export const DEFAULT_PRIORITY = 100;

/** Text values that conditions share. Never changed in place: prepared forms are cached by identity. */
export interface NamedList {
  id: string;
  description?: string;
  values: string[];
}

export interface ListReference {
  list: string;
}

export type ConditionValue = string | number | boolean | string[] | number[] | ListReference;

export function isListReference(value: unknown): value is ListReference {
  return typeof value === "object" && value !== null && "list" in value;
}

export interface Compare {
  type: "compare";
  fact: FactName;
  op: Operator;
  value: ConditionValue;
}

export const GROUP_TYPES = ["allOf", "anyOf", "not"] as const;
export type GroupType = (typeof GROUP_TYPES)[number];

export interface Group {
  type: GroupType;
  items: Condition[];
}

export type Condition = Compare | Group;

/** A bare target fills until full. An object has exactly one of the two thresholds. */
export type CascadeStep = string | { target: string; maxUsagePct?: number; maxSeats?: number };

export const LIMIT_SCOPES = ["all", "user", "project"] as const;
export type LimitScope = (typeof LIMIT_SCOPES)[number];

/** Has exactly one of `seats` and `pct`. */
export interface LimitParams {
  seats?: number;
  pct?: number;
  per?: LimitScope;
  borrow?: boolean;
}

export type Action =
  | { kind: "Cascade"; params: { servers: CascadeStep[] } }
  | { kind: "RoundRobin"; params: Record<string, never> }
  | { kind: "WeightedRoundRobin"; params: { servers: { target: string; weight: number }[] } }
  | { kind: "Prefer"; params: { target: string } }
  | { kind: "SendTo"; params: { target: string } }
  | { kind: "KeepOff"; params: { target: string } }
  | { kind: "Deny"; params: { reason?: string } }
  | { kind: "Throttle"; params: { maxPerSecond?: number; maxHoldSeconds?: number } }
  | { kind: "Wait"; params: { reason?: string } }
  | { kind: "Limit"; params: LimitParams };

export type ActionKind = Action["kind"];
export type ActionOf<Kind extends ActionKind> = Extract<Action, { kind: Kind }>;

export interface Scheduled {
  enabled: boolean;
  effectiveFrom?: string;
  effectiveTo?: string;
}

/** Never changed in place: compiled forms are cached by identity. */
export interface Rule extends Scheduled {
  id: string;
  ruleSet: typeof RULE_SET;
  description?: string;
  when: Condition;
  then: Action[];
  priority: number;
  /** It is meant for the licence server's options file too, and so for desktops. */
  desktops?: boolean;
}

export interface Reservation extends Scheduled {
  id: string;
  description?: string;
  vendor: string;
  feature: string;
  seats: number;
  when: Condition;
  during?: Condition;
  /** As for a rule. */
  desktops?: boolean;
}

export function byId(a: { id: string }, b: { id: string }): number {
  return a.id < b.id ? -1 : a.id > b.id ? 1 : 0;
}

export function byRunningOrder(a: Pick<Rule, "id" | "priority">, b: Pick<Rule, "id" | "priority">): number {
  return a.priority - b.priority || byId(a, b);
}

/** Every comparison of a condition, with its dotted path. */
export function* comparesOf(condition: Condition, path = "when"): Generator<{ compare: Compare; path: string }> {
  if (condition.type === "compare") yield { compare: condition, path };
  else for (const [index, item] of condition.items.entries()) yield* comparesOf(item, `${path}.items.${index}`);
}
