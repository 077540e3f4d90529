import { decide } from "../../decide/decide.ts";
import type { Refusal } from "../../model/decision.ts";
import type { LimitsEnforced } from "../../model/request.ts";
import { minutesWaited } from "../job.ts";
import type { JobReading } from "../job-state.ts";
import type { Need, Waiter } from "./pool-state.ts";

export interface RefusedNeed {
  need: Need;
  refusal: Refusal;
}

/**
 * A waiting job is refused many times, and rules that only rank servers have no say in that. So each need first
 * meets the others alone. Nothing where they let it pass, or where two needs share a pool and ranking does matter.
 */
export function refusedByRules(
  { policy, now }: JobReading,
  { needs, lane, at }: Waiter,
  limits: LimitsEnforced,
): RefusedNeed | undefined {
  if (lane.jobClass.pools.length < needs.length) return undefined;
  for (const need of needs) {
    const { pool, request, profile } = need;
    if (profile.rules.length === 0) continue;
    const situation = pool.ledger.situation(policy, request, now, minutesWaited(at, now), limits);
    const refusal = decide(policy, request, situation, now, profile.rules);
    if (refusal.outcome !== "Admitted") return { need, refusal };
  }
  return undefined;
}
