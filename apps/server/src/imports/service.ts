import type { MiddlewareHandler } from "hono";
import pLimit from "p-limit";
import { WorkerPool } from "../threads/worker-pool.ts";
import type { tasks } from "./tasks.ts";

export type ImportWorkers = WorkerPool<typeof tasks>;

export interface ImportsService {
  workers: ImportWorkers;
  /** Makes a history wait for its turn before its body is read, which bounds the memory of all of them together. */
  takeTurn: MiddlewareHandler;
  close(): Promise<void>;
}

const HISTORIES_AT_ONCE = 2;

export function startImports(): ImportsService {
  const limit = pLimit(HISTORIES_AT_ONCE);
  // One more worker than histories, so that a status report never waits for them.
  const workers: ImportWorkers = new WorkerPool("import", {
    workers: HISTORIES_AT_ONCE + 1,
    waiting: 64,
    idleMs: 30_000,
  });
  return { workers, takeTurn: (_c, next) => limit(next), close: () => workers.close() };
}
