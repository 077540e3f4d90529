import { FACTS, type FactName } from "../catalog/facts.ts";

/** A condition, or a draft of one that lacks a fact. */
type Tree = { type: "compare"; fact?: FactName } | { type: "allOf" | "anyOf" | "not"; items: readonly Tree[] };

export function testsServer(condition: Tree): boolean {
  if (condition.type !== "compare") return condition.items.some(testsServer);
  return condition.fact !== undefined && FACTS[condition.fact].group === "server";
}
