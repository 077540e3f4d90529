export const GROUPINGS = ["project", "user", "pool", "server", "day"] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** Who used which seats. `pool` is `vendor:feature`; `server` is `host:port`, and empty for a refusal. */
export type UsageNames = Record<Exclude<Grouping, "day">, string>;

/** Narrows a report to one project, user, pool or server, or to several of these at once. */
export type UsageFilter = Partial<UsageNames>;

/** Sums that can be added up in any order. */
export interface Totals {
  /** Requests that got seats. A job of two licences counts twice. */
  jobs: number;
  seatMs: number;
  cost: number;
  /** How many of `jobs` had to wait. */
  waited: number;
  waitMs: number;
  maxWaitMs: number;
  unserved: number;
  denied: number;
  /** Seats that were booked and never checked out. */
  unusedSeatMs: number;
}

export function noTotals(): Totals {
  return { jobs: 0, seatMs: 0, cost: 0, waited: 0, waitMs: 0, maxWaitMs: 0, unserved: 0, denied: 0, unusedSeatMs: 0 };
}

export function addTotals(sum: Totals, more: Totals): void {
  sum.jobs += more.jobs;
  sum.seatMs += more.seatMs;
  sum.cost += more.cost;
  sum.waited += more.waited;
  sum.waitMs += more.waitMs;
  sum.maxWaitMs = Math.max(sum.maxWaitMs, more.maxWaitMs);
  sum.unserved += more.unserved;
  sum.denied += more.denied;
  sum.unusedSeatMs += more.unusedSeatMs;
}

export function countJob(totals: Totals, waitMs: number): void {
  totals.jobs++;
  totals.waitMs += waitMs;
  totals.maxWaitMs = Math.max(totals.maxWaitMs, waitMs);
  if (waitMs > 0) totals.waited++;
}

export function passesFilter(names: UsageNames, { project, user, pool, server }: UsageFilter): boolean {
  return (
    (project === undefined || project === names.project) &&
    (user === undefined || user === names.user) &&
    (pool === undefined || pool === names.pool) &&
    (server === undefined || server === names.server)
  );
}
