import type { Rule } from "@usher/engine";
import { type Compiled, compile, jsonLogicEngine, matcher } from "./json-logic.ts";
import type { Matcher, PeerFacts } from "./peer-facts.ts";
import { type Dialect, translate } from "./translate.ts";

const RULES_IN_BATCH = 64;
const SERVER_GUARD = Symbol("server guard");

/**
 * json-logic-engine with one compiled function for each 64 rules, which spares it most of its calls. A batch takes
 * every test of a server as true, so only the rules that could match are then evaluated for each server.
 */
export function batchedJsonLogic(rules: readonly Rule[]): Matcher {
  const { engine, dialect } = jsonLogicEngine();
  const withoutServers: Dialect<unknown> = {
    ...dialect,
    all: (terms) => terms[0] === SERVER_GUARD || dialect.all(terms),
    test: (fact, op, value) => (fact === "serverKnown" ? SERVER_GUARD : dialect.test(fact, op, value)),
  };
  const entries = compile(rules).map((entry) => (entry.readsServer ? entry : { ...entry, holds: () => true }));
  const batches = Array.from({ length: Math.ceil(entries.length / RULES_IN_BATCH) }, (_, batch) => {
    const members = entries.slice(batch * RULES_IN_BATCH, (batch + 1) * RULES_IN_BATCH);
    const evaluate = engine.build(members.map(({ rule }) => translate(rule, withoutServers)));
    return { members, evaluate: evaluate as (facts: PeerFacts) => unknown[] };
  });
  return matcher(rules, (facts) => {
    const candidates: Compiled[] = [];
    for (const { members, evaluate } of batches) {
      const results = evaluate(facts);
      for (let at = 0; at < results.length; at++) if (results[at]) candidates.push(members[at] as Compiled);
    }
    return candidates;
  });
}
