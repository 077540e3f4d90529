import { effectiveWindow, type LocalClock, type Scheduled } from "@usher/engine";
import type { Change } from "./policy-set.ts";

const MINUTE_MS = 60_000;
const MINUTES_IN_DAY = 1440;
const WEEK_MS = 7 * MINUTES_IN_DAY * MINUTE_MS;
/** Bounds the work of a write that schedules thousands of rules. */
const MOST_WEEKS = 60;

function edgesOf(item: Scheduled): number[] {
  const { from, to } = effectiveWindow(item);
  return [from, to].filter(Number.isFinite);
}

/** The last instant at which an effective window of these items opens or closes. */
export function lastEdgeOf(items: readonly Scheduled[]): number {
  return items.flatMap(edgesOf).reduce((last, edge) => Math.max(last, edge), -Infinity);
}

/** Now, and each later instant at which a changed rule or reservation begins or ends, earliest first. */
export function turningPoints(changes: readonly Change[], now: number): number[] {
  const edges = changes.flatMap((change) =>
    change.kind === "rule" || change.kind === "reservation"
      ? [change.before, change.after].flatMap((side) => (side ? edgesOf(side) : []))
      : [],
  );
  return [now, ...new Set(edges.filter((edge) => edge > now))].sort((a, b) => a - b);
}

/** The same weekday and time on the wall, some weeks on. */
function weeksAfter(start: number, weeks: number, clock: LocalClock): number {
  const wanted = clock(start).minuteOfDay;
  const instant = start + weeks * WEEK_MS;
  const drift = clock(instant).minuteOfDay - wanted;
  return instant - (drift - Math.round(drift / MINUTES_IN_DAY) * MINUTES_IN_DAY) * MINUTE_MS;
}

/** For each of the rising `points` after `start`, the next time that its weekday and time of day come round. */
export function laterWeeks(start: number, points: readonly number[], clock: LocalClock): number[] {
  const instants: number[] = [];
  for (const point of points) {
    if (point <= (instants.at(-1) ?? start)) continue;
    let weeks = Math.floor((point - start) / WEEK_MS);
    while (weeksAfter(start, weeks, clock) < point) weeks++;
    if (instants.push(weeksAfter(start, weeks, clock)) === MOST_WEEKS) break;
  }
  return instants;
}
