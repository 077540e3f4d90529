import { FACTS, type FactValue } from "../catalog/facts.ts";
import type { ListValues } from "../match/list-matcher.ts";
import { formatTimeOfDay } from "../match/local-clock.ts";
import { normalForm } from "../match/normal-form.ts";
import { Predicate, serverValue } from "../match/predicate.ts";
import type { RequestFacts } from "../match/request-facts.ts";
import type { ServerState } from "../model/pool.ts";
import { type Compare, type Condition, type GroupType, isListReference } from "../model/rule.ts";
import type { ConditionTrace, Observation, Truth } from "./trace.ts";

const tests = new WeakMap<Compare, Predicate>();

function seenBy(compare: Compare, facts: RequestFacts, server: ServerState | undefined): FactValue | undefined {
  const fact = FACTS[compare.fact];
  if (fact.group === "server") return serverValue(fact, server, facts);
  if (compare.op === "inNetwork") return facts.addressText();
  const value = fact.read(facts);
  return fact.type === "time" ? formatTimeOfDay(value as number) : value;
}

function observe(
  compare: Compare,
  lists: ListValues,
  facts: RequestFacts,
  server: ServerState | undefined,
): Observation {
  const seen = seenBy(compare, facts, server);
  if (seen === undefined) return { truth: "unknown" };
  const test = tests.get(compare) ?? new Predicate(normalForm(compare, lists));
  if (!isListReference(compare.value)) tests.set(compare, test);
  return { truth: test.holdsOn(server, facts) ? "true" : "false", seen };
}

function combine(type: GroupType, items: Observation[]): Observation {
  const has = (truth: Truth): boolean => items.some((item) => item.truth === truth);
  if (has(type === "allOf" ? "false" : "true")) return { truth: type === "anyOf" ? "true" : "false" };
  if (has("unknown")) return { truth: "unknown" };
  return { truth: type === "anyOf" ? "false" : "true" };
}

/** Every node with what it saw, the root first. `servers` are those whose passes ran. */
export function traceCondition(
  root: Condition,
  rootPath: string,
  lists: ListValues,
  facts: RequestFacts,
  servers: readonly ServerState[],
): ConditionTrace[] {
  const nodes: ConditionTrace[] = [];

  function visit(condition: Condition, path: string, depth: number): ConditionTrace {
    if (condition.type === "compare") {
      const node: ConditionTrace = { path, depth, ...condition, ...observe(condition, lists, facts, undefined) };
      if (FACTS[condition.fact].group === "server" && servers.length > 0) {
        node.byServer = servers.map((server) => observe(condition, lists, facts, server));
      }
      nodes.push(node);
      return node;
    }
    const node: ConditionTrace = { path, depth, type: condition.type, truth: "unknown" };
    nodes.push(node);
    const items = condition.items.map((item, index) => visit(item, `${path}.items.${index}`, depth + 1));
    node.truth = combine(condition.type, items).truth;
    if (items.some(({ byServer }) => byServer)) {
      const inPass = (pass: number): Observation[] => items.map((item) => item.byServer?.[pass] ?? item);
      node.byServer = servers.map((_, pass) => combine(condition.type, inPass(pass)));
    }
    return node;
  }

  visit(root, rootPath, 0);
  return nodes;
}
