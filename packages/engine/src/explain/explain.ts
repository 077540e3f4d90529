import { CAPACITY_GUARD, SATURATION_GUARD } from "../catalog/built-ins.ts";
import { conclude, winningDistribution } from "../decide/decide.ts";
import { mergeSteering } from "../decide/narrow.ts";
import { runPasses } from "../decide/passes.ts";
import type { Policy } from "../decide/policy.ts";
import { poolLayout } from "../decide/pool-layout.ts";
import { type CompiledReservation, isActive, unfilledSeats } from "../decide/reservations.ts";
import { RequestFacts } from "../match/request-facts.ts";
import { type Decision, UNKNOWN_POOL } from "../model/decision.ts";
import { NO_POOL, type SeatRequest, type Situation } from "../model/request.ts";
import type { ReservationTrace, Trace } from "./trace.ts";
import { traceCondition } from "./trace-condition.ts";
import { traceRules } from "./trace-rules.ts";
import { traceServers } from "./trace-servers.ts";

function traceReservation(reservation: CompiledReservation, { lists }: Policy, facts: RequestFacts): ReservationTrace {
  const { id, seats, when, during } = reservation.source;
  const matched = reservation.when.holds(facts) ? "matched" : "notMatched";
  return {
    id,
    seats,
    unfilled: unfilledSeats(reservation, facts),
    status: isActive(reservation, facts) ? matched : "inactive",
    conditions: [
      ...traceCondition(when, "when", lists, facts, []),
      ...(during ? traceCondition(during, "during", lists, facts, []) : []),
    ],
  };
}

/**
 * Makes the same decision as `decide`, and says why. An unknown pool has no `situation`.
 * `answered` is the answer that was given, where seats set aside for an overdue job changed it.
 */
export function explain(
  policy: Policy,
  request: SeatRequest,
  situation: Situation | undefined,
  now: number,
  answered?: Decision,
): Trace {
  const facts = new RequestFacts(request, situation ?? NO_POOL, now, policy.clock);
  const passes = situation && runPasses(policy, facts);
  const decision = answered ?? (passes ? conclude(policy, facts, passes) : UNKNOWN_POOL);
  const matches = passes === undefined || passes.denial ? [] : passes.matches;
  const steering = mergeSteering(matches, poolLayout(facts.situation.servers));
  const distribution = winningDistribution(matches);
  const servers = traceServers(facts, decision, steering, distribution);
  const guards = servers.some(({ ruleId }) => ruleId === CAPACITY_GUARD) ? [CAPACITY_GUARD] : [];
  return {
    at: new Date(now).toISOString(),
    timeZone: policy.timeZone,
    request,
    decision,
    builtIns: decision.outcome === "NoCapacity" && decision.ruleId === undefined ? [...guards, SATURATION_GUARD] : [],
    distribution: distribution && { kind: distribution.kind, ruleId: distribution.ruleId },
    sendsCancelled: steering.sentTo?.length === 0,
    servers,
    rules: traceRules(policy, facts, passes),
    reservations: (policy.reservationsByPool.get(request) ?? []).map((reservation) =>
      traceReservation(reservation, policy, facts),
    ),
  };
}
