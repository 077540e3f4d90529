import type { CompiledRule } from "../decide/compile-rule.ts";
import { countedName, isExceeded, limitCount } from "../decide/limits.ts";
import type { Passes } from "../decide/passes.ts";
import type { Policy } from "../decide/policy.ts";
import type { RequestFacts } from "../match/request-facts.ts";
import { addressOf, type ServerState, UNCOUNTED } from "../model/pool.ts";
import type { Rule } from "../model/rule.ts";
import { statusAt } from "../model/schedule.ts";
import type { ConditionTrace, LimitTrace, RuleTrace } from "./trace.ts";
import { traceCondition } from "./trace-condition.ts";

function traceLimits({ limits }: CompiledRule, facts: RequestFacts): LimitTrace[] | undefined {
  if (limits.length === 0) return undefined;
  return limits.map((limit) => {
    const count = limitCount(limit, facts);
    const { per, borrow } = limit;
    const exceeded = isExceeded(limit, count, facts.request.seats);
    const isUnbounded = (limit.seats === undefined && facts.poolSums().total >= UNCOUNTED) || undefined;
    return { per, name: countedName(limit, facts.request), borrow, ...count, exceeded, isUnbounded };
  });
}

/** Which rules matched is taken from the passes that made the decision, not worked out again. */
export function traceRules({ rules, lists }: Policy, facts: RequestFacts, passes: Passes | undefined): RuleTrace[] {
  const servers = passes?.servers.filter((server) => server !== undefined) ?? [];
  const matches = new Map(passes?.matches.map(({ rule, on }) => [rule.id, on]));
  const limits = new Map(passes?.matches.map(({ rule }) => [rule.id, traceLimits(rule, facts)]));
  const enders = new Set(passes?.endedBy?.map((rule) => rule?.id));
  const everyPass = [...(passes?.servers.keys() ?? [])];

  function verdict(
    { id, priority }: Rule,
    root: ConditionTrace,
  ): Pick<RuleTrace, "status" | "matchedOn" | "stoppedBy"> {
    const on = matches.get(id);
    if (on !== undefined && on.length === everyPass.length) return { status: "matched" };
    if (on !== undefined)
      return { status: "matched", matchedOn: on.map((pass) => addressOf(servers[pass] as ServerState)) };
    const reached = everyPass.filter((pass) => priority <= (passes?.endedBy?.[pass]?.priority ?? Infinity));
    if (reached.length === 0) return { status: "notReached", stoppedBy: passes?.endedBy?.[0]?.id };
    const wasFalse = reached.some((pass) => (root.byServer?.[pass] ?? root).truth === "false");
    return { status: wasFalse ? "notMatched" : "unknown" };
  }

  return rules.map((rule) => {
    const conditions = traceCondition(rule.when, "when", lists, facts, servers);
    const schedule = statusAt(rule, facts.now);
    return {
      id: rule.id,
      priority: rule.priority,
      ...(schedule === "enabled" ? verdict(rule, conditions[0] as ConditionTrace) : { status: "inactive" }),
      schedule,
      endedPass: enders.has(rule.id),
      then: rule.then,
      limits: limits.get(rule.id),
      conditions,
    };
  });
}
