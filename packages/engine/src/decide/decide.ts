import { RequestFacts } from "../match/request-facts.ts";
import type { Decision, NoCapacity, Throttle } from "../model/decision.ts";
import { headroom, type ServerState } from "../model/pool.ts";
import type { SeatRequest, Situation } from "../model/request.ts";
import { choose } from "./choose.ts";
import { type CompiledDistribution, stricter } from "./compile-rule.ts";
import { exclusionOf, preferred, type Steering, steeringOf } from "./narrow.ts";
import { type Match, type Passes, runPasses } from "./passes.ts";
import type { Policy } from "./policy.ts";
import { layoutOf } from "./pool-layout.ts";
import { claimOn } from "./reservations.ts";

const NO_IDS: readonly string[] = [];

function idsOf(matches: readonly Match[]): readonly string[] {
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
    (_, index) => exclusionOf(situation.servers[index] as ServerState, index, request.seats, steering) === "keptOff",
  );
}

function whyNoneIsLeft(facts: RequestFacts, steering: Steering): Pick<NoCapacity, "cause" | "decidedBy"> {
  const exclusions = facts.situation.servers.map((server, index) =>
    exclusionOf(server, index, facts.request.seats, steering),
  );
  if (exclusions.includes("notSentTo")) return { cause: "sentTo", decidedBy: steering.sentBy };
  if (exclusions.includes("keptOff")) return { cause: "keptOff", decidedBy: firstKeepOff(facts, steering) };
  return { cause: exclusions.includes("full") ? "full" : "unhealthy" };
}

/** Steps 3 to 9, once the passes have run. */
export function conclude(policy: Policy, facts: RequestFacts, { matches, denial }: Passes): Decision {
  const matchedRuleIds = idsOf(matches);
  if (denial !== undefined) {
    return {
      outcome: "PolicyDenied",
      ruleId: denial.id,
      reason: denial.deny?.reason,
      decidedBy: denial.id,
      matchedRuleIds,
    };
  }

  const { request, situation } = facts;
  const { servers } = situation;
  const layout = layoutOf(servers);
  const steering = steeringOf(matches, layout);
  const left: number[] = [];
  for (const index of layout.everyServer) {
    if (exclusionOf(servers[index] as ServerState, index, request.seats, steering) === undefined) left.push(index);
  }
  // Steps 3 and 7 give the same outcome. Step 7 goes first so that a full pool is not blamed on a reservation.
  if (left.length === 0) return { outcome: "NoCapacity", ...whyNoneIsLeft(facts, steering), matchedRuleIds };

  const reservations = policy.reservationsByPool.get(request);
  const claim = reservations && claimOn(reservations, facts);
  if (claim !== undefined && reachableHeadroom(servers, steering) - request.seats < claim.heldForOthers) {
    return { outcome: "NoCapacity", cause: "reserved", decidedBy: claim.firstHolder, matchedRuleIds };
  }

  const finalists = preferred(left, steering);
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
    throttle,
    decidedBy: chosenBy ?? firstKeepOff(facts, steering),
    matchedRuleIds,
  };
}

/** Answers one request to a known pool at `now` (epoch milliseconds). Changes nothing. */
export function decide(policy: Policy, request: SeatRequest, situation: Situation, now: number): Decision {
  const facts = new RequestFacts(request, situation, now, policy.clock);
  return conclude(policy, facts, runPasses(policy.index, facts));
}

/** Steps 1 and 2 alone: the rules that match, in running order. */
export function matchingRuleIds(
  policy: Policy,
  request: SeatRequest,
  situation: Situation,
  now: number,
): readonly string[] {
  return idsOf(runPasses(policy.index, new RequestFacts(request, situation, now, policy.clock)).matches);
}
