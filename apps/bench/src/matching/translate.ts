import {
  type Compare,
  FACTS,
  type Network,
  type NormalForm,
  normalForm,
  parseNetwork,
  parseTimeOfDay,
  type Rule,
} from "@usher/engine";
import { addressNumber } from "./peer-facts.ts";

/** How one peer spells a condition. */
export interface Dialect<Term> {
  all(terms: Term[]): Term;
  any(terms: Term[]): Term;
  not(term: Term): Term;
  test(fact: string, op: "eq" | "in" | "gt" | "gte" | "lt" | "lte" | "contains" | "regex", value: unknown): Term;
}

function translateCompare<Term>({ fact, op, value }: Compare, to: Dialect<Term>): Term {
  switch (op) {
    case "between": {
      const [start, end] = (value as string[]).map(parseTimeOfDay) as [number, number];
      return to[start < end ? "all" : "any"]([to.test(fact, "gte", start), to.test(fact, "lt", end)]);
    }
    case "inNetwork": {
      const { first, last } = parseNetwork(value as string) as Network;
      return to.all([to.test("address", "gte", addressNumber(first)), to.test("address", "lte", addressNumber(last))]);
    }
    case "containsAny":
      return to.any((value as string[]).map((name) => to.test(fact, "contains", name)));
    case "matches":
      return to.test(fact, "regex", `^${(value as string).replaceAll("*", ".*")}$`);
    case "ne":
      return to.not(to.test(fact, "eq", value));
    default:
      return to.test(fact, op, value);
  }
}

/** Peers have two truth values, so each test of a server is guarded by whether its facts are known. */
export function translate<Term>(rule: Rule, to: Dialect<Term>): Term {
  const visit = (form: NormalForm): Term => {
    if (form.kind !== "leaf") return to[form.kind](form.items.map(visit));
    const plain = translateCompare(form.compare, to);
    const term = form.negated ? to.not(plain) : plain;
    return FACTS[form.compare.fact].group === "server" ? to.all([to.test("serverKnown", "eq", true), term]) : term;
  };
  return visit(normalForm(rule.when));
}
