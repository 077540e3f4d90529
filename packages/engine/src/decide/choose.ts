import type { ChoiceMethod } from "../model/decision.ts";
import { type ServerState, usedSeats } from "../model/pool.ts";
import type { Situation } from "../model/request.ts";
import type { CompiledDistribution, Step } from "./compile-rule.ts";
import type { PoolLayout } from "./pool-layout.ts";

export function isBelowThreshold(server: ServerState, { maxUsagePct, maxSeats }: Step): boolean {
  if (maxUsagePct !== undefined) return usedSeats(server) * 100 < maxUsagePct * server.total;
  return maxSeats === undefined || usedSeats(server) < maxSeats;
}

/** By server: the first step that names it. */
export function firstSteps(steps: readonly Step[], layout: PoolLayout): (Step | undefined)[] {
  const byServer: (Step | undefined)[] = new Array(layout.everyServer.length);
  for (const step of steps) for (const server of layout.byTarget.get(step.target) ?? []) byServer[server] ??= step;
  return byServer;
}

/** The least `used / weight`; with no weights, or only zeros left, the least used. */
function leastUsed(left: readonly number[], servers: Situation["servers"], weights?: (Step | undefined)[]): number {
  let best = -1;
  let bestLoad = Infinity;
  for (const index of left) {
    const weight = weights?.[index]?.weight ?? 1;
    const load = usedSeats(servers[index] as ServerState) / weight;
    if (weight > 0 && (best < 0 || load < bestLoad)) {
      best = index;
      bestLoad = load;
    }
  }
  return best < 0 ? leastUsed(left, servers) : best;
}

function cascade(
  left: readonly number[],
  servers: Situation["servers"],
  steps: Step[],
  layout: PoolLayout,
): number | undefined {
  for (const step of steps) {
    for (const index of layout.byTarget.get(step.target) ?? []) {
      if (left.includes(index) && isBelowThreshold(servers[index] as ServerState, step)) return index;
    }
  }
  return undefined;
}

/** Step 9. `left` is in pool order and not empty. */
export function choose(
  left: readonly number[],
  distribution: CompiledDistribution | undefined,
  { servers, lastRoundRobin }: Situation,
  layout: PoolLayout,
): { index: number; method: ChoiceMethod } {
  switch (distribution?.kind) {
    case undefined:
      return { index: leastUsed(left, servers), method: "LeastUsed" };
    case "Cascade": {
      const index = cascade(left, servers, distribution.steps, layout);
      return index === undefined
        ? { index: leastUsed(left, servers), method: "CascadeOverflow" }
        : { index, method: "Cascade" };
    }
    case "WeightedRoundRobin":
      return { index: leastUsed(left, servers, firstSteps(distribution.steps, layout)), method: "WeightedRoundRobin" };
    case "RoundRobin": {
      const last = layout.addresses.indexOf(lastRoundRobin ?? "");
      return { index: left.find((index) => index > last) ?? (left[0] as number), method: "RoundRobin" };
    }
  }
}
