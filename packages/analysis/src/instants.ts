import { type LocalClock, MINUTE_MS } from "@usher/engine";
import type { Ranges } from "./logic/ranges.ts";
import { domainIn, type Model } from "./logic/solver.ts";
import type { Texts } from "./logic/texts.ts";
import { factVariable, INSTANT } from "./variables.ts";

/** Zones change their offsets on quarter hours, so local time runs evenly within one. */
const QUARTER_MS = 15 * MINUTE_MS;
/** Two weeks hold every time of every weekday, even across a change of the clocks. */
const MAX_QUARTERS = 15 * 96;

/** The first instant of the model whose local day and time fit it too. */
export function firstInstant(model: Model, clock: LocalClock): number | "none" | "gaveUp" {
  const days = domainIn<Texts>(model, factVariable("dayOfWeek"));
  const minutes = domainIn<Ranges>(model, factVariable("timeOfDay"));
  let quarters = 0;
  for (const [from, until] of domainIn<Ranges>(model, INSTANT).spans()) {
    if (from === -Infinity) return "gaveUp";
    for (let start = from; start < until; ) {
      if (++quarters > MAX_QUARTERS) return "gaveUp";
      const end = Math.min(until, (Math.floor(start / QUARTER_MS) + 1) * QUARTER_MS);
      const { day, minuteOfDay } = clock(start);
      const startMinute = Math.floor(start / MINUTE_MS);
      const minute = days.has(day) ? minutes.firstFrom(minuteOfDay) : Infinity;
      const instant = Math.max(start, (startMinute + Number(minute) - minuteOfDay) * MINUTE_MS);
      if (instant < end) return instant;
      start = end;
    }
  }
  return "none";
}
