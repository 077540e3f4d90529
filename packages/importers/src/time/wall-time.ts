import { DAY_MS, HOUR_MS, MINUTE_MS } from "@usher/engine/basics";

/** What a wall clock shows, as the milliseconds that a UTC clock showing the same would stand for. */
export type WallTime = number;

export const SECOND = 1_000;

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const FIRST_YEAR = 1971;
const LAST_YEAR = 2199;

/** From 1, or 0 for a word that is no English month. */
export function monthNumber(name: string): number {
  return MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;
}

/** Undefined for a day that the calendar lacks, or that no licence server can have seen. */
export function midnight(year: number, month: number, day: number): WallTime | undefined {
  if (!(year >= FIRST_YEAR && year <= LAST_YEAR && month >= 1 && month <= 12 && day >= 1)) return undefined;
  const time = Date.UTC(year, month - 1, day);
  return day <= 28 || time < Date.UTC(year, month, 1) ? time : undefined;
}

export function timeOfDay(hours: number, minutes: number, seconds = 0): number {
  return hours * HOUR_MS + minutes * MINUTE_MS + seconds * SECOND;
}

const twoDigits = (value: number): string => (value < 10 ? `0${value}` : `${value}`);

/** `2027-03-01`. By hand, because `toISOString` would take most of the time of reading a report. */
export function formatDay(time: WallTime): string {
  const date = new Date(time);
  return `${date.getUTCFullYear()}-${twoDigits(date.getUTCMonth() + 1)}-${twoDigits(date.getUTCDate())}`;
}

/** `2027-03-01T09:05`: no zone, because the text that it came from had none. */
export function formatWallTime(time: WallTime): string {
  const minutes = Math.floor((time % DAY_MS) / MINUTE_MS);
  return `${formatDay(time)}T${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
}
