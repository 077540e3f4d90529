import { HOUR_MS } from "../time.ts";
import type { Calendar } from "./calendar.ts";

export type UsageNames = Record<"project" | "user" | "pool" | "server", string>;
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

/** What one user of one project did on one server of one pool in one day. */
export interface DailyLine {
  day: number;
  names: UsageNames;
  totals: Totals;
  /** `totals.seatMs`, by hour of the day. */
  hours: number[];
}

export interface HeldSeats {
  seats: number;
  from: number;
  to: number;
}

export function mergeLines(sum: DailyLine, more: DailyLine): void {
  addTotals(sum.totals, more.totals);
  for (const [hour, seatMs] of more.hours.entries()) (sum.hours[hour] as number) += seatMs;
}

/** Sums live traffic into daily lines. Seats that are held over midnight count on each day. */
export class DailyUsage {
  /** By a key that names the line. */
  readonly lines = new Map<string, DailyLine>();

  constructor(private readonly calendar: Calendar) {}

  totalsAt(instant: number, names: UsageNames): Totals {
    return this.#line(this.calendar.dayAt(instant), names).totals;
  }

  addUse(names: UsageNames, { seats, from, to }: HeldSeats, costPerSeatHour: number): void {
    let line: DailyLine | undefined;
    for (const { day, hour, ms } of this.calendar.hours(from, to)) {
      if (line?.day !== day) line = this.#line(day, names);
      (line.hours[hour] as number) += seats * ms;
      line.totals.seatMs += seats * ms;
      line.totals.cost += ((seats * ms) / HOUR_MS) * costPerSeatHour;
    }
  }

  addUnused(names: UsageNames, { seats, from, to }: HeldSeats): void {
    for (const { day, ms } of this.calendar.hours(from, to)) this.#line(day, names).totals.unusedSeatMs += seats * ms;
  }

  #line(day: number, names: UsageNames): DailyLine {
    // No name holds a NUL.
    const key = `${day}\0${names.project}\0${names.user}\0${names.pool}\0${names.server}`;
    const line = this.lines.get(key) ?? { day, names, totals: noTotals(), hours: new Array(24).fill(0) };
    this.lines.set(key, line);
    return line;
  }
}
