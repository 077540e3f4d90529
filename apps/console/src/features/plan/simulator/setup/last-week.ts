import { DAY_MS, MINUTE_MS } from "@usher/engine";

const WEEK_MS = 7 * DAY_MS;

/** The seven days up to the end of this minute. */
export function lastWeek(): { from: string; to: string } {
  const to = Math.ceil(Date.now() / MINUTE_MS) * MINUTE_MS;
  return { from: new Date(to - WEEK_MS).toISOString(), to: new Date(to).toISOString() };
}
