import type { RequestFacts } from "../match/request-facts.ts";
import type { LimitCount } from "../model/decision.ts";
import type { SeatRequest } from "../model/request.ts";
import type { LimitParams } from "../model/rule.ts";
import type { CompiledLimit, CompiledRule } from "./compile-rule.ts";
import type { Policy } from "./policy.ts";

export const NO_LIMITS: readonly CompiledLimit[] = [];

/** Whose seats a limit counts together with this request's. */
export function countedName({ per }: CompiledLimit, request: SeatRequest): string {
  return per === "all" ? "" : request[per];
}

export function allowedSeats({ seats, pct = 0 }: LimitParams, poolTotalSeats: number): number {
  // 9.2 % of 750 is 69, though the product in floating point falls just short.
  return seats ?? Math.floor((pct * poolTotalSeats) / 100 + 1e-9);
}

export function limitCount(limit: CompiledLimit, facts: RequestFacts): LimitCount {
  return {
    held: facts.situation.held.count(limit.scope, countedName(limit, facts.request)),
    allowed: limit.seats ?? allowedSeats(limit, facts.poolSums().total),
  };
}

/** A job larger than its share is within it while nothing else is counted there, unless the share is 0. */
export function isExceeded({ borrow }: CompiledLimit, { held, allowed }: LimitCount, seats: number): boolean {
  return held + seats > allowed && !(borrow && held === 0 && allowed > 0);
}

/** One for each scope in which the request's seats count. */
export function limitsCounting(policy: Policy, request: SeatRequest): readonly CompiledLimit[] {
  if (!policy.hasLimits) return NO_LIMITS;
  let found = NO_LIMITS;
  for (const { counts } of policy.rulesFor(request))
    if (counts.length > 0) found = found === NO_LIMITS ? counts : found.concat(counts);
  return found;
}

/** Whether one of a request's rules refuses so many seats, whatever the time and the counts. */
export function isLargerThanCap(rules: readonly CompiledRule[], seats: number): boolean {
  const lastToRun = rules.find(({ sendTo }) => sendTo.length > 0)?.priority ?? Infinity;
  return rules.some(
    ({ limits, priority, window, onChanging, onServer }) =>
      priority <= lastToRun &&
      (window ?? onChanging ?? onServer) === undefined &&
      limits.some((limit) => !limit.borrow && seats > (limit.seats ?? Infinity)),
  );
}
