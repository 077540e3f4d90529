// How far one job's refusal reaches: to which other jobs, and until when.
import type { CompiledRule } from "../../decide/compile-rule.ts";
import { countedName } from "../../decide/limits.ts";
import { FRONT } from "../../ledger/ordered-list.ts";
import type { NoCapacity, Refusal } from "../../model/decision.ts";
import { BY_USER } from "../../model/request.ts";
import type { JobReading } from "../job-state.ts";
import { forEachCounter } from "./classify.ts";
import { dependenciesOf, limitsPerName } from "./dependencies.ts";
import { fitsOf } from "./fits.ts";
import type { JobClass, Lane, Need, PoolState, Waiter } from "./pool-state.ts";
import { counterKey, ON_CLOCK, ON_OUTSIDE, ON_SERVERS, onClaimChange } from "./sleep.ts";

function ruleBehind({ profile }: Need, { decidedBy }: Refusal): CompiledRule | undefined {
  return decidedBy === undefined ? undefined : profile.rules.find(({ id }) => id === decidedBy);
}

/** Whether jobs of every user and project in the class would be refused too. */
export function refusesWholeClass(jobClass: JobClass, need: Need, refusal: Refusal): boolean {
  if (jobClass.treatsLanesDifferently) return false;
  const rule = ruleBehind(need, refusal);
  const isNoCapacity = refusal.outcome === "NoCapacity";
  if (rule === undefined) return true;
  if (dependenciesOf(rule).readsUser || dependenciesOf(rule).readsProject) return false;
  if (!isNoCapacity || !limitsPerName(rule)) return true;
  // A job that a limit refuses with nothing counted there is too large for it, whoever asks.
  return refusal.cause !== "setAside" && (refusal.limit?.held ?? 0) === 0;
}

/** The causes that could end the refusal. Nothing where any admission or release could, so that the job must not sleep. */
export function wakeCauses(need: Need, refusal: Refusal): string[] | undefined {
  const cause = refusal.outcome === "NoCapacity" ? refusal.cause : "wait";
  const isLimit = cause === "limit" || cause === "setAside";
  const rule = isLimit || cause === "wait" ? ruleBehind(need, refusal) : undefined;
  // A share binds only in the first step of a move, so the job must stay awake for the second.
  if (rule === undefined || (cause === "setAside" && rule.limits.some(({ borrow }) => borrow))) return undefined;
  // A `SendTo` that comes to match would end the pass before the rule.
  const earlierSendTos = need.profile.rules.filter(
    ({ sendTo, priority }) => sendTo.length > 0 && priority < rule.priority,
  );
  const reads = [rule, ...earlierSendTos].map(dependenciesOf);
  if (reads.some((each) => each.readsCounts || each.changesEachMinute)) return undefined;

  const { request } = need;
  const causes: string[] = [];
  if (isLimit && (refusal as NoCapacity).limit?.held !== 0)
    for (const limit of rule.counts) causes.push(counterKey(limit.scope, countedName(limit, request)));
  if (reads.some(({ readsUserSeats }) => readsUserSeats)) causes.push(counterKey(BY_USER, request.user));
  if (reads.some(({ readsClock }) => readsClock)) causes.push(ON_CLOCK);
  return causes.length > 0 ? causes : [ON_SERVERS];
}

/**
 * By pool, the causes that could change this overdue job's claim on its counters.
 * Nothing if an overdue job ahead of it may claim one of them too: its claim then depends on that job's other counters.
 */
export function claimWakeCauses(reading: JobReading, overdue: Waiter): Map<PoolState, string[]> | undefined {
  const { lane } = overdue;
  const isUnstable = ({ jobClass }: Lane): boolean => !jobClass.hasStableFits;
  const mayClaim = (other: Lane): boolean =>
    isUnstable(other) || other.jobClass.pools.length > 1 || fitsOf(reading, other.head) !== undefined;
  if (isUnstable(lane) || lane.overdueLists.some((line) => line.after(FRONT, mayClaim) !== lane)) return undefined;
  const causes = new Map(
    lane.jobClass.pools.map((pool) => [pool, pool.classesReadingClock > 0 ? [ON_OUTSIDE, ON_CLOCK] : [ON_OUTSIDE]]),
  );
  forEachCounter(overdue, (pool, count) => causes.get(pool)?.push(onClaimChange(count)));
  return causes;
}
