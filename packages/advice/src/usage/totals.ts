import { HOUR_MS } from "@usher/engine";

export const USAGE_FILTERS = ["project", "user", "group", "pool", "server"] as const;
export const GROUPINGS = [...USAGE_FILTERS, "day"] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** Narrows a report to one name, or to several at once. `pool` is `vendor:feature`, and `server` is `host:port`. */
export type UsageFilter = Partial<Record<(typeof USAGE_FILTERS)[number], string>>;

/** From one instant up to another, in epoch milliseconds; or, where it says so, a first and a last day. */
export interface Period {
  from: number;
  to: number;
}

/** What is summed, by its position in a row of sums. Stored days hold these numbers, so none may change. */
export const MEASURE = {
  jobs: 0,
  waited: 1,
  unserved: 2,
  denied: 3,
  throttled: 4,
  unknownPool: 5,
  /** The jobs' requests that got seats, which waits are averaged over. */
  admitted: 6,
  waitMs: 7,
  maxWaitMs: 8,
  seatMs: 9,
  outsideSeatMs: 10,
  unusedSeatMs: 11,
  cost: 12,
  checkouts: 13,
  foundNoSeat: 14,
} as const;

/** The measures before this one count jobs, each of them once. */
export const JOB_COUNTS_END = MEASURE.admitted;
/** From here on come the seat-milliseconds in each hour of the day. */
export const FIRST_HOUR = 32;

export interface UsageFigures {
  /** Jobs that started. Like each count of jobs, it counts a job of two licences once. */
  jobs: number;
  /** How many of `jobs` had to wait. */
  waited: number;
  /** Jobs that never started: for lack of seats, by a `Deny`, after a throttle's retries. */
  unserved: number;
  denied: number;
  throttled: number;
  /** Jobs and outside requests for a pool that is not in the inventory. */
  unknownPool: number;
  /** Over the jobs' admitted requests. Null where jobs asked and none started. */
  meanWaitMs: number | null;
  maxWaitMs: number | null;
  seatHours: number;
  /** The part of `seatHours` that was taken outside Usher. */
  outsideSeatHours: number;
  /** Booked, and never checked out. */
  unusedSeatHours: number;
  cost: number;
  /** Outside checkouts that began. */
  checkouts: number;
  /** Outside requests that got no seat at once. Only a replay can tell. */
  foundNoSeat: number;
}

export function noSums(): Float64Array {
  return new Float64Array(Object.keys(MEASURE).length);
}

export function addTo(sums: Float64Array | number[], measure: number, value: number): void {
  const sum = sums[measure] ?? 0;
  sums[measure] = measure === MEASURE.maxWaitMs ? Math.max(sum, value) : sum + value;
}

export function readSums(sums: Float64Array): UsageFigures {
  const sum = (name: keyof typeof MEASURE): number => sums[MEASURE[name]] as number;
  const noneStarted =
    sum("admitted") === 0 && sum("unserved") + sum("denied") + sum("throttled") + sum("unknownPool") > 0;
  return {
    jobs: sum("jobs"),
    waited: sum("waited"),
    unserved: sum("unserved"),
    denied: sum("denied"),
    throttled: sum("throttled"),
    unknownPool: sum("unknownPool"),
    meanWaitMs: noneStarted ? null : sum("waitMs") / Math.max(1, sum("admitted")),
    maxWaitMs: noneStarted ? null : sum("maxWaitMs"),
    seatHours: sum("seatMs") / HOUR_MS,
    outsideSeatHours: sum("outsideSeatMs") / HOUR_MS,
    unusedSeatHours: sum("unusedSeatMs") / HOUR_MS,
    cost: sum("cost"),
    checkouts: sum("checkouts"),
    foundNoSeat: sum("foundNoSeat"),
  };
}
