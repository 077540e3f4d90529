import { LIMITS } from "@usher/engine";

export const SIMULATION_LIMITS = {
  requests: 1_000_000,
  events: 100_000,
  maxRetries: 1_000,
  spanMs: LIMITS.spanMs,
  /** Rules, conditions and servers listed by all the traces of one answer. */
  explainedItems: 1_000_000,
} as const;
