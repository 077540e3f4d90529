import type { Core } from "../core.ts";
import type { PolicyService } from "../policy/service.ts";
import type { SimulationService } from "../simulation/service.ts";
import type { Supplies } from "../simulation/tasks/stored-inputs.ts";
import { WorkerPool } from "../threads/worker-pool.ts";
import type { tasks } from "./tasks.ts";

interface AdviceDeps extends Core {
  policy: Pick<PolicyService, "current" | "refresh">;
  simulation: Pick<SimulationService, "supplies">;
}

/** Threads of their own, so that no replay waits behind a search. */
export type AdviceWorkers = WorkerPool<typeof tasks, Supplies>;

export interface AdviceServices extends AdviceDeps {
  advice: AdviceWorkers;
}

export function startAdvice({ config, simulation }: AdviceDeps): AdviceWorkers {
  const limits = { workers: config.simulationRuns, waiting: 16, idleMs: 300_000, retireAfterMs: 10_000 };
  return new WorkerPool("advice", limits, simulation.supplies);
}
