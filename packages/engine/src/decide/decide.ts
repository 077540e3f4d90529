import { RequestFacts } from "../match/request-facts.ts";
import type { Decision, NoCapacity, NoCapacityCause, Throttle } from "../model/decision.ts";
import { capacity, freeSeats, headroom, type ServerState } from "../model/pool.ts";
import type { SeatRequest, Situation } from "../model/request.ts";
import { choose } from "./choose.ts";
import { type CompiledDistribution, type CompiledRule, stricter } from "./compile-rule.ts";
import { isExceeded, limitCount } from "./limits.ts";
import { isSteeredAway, mergeSteering, preferred, type Steering, serversLeft, whyExcluded } from "./narrow.ts";
import { type Match, type Passes, runPasses } from "./passes.ts";
import type { Policy } from "./policy.ts";
import { poolLayout } from "./pool-layout.ts";
import { claimOn } from "./reservations.ts";

const NO_IDS: readonly string[] = [];

function matchedIds(matches: readonly Match[]): readonly string[] {
  return matches.length === 0 ? NO_IDS : matches.map(({ rule }) => rule.id);
}

export function winningDistribution(matches: readonly Match[]): CompiledDistribution | undefined {
  let winner: CompiledDistribution | undefined;
  for (const { rule } of matches) {
    if (rule.distribution !== undefined && rule.distribution.strength < (winner?.strength ?? Infinity))
      winner = rule.distribution;
  }
  return winner;
}

function reachableHeadroom(servers: Situation["servers"], { keptOffBy }: Steering): number {
  return servers.reduce(
    (sum, server, index) => (server.healthy && !keptOffBy?.[index] ? sum + headroom(server) : sum),
    0,
  );
}

/** The rule that took away a server which could have served. */
function firstKeepOff({ request, situation }: RequestFacts, steering: Steering): string | undefined {
  return steering.keptOffBy?.find(
    (_, index) => whyExcluded(situation.servers[index] as ServerState, index, request.seats, steering) === "keptOff",
  );
}

/** Of the servers that the rules allow, none has room. */
function whyNoneHasRoom(
  { request: { seats }, situation: { servers } }: RequestFacts,
  steering: Steering,
): NoCapacityCause {
  let cause: NoCapacityCause = "tooLarge";
  for (let index = 0; index < servers.length; index++) {
    const server = servers[index] as ServerState;
    if (isSteeredAway(index, steering)) continue;
    if (!server.healthy && capacity(server) >= seats) return "unhealthy";
    if (server.healthy && freeSeats(server) >= seats) cause = "serverLimit";
    else if (cause === "tooLarge" && capacity(server) >= seats) cause = "full";
  }
  return cause;
}

function noneIsLeft(facts: RequestFacts, steering: Steering, matchedRuleIds: readonly string[]): NoCapacity {
  const outcome = "NoCapacity";
  if (steering.sentBy === undefined && steering.keptOffBy === undefined)
    return { outcome, cause: whyNoneHasRoom(facts, steering), decidedBy: undefined, matchedRuleIds };
  const { request, situation } = facts;
  const exclusions = situation.servers.map((server, index) => whyExcluded(server, index, request.seats, steering));
  if (exclusions.includes("notSentTo")) return { outcome, cause: "sentTo", decidedBy: steering.sentBy, matchedRuleIds };
  if (exclusions.includes("keptOff"))
    return { outcome, cause: "keptOff", decidedBy: firstKeepOff(facts, steering), matchedRuleIds };
  // A `KeepOff` may hold only while a server is busy, so "too large" is judged on all of them.
  const cause = whyNoneHasRoom(facts, steering);
  const anywhere =
    cause === "tooLarge" ? whyNoneHasRoom(facts, mergeSteering([], poolLayout(situation.servers))) : cause;
  return { outcome, cause: anywhere, decidedBy: undefined, matchedRuleIds };
}

/** The first `Wait` or exceeded cap; or, given `shares`, the first exceeded `Limit` with `borrow`. */
function heldBack(
  matches: readonly Match[],
  facts: RequestFacts,
  shares: boolean,
  matchedRuleIds: readonly string[],
): NoCapacity | undefined {
  const outcome = "NoCapacity";
  for (const { rule } of matches) {
    const { id: ruleId, wait, limits } = rule;
    if (wait !== undefined)
      return { outcome, cause: "wait", decidedBy: ruleId, matchedRuleIds, ruleId, reason: wait.reason };
    for (const each of limits) {
      if (each.borrow !== shares || facts.situation.limits === "none") continue;
      const limit = limitCount(each, facts);
      if (isExceeded(each, limit, facts.request.seats))
        return { outcome, cause: shares ? "share" : "limit", decidedBy: ruleId, matchedRuleIds, ruleId, limit };
    }
  }
  return undefined;
}

function markBudget(refusal: NoCapacity, { spendingFacts }: Policy, matches: readonly Match[]): NoCapacity {
  if (
    spendingFacts.size > 0 &&
    matches.some(({ rule }) => rule.id === refusal.decidedBy && rule.spendingFacts.length > 0)
  )
    refusal.isBudget = true;
  return refusal;
}

/** Steps 4 to 6 alone: the places of the servers that are left. */
export function serversLeftBy(
  { request, situation: { servers } }: RequestFacts,
  { matches }: Passes,
): readonly number[] {
  const layout = poolLayout(servers);
  return serversLeft(servers, request.seats, mergeSteering(matches, layout), layout);
}

/** Steps 3 to 9, once the passes have run. `among` are the places of the only servers that may be chosen. */
export function conclude(
  policy: Policy,
  facts: RequestFacts,
  { matches, denial }: Passes,
  among?: readonly number[],
): Decision {
  const matchedRuleIds = matchedIds(matches);
  if (denial !== undefined) {
    return {
      outcome: "PolicyDenied",
      ruleId: denial.id,
      reason: denial.deny?.reason,
      decidedBy: denial.id,
      matchedRuleIds,
    };
  }

  const stopped = heldBack(matches, facts, false, matchedRuleIds);
  if (stopped !== undefined) return markBudget(stopped, policy, matches);

  const { request, situation } = facts;
  const { servers } = situation;
  const layout = poolLayout(servers);
  const steering = mergeSteering(matches, layout);
  const left = serversLeft(servers, request.seats, steering, layout);
  // Reservations and shares give the same outcome as step 7, which goes first so that they are not blamed for a full pool.
  if (left.length === 0) return markBudget(noneIsLeft(facts, steering, matchedRuleIds), policy, matches);

  const reservations = policy.reservationsByPool.get(request);
  const claim = reservations && claimOn(reservations, facts);
  if (claim !== undefined && reachableHeadroom(servers, steering) - request.seats < claim.heldForOthers) {
    return { outcome: "NoCapacity", cause: "reserved", decidedBy: claim.firstHolder, matchedRuleIds };
  }

  const overShare = situation.limits === "shares" ? heldBack(matches, facts, true, matchedRuleIds) : undefined;
  if (overShare !== undefined) return overShare;

  const shared = among === undefined ? left : left.filter((server) => among.includes(server));
  if (shared.length === 0) return { outcome: "NoCapacity", cause: "full", decidedBy: undefined, matchedRuleIds };

  const finalists = preferred(shared, steering);
  const distribution = winningDistribution(matches);
  const { index, method } = choose(finalists, distribution, situation, layout);
  const narrowedBy = steering.sentBy ?? steering.preferredBy?.[index];
  const chosenBy = finalists.length === 1 ? (narrowedBy ?? distribution?.ruleId) : (distribution?.ruleId ?? narrowedBy);
  let throttle: Throttle | undefined;
  for (const { rule } of matches) throttle = stricter(throttle, rule.throttle);
  return {
    outcome: "Admitted",
    server: layout.addresses[index] as string,
    serverIndex: index,
    method,
    reservationId: claim?.chargeTo,
    fitsReservation: claim?.fits,
    throttle,
    drawn: undefined,
    decidedBy: chosenBy ?? firstKeepOff(facts, steering),
    matchedRuleIds,
  };
}

/** Answers one request to a known pool at `now` (epoch milliseconds), by all its rules or only by `rules`. Changes nothing. */
export function decide(
  policy: Policy,
  request: SeatRequest,
  situation: Situation,
  now: number,
  rules?: readonly CompiledRule[],
): Decision {
  const facts = new RequestFacts(request, situation, now, policy.clock);
  return conclude(policy, facts, runPasses(policy, facts, rules));
}

/** Steps 1 and 2 alone: the rules that match, in running order. */
export function matchingRuleIds(
  policy: Policy,
  request: SeatRequest,
  situation: Situation,
  now: number,
): readonly string[] {
  return matchedIds(runPasses(policy, new RequestFacts(request, situation, now, policy.clock)).matches);
}
