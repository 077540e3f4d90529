import { DISTRIBUTIONS, THROTTLE_DEFAULTS } from "../catalog/actions.ts";
import { planIndex } from "../match/index-keys.ts";
import { conjunctsOf, groupOf, type NormalForm, normalForm } from "../match/normal-form.ts";
import type { Indexable } from "../match/rule-index.ts";
import { readsServer, Test } from "../match/test.ts";
import type { Distribution, Throttle } from "../model/decision.ts";
import type { Action, ActionOf, Rule } from "../model/rule.ts";
import { effectiveWindow } from "../model/schedule.ts";

/** One server of a cascade or of a weighted list; its target is in lower case. */
export interface Step {
  target: string;
  maxUsagePct: number | undefined;
  maxSeats: number | undefined;
  weight: number;
}

export interface CompiledDistribution {
  kind: Distribution;
  /** Smaller is stronger. */
  strength: number;
  steps: Step[];
  ruleId: string;
}

/** Targets are in lower case. Of the rule's denials, throttles and distributions, only the one that would win is kept. */
export interface CompiledRule extends Indexable {
  id: string;
  priority: number;
  /** The part of the condition that reads a server. */
  onServer: Test | undefined;
  deny: { reason?: string } | undefined;
  sendTo: string[];
  keepOff: string[];
  prefer: string[];
  throttle: Throttle | undefined;
  distribution: CompiledDistribution | undefined;
}

export function stricter(held: Throttle | undefined, other: Throttle | undefined): Throttle | undefined {
  if (held === undefined || other === undefined) return held ?? other;
  return (other.maxPerSecond - held.maxPerSecond || other.maxHoldSeconds - held.maxHoldSeconds) < 0 ? other : held;
}

function stepsOf(action: Action): Step[] {
  if (!("servers" in action.params)) return [];
  return action.params.servers.map((entry) => {
    const step: Partial<Step> & { target: string } = typeof entry === "string" ? { target: entry } : entry;
    const { target, maxUsagePct, maxSeats, weight = 1 } = step;
    return { target: target.toLowerCase(), maxUsagePct, maxSeats, weight };
  });
}

function distributionOf(rule: Rule): CompiledDistribution | undefined {
  for (const [strength, kind] of DISTRIBUTIONS.entries()) {
    const action = rule.then.find((other) => other.kind === kind);
    if (action !== undefined) return { kind, strength, steps: stepsOf(action), ruleId: rule.id };
  }
  return undefined;
}

function testOf(conjuncts: NormalForm[]): Test | undefined {
  return conjuncts.length === 0 ? undefined : new Test(groupOf("all", conjuncts));
}

function compile(rule: Rule): CompiledRule {
  const actionsOf = <Kind extends Action["kind"]>(kind: Kind): ActionOf<Kind>[] =>
    rule.then.filter((action): action is ActionOf<Kind> => action.kind === kind);
  const targetsOf = (kind: "SendTo" | "KeepOff" | "Prefer"): string[] =>
    actionsOf(kind).map(({ params }) => params.target.toLowerCase());
  const throttles = actionsOf("Throttle").map(({ params }) => ({
    maxPerSecond: params.maxPerSecond ?? THROTTLE_DEFAULTS.maxPerSecond,
    maxHoldSeconds: params.maxHoldSeconds ?? THROTTLE_DEFAULTS.maxHoldSeconds,
    ruleId: rule.id,
  }));
  const { levels, untested } = planIndex(conjunctsOf(normalForm(rule.when)));
  return {
    id: rule.id,
    priority: rule.priority,
    window: (rule.effectiveFrom ?? rule.effectiveTo) ? effectiveWindow(rule) : undefined,
    levels,
    onRequest: testOf(untested.filter((conjunct) => !readsServer(conjunct))),
    onServer: testOf(untested.filter(readsServer)),
    deny: actionsOf("Deny")[0]?.params,
    sendTo: targetsOf("SendTo"),
    keepOff: targetsOf("KeepOff"),
    prefer: targetsOf("Prefer"),
    throttle: throttles.reduce<Throttle | undefined>(stricter, undefined),
    distribution: distributionOf(rule),
  };
}

const compiled = new WeakMap<Rule, CompiledRule>();

/** Cached, so that changing one rule of thousands compiles one. */
export function compileRule(rule: Rule): CompiledRule {
  const result = compiled.get(rule) ?? compile(rule);
  compiled.set(rule, result);
  return result;
}
