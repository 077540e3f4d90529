import { tzOffset } from "@date-fns/tz";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "./time.ts";

/** A zone changes its offset only at such a time. */
export const QUARTER_HOUR_MS = 15 * MINUTE_MS;

/** A stretch of time within one hour of the local clock. A `day` counts local dates from 1970-01-01. */
export interface HourPart {
  day: number;
  hour: number;
  ms: number;
}

export function formatDay(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

export function parseDay(date: string): number {
  return Date.parse(date) / DAY_MS;
}

/** Monday is 0. */
export function weekday(day: number): number {
  return day + 3 - 7 * Math.floor((day + 3) / 7);
}

/** Places instants on one zone's dates and hours. The zone database is slow, so it is asked about once a day. */
export class Calendar {
  readonly #offsets = new Map<number, number>();
  /** The last day of UTC that was asked about and has one offset throughout. */
  #steady = { utcDay: Number.NaN, offset: 0 };

  constructor(readonly timeZone: string) {}

  dayAt(instant: number): number {
    return Math.floor(this.wallTime(instant) / DAY_MS);
  }

  /** The first instant of a local date, which is not midnight where the clocks change then. */
  dayStart(day: number): number {
    const readings = [day - 1, day + 1].map((near) => day * DAY_MS - this.#midnightOffset(near));
    return Math.min(...readings.filter((instant) => this.dayAt(instant) >= day));
  }

  /** The first instant of the calendar month that has this instant, or of one so many months later. */
  monthStart(instant: number, monthsLater = 0): number {
    const date = new Date(this.dayAt(instant) * DAY_MS);
    return this.dayStart(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + monthsLater) / DAY_MS);
  }

  /** Cuts a period at each whole hour of the local clock. */
  *hours(from: number, to: number): Generator<HourPart> {
    for (let at = from; at < to; ) {
      const wall = this.wallTime(at);
      const hours = Math.floor(wall / HOUR_MS);
      const day = Math.floor(hours / 24);
      const end = Math.min(to, Math.round(at - wall) + (hours + 1) * HOUR_MS);
      yield { day, hour: hours - day * 24, ms: end - at };
      at = end;
    }
  }

  /** What the local clock shows, as though it were UTC. */
  wallTime(instant: number): number {
    const utcDay = Math.floor(instant / DAY_MS);
    if (utcDay === this.#steady.utcDay) return instant + this.#steady.offset;
    const offset = this.#midnightOffset(utcDay);
    if (offset !== this.#midnightOffset(utcDay + 1))
      return instant + this.#offsetAt(Math.floor(instant / QUARTER_HOUR_MS));
    this.#steady = { utcDay, offset };
    return instant + offset;
  }

  #midnightOffset(utcDay: number): number {
    return this.#offsetAt(utcDay * (DAY_MS / QUARTER_HOUR_MS));
  }

  /** `quarter` counts quarters of an hour from 1970. */
  #offsetAt(quarter: number): number {
    let offset = this.#offsets.get(quarter);
    if (offset === undefined) {
      offset = Math.round(tzOffset(this.timeZone, new Date(quarter * QUARTER_HOUR_MS)) * MINUTE_MS);
      this.#offsets.set(quarter, offset);
    }
    return offset;
  }
}

const calendars = new Map<string, Calendar>();

/** Shared, so that what one replay has looked up serves the next. */
export function calendarOf(timeZone: string): Calendar {
  const calendar = calendars.get(timeZone) ?? new Calendar(timeZone);
  calendars.set(timeZone, calendar);
  return calendar;
}
