import type { CompiledRule } from "../../decide/compile-rule.ts";
import { countedName } from "../../decide/limits.ts";
import { FRONT } from "../../ledger/ordered-list.ts";
import type { NoCapacity, Refusal } from "../../model/decision.ts";
import { BY_USER } from "../../model/request.ts";
import type { JobReading } from "../job-state.ts";
import { forEachCount } from "./filing.ts";
import { fitsOf } from "./fits.ts";
import { countsByName, type JobClass, type Lane, type Need, type PoolLine, type Waiter } from "./lane.ts";
import { sensitivityOf } from "./sensitivity.ts";
import { countKey, ON_CLOCK, ON_OUTSIDE, ON_SERVERS, onClaim } from "./sleep.ts";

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
  if (sensitivityOf(rule).readsUser || sensitivityOf(rule).readsProject) return false;
  if (!isNoCapacity || !countsByName(rule)) return true;
  // A job that a limit refuses with nothing counted there is too large for it, whoever asks.
  return refusal.cause !== "setAside" && (refusal.limit?.held ?? 0) === 0;
}

/** What must change before the refusal can. Nothing where any admission or release could lift it. */
export function wakeCauses(need: Need, refusal: Refusal): string[] | undefined {
  const cause = refusal.outcome === "NoCapacity" ? refusal.cause : "wait";
  const isLimit = cause === "limit" || cause === "setAside";
  const rule = isLimit || cause === "wait" ? ruleBehind(need, refusal) : undefined;
  // A share stops a job in the first step of a move alone.
  if (rule === undefined || (cause === "setAside" && rule.limits.some(({ borrow }) => borrow))) return undefined;
  // A `SendTo` that comes to match would end the pass before the rule.
  const enders = need.profile.rules.filter(({ sendTo, priority }) => sendTo.length > 0 && priority < rule.priority);
  const reads = [rule, ...enders].map(sensitivityOf);
  if (reads.some((each) => each.readsCounts || each.changesEachMinute)) return undefined;

  const { request } = need;
  const causes: string[] = [];
  if (isLimit && (refusal as NoCapacity).limit?.held !== 0)
    for (const limit of rule.counts) causes.push(countKey(limit.scope, countedName(limit, request)));
  if (reads.some(({ readsUserSeats }) => readsUserSeats)) causes.push(countKey(BY_USER, request.user));
  if (reads.some(({ readsClock }) => readsClock)) causes.push(ON_CLOCK);
  return causes.length > 0 ? causes : [ON_SERVERS];
}

/**
 * By pool, what must change before the seats set aside under a limit for this overdue job can.
 * Nothing unless it is the first that could use seats under each of its limits, for then other counts bear on it too.
 */
export function claimCauses(reading: JobReading, overdue: Waiter): Map<PoolLine, string[]> | undefined {
  const { lane } = overdue;
  const isUnsteady = ({ jobClass }: Lane): boolean => !jobClass.hasSteadyFits;
  const mayClaim = (other: Lane): boolean =>
    isUnsteady(other) || other.jobClass.pools.length > 1 || fitsOf(reading, other.head) !== undefined;
  if (isUnsteady(lane) || lane.countLines.some((line) => line.after(FRONT, mayClaim) !== lane)) return undefined;
  const causes = new Map(
    lane.jobClass.pools.map((pool) => [pool, pool.clockClasses > 0 ? [ON_OUTSIDE, ON_CLOCK] : [ON_OUTSIDE]]),
  );
  forEachCount(overdue, (pool, count) => causes.get(pool)?.push(onClaim(count)));
  return causes;
}
