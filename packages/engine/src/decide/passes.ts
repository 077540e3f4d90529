import { ONLY_PASS, type PassServers } from "../match/predicate.ts";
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
const NO_MATCHES: readonly Match[] = [];

function sendsWithin(rule: CompiledRule, layout: PoolLayout): boolean {
  for (const target of rule.sendTo) if (layout.byTarget.has(target)) return true;
  return false;
}

function canDeny({ deny }: CompiledRule): boolean {
  return deny !== undefined;
}

function notEnded(passes: readonly number[], endedBy: NonNullable<Passes["endedBy"]>): number[] {
  return passes.filter((pass) => endedBy[pass] === undefined);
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
  for (let index = 0; index < candidates.length; index++) {
    const rule = candidates[index] as CompiledRule;
    if (endedBy !== undefined && rule.priority > endingPriority) {
      open = notEnded(open, endedBy);
      endingPriority = Infinity;
      if (open.length === 0) break;
    }
    const { window, onChanging, onServer } = rule;
    if (onChanging !== undefined && !onChanging.holds(facts)) continue;
    if (window !== undefined && !isWithin(window, facts.now)) continue;
    const on = onServer === undefined ? open : onServer.passesWhere(facts, servers, open);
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
export function runPasses(
  policy: Policy,
  facts: RequestFacts,
  candidates: readonly CompiledRule[] = policy.rulesFor(facts.request),
): Passes {
  const { servers } = facts.situation;
  if (candidates.length === 0) return { servers, matches: NO_MATCHES, endedBy: undefined, denial: undefined };
  const layout = poolLayout(servers);
  const passes = run(candidates, facts, layout, servers, layout.everyServer);
  // What holds with no server holds with any, so the first pass can deny only if another has ended.
  if ((passes.endedBy === undefined && servers.length > 0) || !candidates.some(canDeny)) return passes;
  const first = run(candidates, facts, layout, NO_SERVER, ONLY_PASS);
  return first.denial === undefined ? passes : first;
}
