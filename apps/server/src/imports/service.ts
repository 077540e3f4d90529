import type { MiddlewareHandler } from "hono";
import pLimit from "p-limit";
import type { PolicyService } from "../policy/service.ts";
import { type PolicySupply, supplyPolicy } from "../threads/policy-supply.ts";
import { WorkerPool } from "../threads/worker-pool.ts";
import type { tasks } from "./tasks.ts";

export type ImportSupplies = { policy: PolicySupply };
export type ImportWorkers = WorkerPool<typeof tasks, ImportSupplies>;

export interface ImportsService {
  workers: ImportWorkers;
  /** Makes a history wait for its turn before its body is read, which bounds the memory of all of them together. */
  takeTurn: MiddlewareHandler;
  close(): Promise<void>;
}

const HISTORIES_AT_ONCE = 2;

export function startImports({ policy }: { policy: Pick<PolicyService, "at"> }): ImportsService {
  const limit = pLimit(HISTORIES_AT_ONCE);
  // One more worker than histories, so that a status report never waits for them.
  const limits = { workers: HISTORIES_AT_ONCE + 1, waiting: 64, idleMs: 30_000 };
  const workers: ImportWorkers = new WorkerPool("import", limits, { policy: supplyPolicy(policy) });
  return { workers, takeTurn: (_c, next) => limit(next), close: () => workers.close() };
}
