import {
  type Action,
  type Compare,
  type Condition,
  compilePolicy,
  matchingRuleIds,
  NO_POOL,
  type Policy,
  type Rule,
  type SeatRequest,
  type Situation,
} from "@usher/engine";

const ALWAYS: Condition = { type: "compare", fact: "seatsRequested", op: "gte", value: 1 };
const NEVER: Condition = { type: "not", items: [ALWAYS] };
/** So that no rule hides those after it. */
export const NO_EFFECT: Action[] = [{ kind: "RoundRobin", params: {} }];

export const ANYONE = { user: "", clientHost: "", seats: 1, groups: [], queue: "", project: "" };
export const IDLE = { total: 1, consumed: 0, reserved: 0, healthy: true };

/** For rules that read no server. A pool without any would run no pass in which to match. */
export const ANY_POOL: Situation = {
  ...NO_POOL,
  servers: [{ id: "", host: "", port: 0, total: 0, consumed: 0, reserved: 0, healthy: true }],
};

type IsKnown = (compare: Compare) => boolean;

/** Settles each comparison that is not known: for the whole condition, or against it. */
export function assume(condition: Condition, isKnown: IsKnown, inFavour: boolean): Condition {
  if (condition.type === "compare") return isKnown(condition) ? condition : inFavour ? ALWAYS : NEVER;
  const items = condition.items.map((item) => assume(item, isKnown, inFavour !== (condition.type === "not")));
  return { ...condition, items };
}

/** Other rules, with the policy's lists and time zone. */
export function withRules({ lists, timeZone }: Policy, rules: readonly Rule[]): Policy {
  return compilePolicy({
    rules,
    timeZone,
    lists: Array.from(lists, ([id, values]) => ({ id, values: values as string[] })),
  });
}

/** Makes a finder of the rules, among those that `isWanted` picks, that a request may match when only some facts are known. */
export function possibleMatches(
  isWanted: (rule: Rule) => boolean,
  isKnown: IsKnown,
): (policy: Policy, request: SeatRequest, now: number, situation?: Situation) => readonly string[] {
  const loosened = new WeakMap<Rule, Rule[]>();
  const policies = new WeakMap<Policy, Policy>();

  function loosen(rule: Rule): Rule[] {
    const kept =
      loosened.get(rule) ??
      (isWanted(rule) ? [{ ...rule, when: assume(rule.when, isKnown, true), then: NO_EFFECT }] : []);
    loosened.set(rule, kept);
    return kept;
  }

  return (policy, request, now, situation = ANY_POOL) => {
    const loose = policies.get(policy) ?? withRules(policy, policy.rules.flatMap(loosen));
    policies.set(policy, loose);
    return matchingRuleIds(loose, request, situation, now);
  };
}
