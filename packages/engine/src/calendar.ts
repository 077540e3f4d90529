import { tzOffset } from "@date-fns/tz";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "./time.ts";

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
  return (((day + 3) % 7) + 7) % 7;
}

/** Places instants on one zone's dates and hours. The zone database is slow, so it is asked about once a day. */
export class Calendar {
  readonly #midnightOffsets = new Map<number, number>();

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
    const offset = this.#midnightOffset(utcDay);
    return instant + (offset === this.#midnightOffset(utcDay + 1) ? offset : this.#offsetAt(instant));
  }

  #midnightOffset(utcDay: number): number {
    const offset = this.#midnightOffsets.get(utcDay) ?? this.#offsetAt(utcDay * DAY_MS);
    this.#midnightOffsets.set(utcDay, offset);
    return offset;
  }

  #offsetAt(instant: number): number {
    return Math.round(tzOffset(this.timeZone, new Date(instant)) * MINUTE_MS);
  }
}

const calendars = new Map<string, Calendar>();

/** Shared, so that what one replay has looked up serves the next. */
export function calendarOf(timeZone: string): Calendar {
  const calendar = calendars.get(timeZone) ?? new Calendar(timeZone);
  calendars.set(timeZone, calendar);
  return calendar;
}
