import type { ListValues } from "../match/list-matcher.ts";
import { RuleIndex } from "../match/rule-index.ts";
import type { SeatRequest } from "../model/request.ts";
import type { Rule } from "../model/rule.ts";
import { compileRule } from "./compile-rule.ts";

/** Gives the items whose rules a request could match, at some time and with some counts. */
export function shortlister<Item>(
  itemsInRunningOrder: readonly Item[],
  ruleOf: (item: Item) => Rule,
  lists: ListValues,
): (request: SeatRequest) => Item[] {
  const items = new Map(itemsInRunningOrder.map((item) => [compileRule(ruleOf(item), lists), item]));
  const index = new RuleIndex([...items.keys()]);
  return (request) => index.possibleFor(request).map((rule) => items.get(rule) as Item);
}
