/** The operators of each type of fact; the first is the editor's default. */
export const OPERATORS = {
  text: ["eq", "ne", "in", "matches"],
  host: ["eq", "ne", "in", "matches", "inNetwork"],
  number: ["eq", "ne", "in", "gt", "gte", "lt", "lte"],
  boolean: ["eq", "ne"],
  time: ["between"],
  choice: ["eq", "ne", "in"],
  list: ["containsAny"],
} as const;

export type FactType = keyof typeof OPERATORS;
export type Operator = (typeof OPERATORS)[FactType][number];

export function takesList(op: Operator): boolean {
  return op === "in" || op === "containsAny";
}

/** Whether the value may be `{list: id}`. */
export function takesNamedList(type: FactType, op: Operator): boolean {
  return type !== "number" && (takesList(op) || op === "matches" || op === "inNetwork");
}
