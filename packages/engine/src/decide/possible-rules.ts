import { FIXED_FACTS } from "../catalog/facts.ts";
import { planIndex } from "../match/index-keys.ts";
import { conjunctsOf, leavesIn, type NormalLeaf, relaxed } from "../match/normal-form.ts";
import { RequestFacts } from "../match/request-facts.ts";
import { type Indexable, RuleIndex } from "../match/rule-index.ts";
import type { SeatRequest } from "../model/request.ts";
import { allHold, type CompiledRule } from "./compile-rule.ts";

interface Possible extends Indexable {
  rule: CompiledRule;
}

export function isFixed({ compare }: NormalLeaf): boolean {
  return FIXED_FACTS.includes(compare.fact);
}

const entries = new WeakMap<CompiledRule, Possible>();

function relaxedPlan({ form }: CompiledRule): Pick<Indexable, "levels" | "onRequest"> {
  const { levels, untested } = planIndex(conjunctsOf(relaxed(form, isFixed)));
  return { levels, onRequest: allHold(untested) };
}

function entryFor(rule: CompiledRule): Possible {
  let entry = entries.get(rule);
  if (entry === undefined) {
    const { levels, onRequest } = leavesIn(rule.form).every(isFixed) ? rule : relaxedPlan(rule);
    entry = { rule, id: rule.id, priority: rule.priority, levels, onRequest, window: undefined };
    entries.set(rule, entry);
  }
  return entry;
}

/** Finds, in running order, those of `rules` that a request could match at some time and with some counts. */
export function possibleRules(rules: readonly CompiledRule[]): (request: SeatRequest) => CompiledRule[] {
  let index: RuleIndex<Possible> | undefined;
  return (request) => {
    index ??= new RuleIndex(rules.map(entryFor), () => false);
    return index.candidates(RequestFacts.fixed(request)).map(({ rule }) => rule);
  };
}
