import type { CompiledRule } from "../../decide/compile-rule.ts";
import { countedName } from "../../decide/limits.ts";
import type { Refusal } from "../../model/decision.ts";
import { BY_USER, type SeatRequest } from "../../model/request.ts";
import { countsByName, type JobClass, type Need } from "./lane.ts";
import { sensitivityOf } from "./sensitivity.ts";
import { countKey, ON_CLOCK, ON_SERVERS } from "./sleep.ts";

// What one job's refusal says of other jobs, and of later moves.

function ruleBehind({ profile }: Need, { decidedBy }: Refusal): CompiledRule | undefined {
  return decidedBy === undefined ? undefined : profile.rules.find(({ id }) => id === decidedBy);
}

/** Whether jobs of every user and project in the class would be refused too. */
export function holdsForClass(jobClass: JobClass, need: Need, refusal: Refusal): boolean {
  if (jobClass.hasLanesApart) return false;
  const rule = ruleBehind(need, refusal);
  const isNoCapacity = refusal.outcome === "NoCapacity";
  if (rule === undefined) return true;
  if (sensitivityOf(rule).readsUserSeats) return false;
  if (!isNoCapacity || !countsByName(rule)) return true;
  // A job that a limit refuses with nothing counted there is too large for it, whoever asks.
  return refusal.cause !== "setAside" && (refusal.limit?.held ?? 0) === 0;
}

/** What must change before the refusal can. Nothing where any admission or release could lift it. */
export function wakeCauses(need: Need, request: SeatRequest, refusal: Refusal): string[] | undefined {
  const isLimit = refusal.outcome === "NoCapacity" && refusal.cause === "limit";
  const isWait = refusal.outcome === "NoCapacity" ? refusal.cause === "wait" : refusal.outcome === "PolicyDenied";
  const rule = isLimit || isWait ? ruleBehind(need, refusal) : undefined;
  if (rule === undefined) return undefined;
  // A `SendTo` that comes to match would end the pass before the rule.
  const enders = need.profile.rules.filter(({ sendTo, priority }) => sendTo.length > 0 && priority < rule.priority);
  const reads = [rule, ...enders].map(sensitivityOf);
  if (reads.some(({ readsCounts }) => readsCounts)) return undefined;

  const causes: string[] = [];
  if (isLimit && refusal.limit?.held !== 0)
    for (const limit of rule.counts) causes.push(countKey(limit.scope, countedName(limit, request)));
  if (reads.some(({ readsUserSeats }) => readsUserSeats)) causes.push(countKey(BY_USER, request.user));
  if (reads.some(({ readsClock }) => readsClock)) causes.push(ON_CLOCK);
  return causes.length > 0 ? causes : [ON_SERVERS];
}
