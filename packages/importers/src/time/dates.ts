import { DAY_MS, MINUTE_MS } from "@usher/engine";
import { midnight, monthNumber, SECOND, timeOfDay, type WallTime } from "./wall-time.ts";
import { Zone } from "./zone.ts";

export const DATE_ORDERS = ["day-first", "month-first"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const ISO = /^\d{4}-\d\d-\d\d[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\dZ?$/;
const TIME =
  /(?:^|[T\s_])(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,9}))?)?(?: ?([ap])\.?m\b\.?)?(?: ?(Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?)?/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const YEAR_FIRST = /^(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?$|^(\d{4})(\d\d)(\d\d)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})\.?,?[- /]?(\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/i;
const SPREADSHEET_SERIAL = /^[3-6]\d{4}(?:[.,]\d{1,20})?$/;
const SERIAL_OF_1970 = 25_569;
const MAX_LENGTH = 64;

/** The order that the dates of a text prove, by a number above 12; undefined if none does, or they disagree. */
export function provenDateOrder(text: string): DateOrder | undefined {
  const proven = new Set<DateOrder>();
  for (const [, first, second] of text.matchAll(/(?<![\w./-])(\d\d?)[-/](\d\d?)[-/](?:\d{4}|\d\d)(?![\d./-])/g)) {
    if (Number(first) > 12 && Number(second) <= 12) proven.add("day-first");
    if (Number(second) > 12 && Number(first) <= 12) proven.add("month-first");
  }
  return proven.size === 1 ? [...proven][0] : undefined;
}

const ZERO = 48;
const twoDigitsAt = (text: string, at: number): number =>
  10 * (text.charCodeAt(at) - ZERO) + text.charCodeAt(at + 1) - ZERO;

function fullYear(digits = ""): number {
  return Number(digits) + (digits.length === 2 ? 2000 : 0);
}

function parseDay(text: string, order: () => DateOrder): WallTime | undefined {
  const yearFirst = YEAR_FIRST.exec(text)?.slice(1).filter(Boolean).map(Number);
  if (yearFirst) return midnight(yearFirst[0] ?? 0, yearFirst[1] ?? 0, yearFirst[2] ?? 0);
  const [, first, separator, second, year] = YEAR_LAST.exec(text) ?? [];
  if (year !== undefined) {
    const dayFirst = midnight(fullYear(year), Number(second), Number(first));
    const monthFirst = midnight(fullYear(year), Number(first), Number(second));
    // No convention writes the month first with dots.
    if (separator === "." || dayFirst === monthFirst) return dayFirst;
    return order() === "day-first" ? dayFirst : monthFirst;
  }
  const dayThenName = DAY_THEN_NAME.exec(text);
  if (dayThenName) return midnight(fullYear(dayThenName[3]), monthNumber(dayThenName[2] ?? ""), Number(dayThenName[1]));
  const nameThenDay = NAME_THEN_DAY.exec(text);
  if (nameThenDay) return midnight(Number(nameThenDay[3]), monthNumber(nameThenDay[1] ?? ""), Number(nameThenDay[2]));
  return undefined;
}

/** The one spelling that most files use, read without the work that the others need. */
export function parseIsoInstant(text: string, zone: Zone, notBefore?: number): number | undefined {
  if (text.length < 19 || !ISO.test(text)) return undefined;
  const day = midnight(100 * twoDigitsAt(text, 0) + twoDigitsAt(text, 2), twoDigitsAt(text, 5), twoDigitsAt(text, 8));
  if (day === undefined) return undefined;
  const wall = day + timeOfDay(twoDigitsAt(text, 11), twoDigitsAt(text, 14), twoDigitsAt(text, 17));
  return text.length > 19 ? wall : zone.instant(wall, notBefore);
}

/**
 * An instant, from a date and time as programs and spreadsheets write them. One without an offset is in `zone`, and
 * in a repeated hour is taken to be no earlier than `notBefore`. `order` is asked only where the date needs it.
 */
export function parseInstant(text: string, zone: Zone, order: () => DateOrder, notBefore?: number): number | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  if (/^[1-4]\d{9}(?:\.\d+)?$/.test(text)) return Math.round(Number(text) * SECOND);
  if (/^[1-4]\d{12}$/.test(text)) return Number(text);
  if (SPREADSHEET_SERIAL.test(text)) {
    const seconds = Math.round(((Number(text.replace(",", ".")) - SERIAL_OF_1970) * DAY_MS) / SECOND);
    return zone.instant(seconds * SECOND, notBefore);
  }

  const [time = "", hours = "0", minutes = "0", seconds = "0", fraction = "0", half, utc, sign, ...offset] =
    TIME.exec(text) ?? [];
  const date = text
    .replace(time, time && " ")
    .replace(/\s+/g, " ")
    .replace(WEEKDAY, "")
    .trim()
    .replace(/,$| at$/, "");
  const day = parseDay(date, order);
  if (day === undefined || Number(hours) > (half ? 12 : 24)) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  const wall = day + timeOfDay(hour, Number(minutes), Number(seconds)) + Math.round(Number(`0.${fraction}`) * SECOND);
  if (sign) return wall - Number(`${sign}1`) * (Number(offset[0]) * 60 + Number(offset[1] ?? 0)) * MINUTE_MS;
  return utc ? wall : zone.instant(wall, notBefore);
}

const UTC = new Zone("UTC");

/** A time that can be read in only one way, for a reader that has nobody to ask whether the day comes first. */
export function parseCertainTime(text: string): WallTime | undefined {
  const [dayFirst, monthFirst] = DATE_ORDERS.map((order) => parseInstant(text, UTC, () => order));
  return dayFirst === undefined ? monthFirst : (monthFirst ?? dayFirst) === dayFirst ? dayFirst : undefined;
}
