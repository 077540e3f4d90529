import { type Calendar, type Coverage, calendarOf, DAY_MS } from "@usher/engine";
import type { Basis } from "./basis.ts";

/** From and to, in ms from the start of the history. */
export type WatchedPeriods = Coverage["watched"][number]["periods"];

/** How long some pools were observed. */
export interface Observed {
  /** Those on which polls watched them or, without polls, on which they have requests. */
  days: number;
  /** What a year is scaled from. */
  weeks: number;
}

/** A longer stretch in which no pool has a request is taken for a hole in the history. */
const LONGEST_QUIET_DAYS = 28;

/** Takes a history of so many weeks to stand for a whole year. */
export function perYear(amount: number, { weeks }: Pick<Observed, "weeks">): number {
  return (amount * 52) / weeks;
}

export function totalMs(periods: WatchedPeriods): number {
  return periods.reduce((sum, [from, to]) => sum + to - from, 0);
}

function lengthMs(times: Float64Array): number {
  if (times.length === 0) return 0;
  return times.reduce((a, b) => Math.max(a, b)) - times.reduce((a, b) => Math.min(a, b));
}

/** Counts the calendar days of a history, in its time zone. */
export class ObservedDays {
  readonly #calendar: Calendar;
  /** The first and last day of each hole. */
  readonly #holes: [first: number, last: number][];

  constructor(private readonly basis: Basis) {
    this.#calendar = calendarOf(basis.conditions.timeZone);
    const days = this.#daysOf(basis.workload.table.atMs);
    this.#holes = days.flatMap((day, at) => {
      const first = (days[at - 1] ?? day) + 1;
      return day - first > LONGEST_QUIET_DAYS ? [[first, day - 1] as [number, number]] : [];
    });
  }

  /** Of the pools that have requests at these times, and that polls watched in these periods if at all. */
  of(times: Float64Array, watched: WatchedPeriods | undefined): Observed {
    const asked = this.#daysOf(times);
    if (watched === undefined) {
      // A week from noon to noon touches eight days. Taking it for two weeks would halve its yearly cost.
      const first = asked[0] ?? 0;
      const span = this.#countOutsideHoles(first, first + Math.floor(lengthMs(times) / DAY_MS));
      return { days: asked.length, weeks: Math.max(1, Math.ceil(span / 7)) };
    }
    const polled = new Set<number>();
    let span = 0;
    for (const [from, to] of watched) {
      const [first, last] = [this.#dayAt(from), this.#dayAt(Math.max(from, to - 1))];
      for (let day = first; day <= last; day++) polled.add(day);
      span += (to - from) / DAY_MS - (last - first + 1 - this.#countOutsideHoles(first, last));
    }
    // Jobs go on running, and costing, while polls fail.
    span += asked.filter((day) => !polled.has(day)).length;
    return { days: polled.size, weeks: Math.max(1, Math.ceil(Math.round(span) / 7)) };
  }

  #countOutsideHoles(first: number, last: number): number {
    const overlap = ([from, to]: [number, number]): number =>
      Math.max(0, Math.min(to, last) - Math.max(from, first) + 1);
    return this.#holes.reduce((days, hole) => days - overlap(hole), last - first + 1);
  }

  #daysOf(times: Iterable<number>): number[] {
    const days = new Set<number>();
    for (const atMs of times) days.add(this.#dayAt(atMs));
    return [...days].sort((a, b) => a - b);
  }

  #dayAt(atMs: number): number {
    return this.#calendar.dayAt(this.basis.conditions.start + atMs);
  }
}
