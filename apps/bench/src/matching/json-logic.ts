import { conjunctsOf, type NormalForm, normalForm, type Rule } from "@usher/engine";
import { LogicEngine } from "json-logic-engine";
import { type Matcher, type PeerFacts, requestFactsFor, setServer } from "./peer-facts.ts";
import { type PeerRule, peerRules, runPeerPasses } from "./peer-passes.ts";
import { type Dialect, translate } from "./translate.ts";

export interface Compiled extends PeerRule {
  holds(facts: PeerFacts): unknown;
}

const SYMBOLS = { eq: "===", gt: ">", gte: ">=", lt: "<", lte: "<=", in: "in" };

export function jsonLogicEngine(): { engine: LogicEngine; dialect: Dialect<unknown> } {
  const patterns: RegExp[] = [];
  const engine = new LogicEngine();
  engine.addMethod("regex", ([text, index]: [string, number]) => patterns[index]?.test(text));
  const dialect: Dialect<unknown> = {
    all: (terms) => (terms.length === 1 ? terms[0] : { and: terms }),
    any: (terms) => (terms.length === 1 ? terms[0] : { or: terms }),
    not: (term) => ({ "!": term }),
    test(fact, op, value) {
      if (op === "regex") return { regex: [{ var: fact }, patterns.push(new RegExp(value as string, "i")) - 1] };
      return op === "contains" ? { in: [value, { var: fact }] } : { [SYMBOLS[op]]: [{ var: fact }, value] };
    },
  };
  return { engine, dialect };
}

export function compile(rules: readonly Rule[]): Compiled[] {
  const { engine, dialect } = jsonLogicEngine();
  return peerRules(rules).map((entry) => ({
    ...entry,
    holds: engine.build(translate(entry.rule, dialect)) as Compiled["holds"],
  }));
}

export function matcher(rules: readonly Rule[], entriesFor: (facts: PeerFacts) => Compiled[]): Matcher {
  const factsOf = requestFactsFor(rules);
  return (asked) => {
    const facts = factsOf(asked);
    const { servers } = asked.situation;
    return runPeerPasses(entriesFor(facts), servers.length, ({ holds, readsServer }, open) => {
      if (!readsServer) return holds(facts) ? open : 0;
      let passes = 0;
      for (let pass = 0; pass <= servers.length; pass++) {
        if (open & (1 << pass) && holds(setServer(facts, pass === 0 ? undefined : servers[pass - 1])))
          passes |= 1 << pass;
      }
      return passes;
    });
  };
}

/** Compiled, with each rule that reads no server evaluated once. */
export function jsonLogic(rules: readonly Rule[]): Matcher {
  const entries = compile(rules);
  return matcher(rules, () => entries);
}

function featuresOf(form: NormalForm): string[] | undefined {
  if (form.kind === "leaf") {
    const { fact, op, value } = form.compare;
    return fact === "feature" && !form.negated && (op === "eq" || op === "in")
      ? ([value].flat() as string[])
      : undefined;
  }
  const named = form.items.map(featuresOf);
  return form.kind === "any" && named.every(Boolean) ? (named.flat() as string[]) : undefined;
}

/** The same, behind a list of rules for each feature. */
export function indexedJsonLogic(rules: readonly Rule[]): Matcher {
  const entries = compile(rules);
  const required = entries.map(({ rule }) => conjunctsOf(normalForm(rule.when)).map(featuresOf).find(Boolean));
  const listFor = (feature: string): Compiled[] =>
    entries.filter(({ rank }) => required[rank]?.includes(feature) ?? true);
  const byFeature = new Map(
    [...new Set(required.flatMap((names) => names ?? []))].map((feature) => [feature, listFor(feature)]),
  );
  const unnamed = listFor("");
  return matcher(rules, ({ feature }) => byFeature.get(feature as string) ?? unnamed);
}
