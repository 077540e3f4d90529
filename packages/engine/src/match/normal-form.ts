import type { Compare, Condition } from "../model/rule.ts";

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
}

export interface NormalGroup {
  kind: "all" | "any";
  items: NormalForm[];
}

export function normalForm(condition: Condition, negated = false): NormalForm {
  if (condition.type === "compare") {
    return condition.op === "ne"
      ? { kind: "leaf", compare: { ...condition, op: "eq" }, negated: !negated }
      : { kind: "leaf", compare: condition, negated };
  }
  const kind = (condition.type === "anyOf") === negated ? "all" : "any";
  const negateItems = negated !== (condition.type === "not");
  const items = condition.items.map((item) => normalForm(item, negateItems));
  return groupOf(kind, items);
}

export function groupOf(kind: NormalGroup["kind"], members: NormalForm[]): NormalForm {
  const items = members.flatMap((member) => (member.kind === kind ? member.items : member));
  return items.length === 1 ? (items[0] as NormalForm) : { kind, items };
}

export function conjunctsOf(form: NormalForm): NormalForm[] {
  return form.kind === "all" ? form.items : [form];
}
