import { type Expiry, LIMITS } from "@usher/engine/basics";
import { formatDay, monthNumber } from "../time/wall-time.ts";

const NAMED = /^(\d\d?)-([a-z]{3})-(\d{1,4})$/i;
const NUMERIC = /^(\d{4})-(\d\d)-(\d\d)$/;
/** Of one feature on one server. The latest are dropped. */
const MOST_DATES = 200;

/** A licence's date, `30-jun-2028`, as `2028-06-30`. Null for one that never comes, and undefined for other text. */
export function parseExpiry(text: string): string | null | undefined {
  if (/^permanent/i.test(text)) return null;
  const named = NAMED.exec(text);
  const [year, month, day] = named
    ? [Number(named[3]), monthNumber(named[2] ?? ""), Number(named[1])]
    : (NUMERIC.exec(text)?.slice(1).map(Number) ?? []);
  if (year === undefined || !month || !day) return undefined;
  if (year === 0) return null;
  const time = Date.UTC(year, month - 1, day);
  return year >= 1970 && month <= 12 && time < Date.UTC(year, month) ? formatDay(time) : undefined;
}

/** Keeps one entry for each date, the earliest first. Permanent seats, whose date is null, get none. */
export function addExpiry(expiries: Expiry[] | undefined, date: string | null, seats?: number): Expiry[] {
  const list = expiries ?? [];
  if (date === null) return list;
  const at = list.findLastIndex((expiry) => expiry.date <= date);
  const same = list[at]?.date === date ? list[at] : undefined;
  if (same && seats !== undefined) same.seats = Math.min(LIMITS.seats, (same.seats ?? 0) + seats);
  if (!same) list.splice(at + 1, 0, seats === undefined ? { date } : { date, seats: Math.min(LIMITS.seats, seats) });
  list.length = Math.min(list.length, MOST_DATES);
  return list;
}

/** What one report shows of a feature's dates. */
export interface ShownExpiries {
  expiries?: readonly Expiry[];
  showsEverySeat?: boolean;
}

/**
 * Lays a report of the day `today` over the dates that are known. One that counts the seats of each date tells all.
 * `lmstat -a` shows only the dates of seats in use, and of licences that it pools only the first. So a known date goes
 * once it has passed, or once every seat is seen to last longer.
 */
export function mergeExpiries(known: readonly Expiry[], report: ShownExpiries, today: string): Expiry[] {
  const { expiries: shown, showsEverySeat } = report;
  if (shown === undefined) return [...known];
  if (shown.every(({ seats }) => seats !== undefined)) return [...shown];
  const isShown = (date: string): boolean => shown.some((each) => each.date === date);
  const isOutlasted = (date: string): boolean => showsEverySeat === true && shown.every((each) => each.date > date);
  const kept = known.filter(({ date }) => isShown(date) || (date >= today && !isOutlasted(date)));
  return shown.reduce((list, { date }) => addExpiry(list, date), kept);
}
