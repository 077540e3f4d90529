import type { LocalTime } from "../catalog/facts.ts";
import { type ListValues, NO_LISTS } from "../match/list-matcher.ts";
import { RequestFacts } from "../match/request-facts.ts";
import { RuleIndex } from "../match/rule-index.ts";
import { NO_POOL, type SeatRequest } from "../model/request.ts";
import type { Rule } from "../model/rule.ts";
import { compileRule } from "./compile-rule.ts";

/** The index alone, with no condition tested: gives every item whose rule a request might match, and few others. */
export function shortlister<Item>(
  itemsInRunningOrder: readonly Item[],
  ruleOf: (item: Item) => Rule,
  lists: ListValues = NO_LISTS,
): (request: SeatRequest, time: LocalTime) => Item[] {
  const entries = itemsInRunningOrder.map((item) => {
    const { id, priority, levels } = compileRule(ruleOf(item), lists);
    return { item, id, priority, levels, onRequest: undefined, window: undefined };
  });
  const index = new RuleIndex(entries, () => false);
  return (request, time) => index.candidates(new RequestFacts(request, NO_POOL, 0, () => time)).map(({ item }) => item);
}
