import { DAY_MS } from "../time.ts";

export const LIMITS = {
  rules: 20_000,
  reservations: 20_000,
  lists: 1_000,
  /** Every write runs every check, so both are bounded. */
  checks: 1_000,
  requestsInCheck: 1_000,
  conditions: 2_000,
  /** Groups inside groups, the root included. */
  depth: 32,
  actions: 64,
  listValues: 10_000,
  textLength: 1_024,
  idLength: 128,
  pools: 100_000,
  serversInPool: 256,
  draws: 16,
  /** Keeps every sum and product of seats exact. */
  yearlyPrice: 1_000_000_000_000,
  seats: 2_147_483_647,
  /** A century: the latest time and the longest wait or duration, so that every sum is a valid date. */
  spanMs: 100 * 366 * DAY_MS,
} as const;
