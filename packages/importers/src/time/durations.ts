import { DAY_MS, HOUR_MS, MINUTE_MS } from "@usher/engine";
import { SECOND } from "./wall-time.ts";

export const DURATION_UNITS = ["milliseconds", "seconds", "minutes", "hours"] as const;
export type DurationUnit = (typeof DURATION_UNITS)[number];

export const UNIT_MS: Record<DurationUnit, number> = {
  milliseconds: 1,
  seconds: SECOND,
  minutes: MINUTE_MS,
  hours: HOUR_MS,
};

const UNIT_WORDS: [DurationUnit, RegExp][] = [
  ["milliseconds", /^(?:ms|msecs?|millis|milliseconds?|ミリ秒)$/],
  ["seconds", /^(?:s|secs?|seconds?|raw|秒)$/],
  ["minutes", /^(?:m|mins?|minutes?|分)$/],
  ["hours", /^(?:h|hrs?|hours?|時間)$/],
];

export function unitNamed(word: string): DurationUnit | undefined {
  return UNIT_WORDS.find(([, pattern]) => pattern.test(word))?.[0];
}

const CLOCK = /^(?:(\d{1,4})-)?(\d{1,5}):([0-5]\d)(?::([0-5]\d(?:\.\d{1,6})?))?$/;
const WORDS = /^(?:\d{1,9}(?:\.\d{1,6})? ?[a-z]{1,12} ?){1,4}$/;

/**
 * Reads `1-02:30:00`, `2:30:00`, `1h 30m` and `90 min`. Two parts, as in `2:30`, are hours and minutes or minutes and
 * seconds: `leadingUnit` is asked which.
 */
export function parseDuration(text: string, leadingUnit: () => DurationUnit): number | undefined {
  const [, days, first, second, third] = CLOCK.exec(text) ?? [];
  if (first !== undefined) {
    const unit = third !== undefined || days !== undefined || leadingUnit() === "hours" ? HOUR_MS : MINUTE_MS;
    return (
      Number(days ?? 0) * DAY_MS + Number(first) * unit + (Number(second) * unit) / 60 + Number(third ?? 0) * SECOND
    );
  }
  const lower = text.toLowerCase();
  if (!WORDS.test(lower)) return undefined;
  let total = 0;
  for (const [, amount, word = ""] of lower.matchAll(/([\d.]+) ?([a-z]+)/g)) {
    const unit = unitNamed(word);
    if (unit === undefined && !/^d(?:ays?)?$/.test(word)) return undefined;
    total += Number(amount) * (unit === undefined ? DAY_MS : UNIT_MS[unit]);
  }
  return total;
}
