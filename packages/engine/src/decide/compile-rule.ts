import { DISTRIBUTIONS, LIMIT_DEFAULTS, THROTTLE_DEFAULTS } from "../catalog/actions.ts";
import { type FactName, SPENDING_FACTS } from "../catalog/facts.ts";
import { planIndex } from "../match/index-keys.ts";
import type { ListValues } from "../match/list-matcher.ts";
import {
  conjunctsOf,
  isFixed,
  joinForms,
  leavesIn,
  type NormalForm,
  normalForm,
  relaxed,
} from "../match/normal-form.ts";
import { Predicate, readsServer } from "../match/predicate.ts";
import type { Indexable } from "../match/rule-index.ts";
import type { Distribution, Throttle } from "../model/decision.ts";
import { whyNotForDesktops } from "../model/desktops.ts";
import { type Action, type ActionOf, isListReference, type LimitScope, type Rule } from "../model/rule.ts";
import { type EffectiveWindow, effectiveWindow } from "../model/schedule.ts";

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

export interface CompiledLimit {
  ruleId: string;
  /** Where its seats are counted. A rule's limits of one `per` count the same seats, and share it. */
  scope: string;
  per: LimitScope;
  seats: number | undefined;
  pct: number | undefined;
  borrow: boolean;
}

/** Targets are in lower case. Of the rule's denials, waits, throttles and distributions, only the one that would win is kept. */
export interface CompiledRule extends Indexable {
  id: string;
  priority: number;
  form: NormalForm;
  window: EffectiveWindow | undefined;
  /** The part of the condition that reads the clock or a count, and no server. */
  onChanging: Predicate | undefined;
  /** The part that reads a server. */
  onServer: Predicate | undefined;
  spendingFacts: FactName[];
  /** It is meant for desktops, and an options file can say it. */
  bindsDesktops: boolean;
  deny: { reason?: string } | undefined;
  wait: { reason?: string } | undefined;
  limits: readonly CompiledLimit[];
  /** One of those for each scope. */
  counts: readonly CompiledLimit[];
  sendTo: readonly string[];
  keepOff: readonly string[];
  prefer: readonly string[];
  throttle: Throttle | undefined;
  distribution: CompiledDistribution | undefined;
}

/** Shared, so that a decision reads no memory for the actions that a rule lacks. */
const NONE: readonly never[] = [];

export function stricter(held: Throttle | undefined, other: Throttle | undefined): Throttle | undefined {
  if (held === undefined || other === undefined) return held ?? other;
  return (other.maxPerSecond - held.maxPerSecond || other.maxHoldSeconds - held.maxHoldSeconds) < 0 ? other : held;
}

function compileSteps(action: ActionOf<Distribution>): Step[] {
  if (!("servers" in action.params)) return [];
  return action.params.servers.map((entry) => {
    const step: Partial<Step> & { target: string } = typeof entry === "string" ? { target: entry } : entry;
    const { target, maxUsagePct, maxSeats, weight = 1 } = step;
    return { target: target.toLowerCase(), maxUsagePct, maxSeats, weight };
  });
}

function allHold(conjuncts: NormalForm[]): Predicate | undefined {
  return conjuncts.length === 0 ? undefined : new Predicate(joinForms("all", conjuncts));
}

/** Returns the rule, so that an action with no case here is a type error. */
function addAction(rule: CompiledRule, action: Action): CompiledRule {
  const ruleId = rule.id;
  switch (action.kind) {
    case "Cascade":
    case "WeightedRoundRobin":
    case "RoundRobin": {
      const strength = DISTRIBUTIONS.indexOf(action.kind);
      if (strength < (rule.distribution?.strength ?? Infinity))
        rule.distribution = { kind: action.kind, strength, steps: compileSteps(action), ruleId };
      return rule;
    }
    case "Prefer":
      rule.prefer = [...rule.prefer, action.params.target.toLowerCase()];
      return rule;
    case "SendTo":
      rule.sendTo = [...rule.sendTo, action.params.target.toLowerCase()];
      return rule;
    case "KeepOff":
      rule.keepOff = [...rule.keepOff, action.params.target.toLowerCase()];
      return rule;
    case "Deny":
      rule.deny ??= action.params;
      return rule;
    case "Wait":
      rule.wait ??= action.params;
      return rule;
    case "Limit": {
      const { seats, pct, per = LIMIT_DEFAULTS.per, borrow = LIMIT_DEFAULTS.borrow } = action.params;
      const limit = { ruleId, scope: `${ruleId}/${per}`, per, seats, pct, borrow };
      rule.limits = [...rule.limits, limit];
      if (!rule.counts.some((other) => other.per === per)) rule.counts = [...rule.counts, limit];
      return rule;
    }
    case "Throttle": {
      const { maxPerSecond = THROTTLE_DEFAULTS.maxPerSecond, maxHoldSeconds = THROTTLE_DEFAULTS.maxHoldSeconds } =
        action.params;
      rule.throttle = stricter(rule.throttle, { maxPerSecond, maxHoldSeconds, ruleId });
      return rule;
    }
  }
}

function compile(rule: Rule, lists: ListValues): CompiledRule {
  const form = normalForm(rule.when, lists);
  const { levels, untested } = planIndex(conjunctsOf(relaxed(form)));
  const changing = conjunctsOf(form).filter((conjunct) => !isFixed(conjunct));
  return rule.then.reduce(addAction, {
    id: rule.id,
    priority: rule.priority,
    window: (rule.effectiveFrom ?? rule.effectiveTo) ? effectiveWindow(rule) : undefined,
    form,
    levels,
    onFixed: allHold(untested),
    onChanging: allHold(changing.filter((conjunct) => !readsServer(conjunct))),
    onServer: allHold(changing.filter(readsServer)),
    spendingFacts: SPENDING_FACTS.filter((name) =>
      changing.flatMap(leavesIn).some(({ compare }) => compare.fact === name),
    ),
    bindsDesktops: rule.desktops === true && whyNotForDesktops(rule, lists) === undefined,
    deny: undefined,
    wait: undefined,
    limits: NONE,
    counts: NONE,
    sendTo: NONE,
    keepOff: NONE,
    prefer: NONE,
    throttle: undefined,
    distribution: undefined,
  });
}

const cache = new WeakMap<Rule, { compiled: CompiledRule; listsRead: [string, readonly string[] | undefined][] }>();

/** Cached, so that changing one rule of thousands compiles one, and changing a list compiles those that use it. */
export function compileRule(rule: Rule, lists: ListValues): CompiledRule {
  const known = cache.get(rule);
  if (known?.listsRead.every(([id, values]) => lists.get(id) === values)) return known.compiled;
  const compiled = compile(rule, lists);
  const ids = leavesIn(compiled.form).flatMap(({ compare: { value } }) => (isListReference(value) ? value.list : []));
  cache.set(rule, { compiled, listsRead: ids.map((id) => [id, lists.get(id)]) });
  return compiled;
}
