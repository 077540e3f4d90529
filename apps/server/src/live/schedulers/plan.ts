import { type LegacyLedger, PoolMap, type Refusal, type SeatRequest } from "@usher/engine";
import { paced } from "../../policy/pace.ts";
import type { Moment } from "../state/commit-group.ts";
import { ruleNeedingAddress } from "./addresses.ts";
import type { PendingJob, Scheduler } from "./roster.ts";

export type Obstacle = { request: SeatRequest } & ({ refusal: Refusal } | { needsAddress: string });

/** By job id: what keeps it from starting. */
export type Plan = ReadonlyMap<string, Obstacle>;

/** Decides the scheduler's waiting jobs in its order on scratch ledgers, each as though those before it had started. */
export async function planStarts({ state, inForce, now }: Moment, { name, listing }: Scheduler): Promise<Plan> {
  const scratch = new PoolMap<LegacyLedger>();
  const plan = new Map<string, Obstacle>();

  function obstacle({ requests }: PendingJob): Obstacle | undefined {
    for (const request of requests) {
      const ledger = scratch.get(request) ?? state.knownPool(request)?.ledger.fork();
      if (ledger === undefined) continue;
      scratch.set(request, ledger);
      const needsAddress = ruleNeedingAddress(inForce.policy, request, now);
      if (needsAddress !== undefined) return { request, needsAddress };
      const decision = ledger.decide(inForce.policy, request, now);
      if (decision.outcome === "Admitted") ledger.book(request, decision);
      else if (decision.outcome !== "NoCapacity" || decision.cause !== "full") return { request, refusal: decision };
    }
    return undefined;
  }

  for await (const job of paced(listing.jobs)) {
    const found = state.admissions.ofJob({ scheduler: name, id: job.id }).length > 0 ? undefined : obstacle(job);
    if (found !== undefined) plan.set(job.id, found);
  }
  return plan;
}
