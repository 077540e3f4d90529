import type { Action, Compare, Condition, PoolInput, RuleInput } from "@usher/engine";

export function when(fact: Compare["fact"], op: Compare["op"], value: Compare["value"]): Compare {
  return { type: "compare", fact, op, value };
}

export function rule(id: string, items: Condition[], action: Action, fields: Partial<RuleInput> = {}): RuleInput {
  return { id, when: { type: "allOf", items }, then: [action], ...fields } as RuleInput;
}

/** A pool of the vendor MLM on lic01, lic02 and so on, with these numbers of seats. */
export function pool(feature: string, ...totals: number[]): PoolInput {
  return {
    vendor: "MLM",
    feature,
    servers: totals.map((total, at) => ({ host: `lic0${at + 1}.example.com`, port: 27000, total })),
  };
}
