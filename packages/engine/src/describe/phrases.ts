import type { FactName } from "../catalog/facts.ts";
import type { Operator } from "../catalog/operators.ts";
import type { LimitScope } from "../model/rule.ts";

/** One server of a cascade; `limit` is worded already, and absent for "until full". */
export interface CascadePhrase {
  server: string;
  limit?: string;
}

/** `contains` is `containsAny` of one name. */
export type Verb = Exclude<Operator, "ne"> | "contains";

/** How a language words rules. Each builds whole clauses, so that it can use its own word order. */
export interface Phrases {
  quote(text: string): string;
  blank: string;
  list(values: string[], omitted: number): string;
  /** `value` is one text, or the two ends of `between`. `op` is never `ne`, and a negated order is turned round. */
  compare(fact: FactName, op: Verb, value: string[], negated: boolean): string;
  inList(fact: FactName, op: Operator, list: string, negated: boolean): string;
  flag(fact: FactName, holds: boolean): string;
  join(kind: "all" | "any", clauses: string[]): string;
  nested(clause: string): string;
  moreConditions(count: number): string;
  seats(count: string): string;
  cascade(steps: CascadePhrase[]): string;
  roundRobin: string;
  weighted(weights: { server: string; weight: string }[]): string;
  prefer(server: string): string;
  sendTo(server: string): string;
  keepOff(server: string): string;
  deny(reason: string | undefined): string;
  throttle(maxPerSecond: string, maxHoldSeconds: string): string;
  wait(reason: string | undefined): string;
  shareOfPool(pct: string): string;
  /** `amount` comes from `seats` or `shareOfPool`. */
  limit(amount: string, per: LimitScope, borrow: boolean): string;
  rule(when: string | undefined, actions: string[]): string;
  reservation(seats: string, pool: string, when: string | undefined, during: string | undefined): string;
}

/** Stands for what a draft does not say yet. */
export const MISSING = "…";
