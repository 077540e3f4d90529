import { CAPACITY_GUARD } from "../catalog/built-ins.ts";
import { firstSteps, isBelowThreshold } from "../decide/choose.ts";
import type { CompiledDistribution } from "../decide/compile-rule.ts";
import { type Steering, whyExcluded } from "../decide/narrow.ts";
import { poolLayout } from "../decide/pool-layout.ts";
import type { RequestFacts } from "../match/request-facts.ts";
import type { Decision } from "../model/decision.ts";
import { addressOf, capacity, headroom, type ServerState, UNCOUNTED, usedSeats } from "../model/pool.ts";
import type { ServerTrace } from "./trace.ts";

export function traceServers(
  { request, situation: { servers } }: RequestFacts,
  decision: Decision,
  steering: Steering,
  distribution: CompiledDistribution | undefined,
): ServerTrace[] {
  const steps = firstSteps(distribution?.steps ?? [], poolLayout(servers));

  function serverFate(server: ServerState, index: number): Pick<ServerTrace, "fate" | "ruleId"> {
    if (decision.outcome === "PolicyDenied") return { fate: "denied", ruleId: decision.ruleId };
    const fate = whyExcluded(server, index, request.seats, steering);
    if (fate === "keptOff") return { fate, ruleId: steering.keptOffBy?.[index] };
    if (fate !== undefined) return { fate, ruleId: fate === "notSentTo" ? steering.sentBy : CAPACITY_GUARD };
    if (decision.outcome !== "Admitted") {
      const cause = decision.outcome === "NoCapacity" ? decision.cause : undefined;
      return { fate: cause === "reserved" || cause === "setAside" ? cause : "heldBack", ruleId: decision.decidedBy };
    }
    if (index === decision.serverIndex) return { fate: "chosen", ruleId: decision.decidedBy };
    const preferredBy = steering.preferredBy?.[decision.serverIndex];
    if (preferredBy !== undefined && !steering.preferredBy?.[index])
      return { fate: "notPreferred", ruleId: preferredBy };
    const step = steps[index];
    return {
      fate: step && !isBelowThreshold(server, step) ? "pastThreshold" : "passedOver",
      ruleId: distribution?.ruleId,
    };
  }

  return servers.map((server, index) => {
    const { maxUsagePct, maxSeats, weight = 1 } = steps[index] ?? {};
    return {
      server: addressOf(server),
      healthy: server.healthy,
      total: server.total === UNCOUNTED ? undefined : server.total,
      used: usedSeats(server),
      headroom: capacity(server) === UNCOUNTED ? undefined : headroom(server),
      ...serverFate(server, index),
      threshold: (maxUsagePct ?? maxSeats) ? { maxUsagePct, maxSeats } : undefined,
      weight: distribution?.kind === "WeightedRoundRobin" ? weight : undefined,
    };
  });
}
