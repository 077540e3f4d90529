/**
 * The life of a job, written once. Commands read a `JobState` and emit events; `applyJobEvent` alone changes it.
 * A replay feeds it from an agenda, and the server journals its events.
 */
export * from "./apply.ts";
export * from "./commands.ts";
export * from "./copy-pools.ts";
export { refusalIn } from "./decide-job.ts";
export * from "./events.ts";
export * from "./invariants.ts";
export * from "./job.ts";
export * from "./job-state.ts";
export * from "./outside.ts";
export * from "./queue/forecast.ts";
export * from "./queue/move-queue.ts";
export type { PoolState } from "./queue/pool-state.ts";
export * from "./queue/reasons.ts";
