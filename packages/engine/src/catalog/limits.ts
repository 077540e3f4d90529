export const LIMITS = {
  rules: 20_000,
  reservations: 20_000,
  conditions: 2_000,
  /** Groups inside groups, the root included. */
  depth: 32,
  actions: 64,
  listValues: 10_000,
  textLength: 1_024,
  idLength: 128,
  pools: 100_000,
  serversInPool: 256,
  /** Keeps every sum and product of seats exact. */
  seats: 2_147_483_647,
} as const;
