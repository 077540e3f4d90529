export const SIMULATION_LIMITS = {
  requests: 1_000_000,
  events: 100_000,
  maxRetries: 1_000,
  /** A century: the latest time and the longest wait or duration, so that every sum is a valid date. */
  spanMs: 100 * 366 * 86_400_000,
  /** Rules, conditions and servers listed by all the traces of one answer. */
  explainedItems: 1_000_000,
} as const;
