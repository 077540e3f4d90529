import { MINUTE_MS } from "@usher/engine";

/** The waits that a target can be set to. A chart spaces them evenly, so that minutes and days both show. */
export const WAIT_STOPS = [0, 1, 2, 5, 10, 15, 20, 30, 60, 120, 240, 480, 720, 1440, 4320].map(
  (minutes) => minutes * MINUTE_MS,
);

/** From 0 to 1. A wait beyond the last stop, or one that never ends, is at the top. */
export function waitHeight(waitMs: number | null): number {
  const next = waitMs === null ? -1 : WAIT_STOPS.findIndex((stop) => stop > waitMs);
  const [below, above] = [WAIT_STOPS[next - 1], WAIT_STOPS[next]];
  if (waitMs === null || below === undefined || above === undefined) return 1;
  return (next - 1 + (waitMs - below) / (above - below)) / (WAIT_STOPS.length - 1);
}
