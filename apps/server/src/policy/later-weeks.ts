import { effectiveWindow, type LocalClock, MINUTE_MS, type Scheduled } from "@usher/engine";

const MINUTES_IN_DAY = 1440;
const WEEK_MS = 7 * MINUTES_IN_DAY * MINUTE_MS;
/** Bounds the work of a write that schedules thousands of rules. */
const MOST_WEEKS = 60;

/** The instants at which the effective windows of these documents open or close, earliest first. */
export function windowEdges(documents: readonly Scheduled[]): number[] {
  const scheduled = documents.filter(({ effectiveFrom, effectiveTo }) => effectiveFrom ?? effectiveTo);
  const edges = scheduled.map(effectiveWindow).flatMap(({ from, to }) => [from, to]);
  return [...new Set(edges)].filter(Number.isFinite).sort((a, b) => a - b);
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
