import type { PassServers } from "../match/predicate.ts";
import type { RequestFacts } from "../match/request-facts.ts";
import { isWithin } from "../model/schedule.ts";
import type { CompiledRule } from "./compile-rule.ts";
import type { Policy } from "./policy.ts";
import { type PoolLayout, poolLayout } from "./pool-layout.ts";

export interface Match {
  rule: CompiledRule;
  /** The passes in which the rule ran and matched. */
  on: readonly number[];
}

export interface Passes {
  servers: PassServers;
  /** In running order. */
  matches: readonly Match[];
  /** For each pass that ended early, the rule that ended it. */
  endedBy: (CompiledRule | undefined)[] | undefined;
  denial: CompiledRule | undefined;
}

const NO_SERVER = [undefined];
const ONLY_PASS = [0];
const NO_MATCHES: readonly Match[] = [];

function sendsWithin(rule: CompiledRule, layout: PoolLayout): boolean {
  for (const target of rule.sendTo) if (layout.byTarget.has(target)) return true;
  return false;
}

function holdsNow({ window, onChanging }: CompiledRule, facts: RequestFacts): boolean {
  return (window === undefined || isWithin(window, facts.now)) && (onChanging === undefined || onChanging.holds(facts));
}

/** Runs the passes side by side, a rule at a time, so that a rule that reads no server is looked at once. */
function run(
  candidates: readonly CompiledRule[],
  facts: RequestFacts,
  layout: PoolLayout,
  servers: PassServers,
  everyPass: readonly number[],
): Passes {
  const matches: Match[] = [];
  let endedBy: Passes["endedBy"];
  let denial: CompiledRule | undefined;
  let open = everyPass;
  let endingPriority = Infinity;
  for (const rule of candidates) {
    if (rule.priority > endingPriority) {
      open = open.filter((pass) => endedBy?.[pass] === undefined);
      endingPriority = Infinity;
    }
    if (open.length === 0) break;
    if (!holdsNow(rule, facts)) continue;
    const on = rule.onServer?.passesWhere(true, facts, servers, open) ?? open;
    if (on.length === 0) continue;
    matches.push({ rule, on });
    if (rule.deny !== undefined) denial ??= rule;
    if (rule.deny !== undefined || sendsWithin(rule, layout)) {
      endedBy ??= new Array(servers.length);
      for (const pass of on) endedBy[pass] ??= rule;
      endingPriority = rule.priority;
    }
  }
  return { servers, matches, endedBy, denial };
}

/** Steps 1 and 2: the pass with no server if it denies, else the pass of each server. */
export function runPasses(policy: Policy, facts: RequestFacts): Passes {
  const { servers } = facts.situation;
  const candidates = policy.rulesFor(facts.request);
  if (candidates.length === 0) return { servers, matches: NO_MATCHES, endedBy: undefined, denial: undefined };
  const layout = poolLayout(servers);
  // The first pass can only deny, so it is not run where no rule could.
  if (candidates.some((rule) => rule.deny !== undefined && holdsNow(rule, facts))) {
    const first = run(candidates, facts, layout, NO_SERVER, ONLY_PASS);
    if (first.denial !== undefined) return first;
  }
  return run(candidates, facts, layout, servers, layout.everyServer);
}
