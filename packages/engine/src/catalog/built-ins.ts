import { type Compare, RULE_SET, type Rule } from "../model/rule.ts";
import { CANDIDATE } from "../model/target.ts";

export const BUILT_IN_PREFIX = "baseline-";
export const CAPACITY_GUARD = "baseline-capacity-guard";
export const SATURATION_GUARD = "baseline-saturation-guard";

function guard(id: string, description: string, items: Compare[]): Rule {
  return {
    id,
    ruleSet: RULE_SET,
    description,
    when: { type: "anyOf", items },
    then: [{ kind: "KeepOff", params: { target: CANDIDATE } }],
    priority: 0,
    enabled: true,
  };
}

/** Listed beside the saved rules to show what the engine always does. They are never run. */
export const BUILT_IN_RULES: readonly Rule[] = [
  guard(CAPACITY_GUARD, "Only a healthy server with room for the whole request can serve it.", [
    { type: "compare", fact: "serverHealthy", op: "eq", value: false },
    { type: "compare", fact: "serverHasCapacity", op: "eq", value: false },
  ]),
  guard(SATURATION_GUARD, "When no server is left, the answer is NoCapacity and the job waits.", [
    { type: "compare", fact: "serverSaturationPct", op: "gte", value: 100 },
  ]),
];

export function isBuiltIn(id: string): boolean {
  return id === CAPACITY_GUARD || id === SATURATION_GUARD;
}

export function isUnchangedBuiltIn(rule: Rule): boolean {
  const essence = ({ id, when, then, priority, enabled, effectiveFrom, effectiveTo }: Rule): string =>
    JSON.stringify([id, when, then, priority, enabled, effectiveFrom, effectiveTo]);
  return BUILT_IN_RULES.some((builtIn) => essence(builtIn) === essence(rule));
}
