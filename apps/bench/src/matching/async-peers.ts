import { ZenEngine } from "@gorules/zen-engine";
import type { Rule } from "@usher/engine";
import { Engine, type TopLevelCondition } from "json-rules-engine";
import { type Case, type PeerFacts, requestFactsFor, setServer } from "./peer-facts.ts";
import { type PeerRule, peerRules, runPeerPasses } from "./peer-passes.ts";
import { type Dialect, translate } from "./translate.ts";

export type AsyncMatcher = (asked: Case) => Promise<string[]>;

/** Loads some rules into an engine that gives the ranks of all that hold. */
type Load = (entries: PeerRule[]) => (facts: PeerFacts) => Promise<number[]>;

/** These engines run a whole set at a time: once for the request's rules, and once a pass for the servers'. */
function matcher(rules: readonly Rule[], load: Load): AsyncMatcher {
  const entries = peerRules(rules);
  const factsOf = requestFactsFor(rules);
  const onRequest = load(entries.filter(({ readsServer }) => !readsServer));
  const onServer = load(entries.filter(({ readsServer }) => readsServer));
  return async (asked) => {
    const facts = factsOf(asked);
    const { servers } = asked.situation;
    const passes = new Map((await onRequest(facts)).map((rank) => [rank, -1]));
    for (const [pass, server] of [undefined, ...servers].entries()) {
      for (const rank of await onServer(setServer(facts, server)))
        passes.set(rank, (passes.get(rank) ?? 0) | (1 << pass));
    }
    return runPeerPasses(entries, servers.length, ({ rank }, open) => (passes.get(rank) ?? 0) & open);
  };
}

const OPERATORS = {
  eq: "equal",
  gt: "greaterThan",
  gte: "greaterThanInclusive",
  lt: "lessThan",
  lte: "lessThanInclusive",
  in: "in",
  contains: "contains",
  regex: "regex",
};

const rulesEngineDialect: Dialect<unknown> = {
  all: (all) => ({ all }),
  any: (any) => ({ any }),
  not: (not) => ({ not }),
  test: (fact, op, value) => ({ fact, operator: OPERATORS[op], value }),
};

export function jsonRulesEngine(rules: readonly Rule[]): AsyncMatcher {
  return matcher(rules, (entries) => {
    const engine = new Engine();
    engine.addOperator<string, string>("regex", (text, pattern) => new RegExp(pattern, "i").test(text));
    for (const { rule, rank } of entries) {
      engine.addRule({
        conditions: { all: [translate(rule, rulesEngineDialect)] } as TopLevelCondition,
        event: { type: String(rank) },
      });
    }
    return async (facts) => (await engine.run(facts)).events.map(({ type }) => Number(type));
  });
}

const SYMBOLS = { eq: "==", gt: ">", gte: ">=", lt: "<", lte: "<=", in: "in" };

const zenDialect: Dialect<string> = {
  all: (terms) => `(${terms.join(" and ")})`,
  any: (terms) => `(${terms.join(" or ")})`,
  not: (term) => `not (${term})`,
  test(fact, op, value) {
    if (op === "regex") return `matches(${fact}, "(?i)${value}")`;
    return op === "contains"
      ? `${JSON.stringify(value)} in ${fact}`
      : `${fact} ${SYMBOLS[op]} ${JSON.stringify(value)}`;
  },
};

/** One decision table that collects every row that holds. */
export function zenEngine(rules: readonly Rule[]): AsyncMatcher {
  return matcher(rules, (entries) => {
    const content = {
      hitPolicy: "collect",
      inputs: [{ id: "when", name: "when" }],
      outputs: [{ id: "rank", name: "rank", field: "rank" }],
      rules: entries.map(({ rule, rank }) => ({ _id: rule.id, when: translate(rule, zenDialect), rank: String(rank) })),
    };
    const decision = new ZenEngine().createDecision({
      nodes: [
        { id: "in", name: "in", type: "inputNode" },
        { id: "table", name: "table", type: "decisionTableNode", content },
        { id: "out", name: "out", type: "outputNode" },
      ],
      edges: [
        { id: "a", sourceId: "in", targetId: "table" },
        { id: "b", sourceId: "table", targetId: "out" },
      ],
    });
    return async (facts) => {
      const { result } = await decision.evaluate(facts);
      return Array.isArray(result) ? result.map(({ rank }) => rank) : [];
    };
  });
}
