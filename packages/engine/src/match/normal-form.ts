import { FIXED_FACTS } from "../catalog/facts.ts";
import { type Compare, type Condition, isListReference } from "../model/rule.ts";
import { type ListValues, NO_LISTS } from "./list-matcher.ts";

/**
 * A condition with every `not` pushed down to its comparisons. A comparison of an unknown fact holds neither
 * plain nor negated, so two-valued `all` and `any` give exactly the three-valued "is true".
 */
export type NormalForm = NormalLeaf | NormalGroup;

export interface NormalLeaf {
  kind: "leaf";
  /** Never `ne`: that is a negated `eq`. */
  compare: Compare;
  negated: boolean;
  /** The values of the named list that it refers to, if it does. */
  members?: readonly string[];
}

export interface NormalGroup {
  kind: "all" | "any";
  items: NormalForm[];
}

const NO_MEMBERS: readonly string[] = [];

/** Validation refuses a list that does not exist. In a draft, it counts as empty. */
export function normalForm(condition: Condition, lists: ListValues = NO_LISTS, negated = false): NormalForm {
  if (condition.type === "compare") {
    if (isListReference(condition.value))
      return { kind: "leaf", compare: condition, negated, members: lists.get(condition.value.list) ?? NO_MEMBERS };
    return condition.op === "ne"
      ? { kind: "leaf", compare: { ...condition, op: "eq" }, negated: !negated }
      : { kind: "leaf", compare: condition, negated };
  }
  const kind = (condition.type === "anyOf") === negated ? "all" : "any";
  const negateItems = negated !== (condition.type === "not");
  const items = condition.items.map((item) => normalForm(item, lists, negateItems));
  return joinForms(kind, items);
}

export function joinForms(kind: NormalGroup["kind"], members: NormalForm[]): NormalForm {
  const items = members.flatMap((member) => (member.kind === kind ? member.items : member));
  return items.length === 1 ? (items[0] as NormalForm) : { kind, items };
}

export function conjunctsOf(form: NormalForm): NormalForm[] {
  return form.kind === "all" ? form.items : [form];
}

export function leavesIn(form: NormalForm): NormalLeaf[] {
  return form.kind === "leaf" ? [form] : form.items.flatMap(leavesIn);
}

/** Whether it tests only what stays as it is while a request waits or holds seats. */
export function isFixed(form: NormalForm): boolean {
  return form.kind === "leaf" ? FIXED_FACTS.includes(form.compare.fact) : form.items.every(isFixed);
}

/** Holds exactly where `form` is not false while only the `known` facts are known. */
export function relaxed(form: NormalForm, known: (leaf: NormalLeaf) => boolean = isFixed): NormalForm {
  const always: NormalForm = { kind: "all", items: [] };
  if (form.kind === "leaf") return known(form) ? form : always;
  const items = form.items.map((item) => relaxed(item, known));
  const isSettled = form.kind === "any" && items.some((item) => item.kind === "all" && item.items.length === 0);
  return isSettled ? always : joinForms(form.kind, items);
}
