import { DAY_MS, HOUR_MS, type Locale, MINUTE_MS } from "@usher/engine";
import { messages } from "./messages.ts";

const MS_IN = { day: DAY_MS, hour: HOUR_MS, minute: MINUTE_MS, second: 1000, millisecond: 1 };

/** In the largest unit that fits, such as "1.5 hrs". */
export function formatDuration(ms: number, locale: Locale = "en"): string {
  const [unit, size] = Object.entries(MS_IN).find(([, each]) => Math.abs(ms) >= each) ?? ["second", MS_IN.second];
  return (ms / size).toLocaleString(locale === "en" ? "en-GB" : locale, {
    style: "unit",
    unit,
    maximumFractionDigits: 1,
  });
}

/** Null is the wait of jobs of which none started. */
export function formatWait(ms: number | null, locale: Locale = "en"): string {
  return ms === null ? messages[locale].neverStarted : formatDuration(ms, locale);
}
