import type { CompiledLimit, CompiledRule } from "../../decide/compile-rule.ts";
import type { Policy } from "../../decide/policy.ts";
import { RequestFacts } from "../../match/request-facts.ts";
import type { SeatRequest } from "../../model/request.ts";
import { type Dependencies, dependenciesOf } from "./dependencies.ts";

/** All that decides whether a request can be admitted, apart from its pool, its seats, its wait and whose it is. */
export interface Profile {
  /** The same for two requests with equal profiles. Empty where no rule or reservation could hold it back. */
  key: string;
  /** The rules that could refuse it, or take a server from it. */
  rules: readonly CompiledRule[];
  /** What those rules and the pool's reservations read. */
  dependencies: readonly Dependencies[];
  /** One for each scope in which its seats count. */
  limits: readonly CompiledLimit[];
  hasReservations: boolean;
  /** It could match one of those reservations. */
  mayBeReserved: boolean;
}

const NO_RULES: Profile = {
  key: "",
  rules: [],
  dependencies: [],
  limits: [],
  hasReservations: false,
  mayBeReserved: false,
};

/** Whether the rule can refuse a request or take a server from it, and not just rank servers or pace a start. */
export function canHoldBack({ deny, wait, limits, sendTo, keepOff }: CompiledRule): boolean {
  return deny !== undefined || wait !== undefined || limits.length + sendTo.length + keepOff.length > 0;
}

export function profileOf(policy: Policy, request: SeatRequest): Profile {
  const possible = policy.rulesFor(request);
  const reservations = policy.reservationsByPool.get(request);
  if (reservations === undefined && !possible.some(canHoldBack)) return NO_RULES;

  const rules = possible.filter(canHoldBack);
  const dependencies = (reservations ? [...rules, ...reservations] : rules).map(dependenciesOf);
  const facts = RequestFacts.fixed(request);
  const limits: CompiledLimit[] = [];
  let key = "";
  for (const { id, counts } of rules) {
    key += ` ${id}`;
    for (const limit of counts) limits.push(limit);
  }
  key += ":";
  for (const { requestTests } of dependencies) for (const test of requestTests) key += test.holds(facts) ? "+" : "-";
  const reserved = reservations?.map(({ couldMatch }) => couldMatch.holds(facts));
  if (reserved !== undefined) key += reserved.join();
  const mayBeReserved = reserved?.includes(true) ?? false;
  return { key, rules, dependencies, limits, hasReservations: reservations !== undefined, mayBeReserved };
}
