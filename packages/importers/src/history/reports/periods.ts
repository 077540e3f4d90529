import { median } from "../demands.ts";

/** From and to. */
export type Period = [number, number];

/** A report may come late, but one that is missing leaves twice the usual interval. */
const LONGEST_STEP = 1.75;

export function usualInterval(times: readonly number[]): number {
  return median(times.slice(1).map((at, index) => at - (times[index] ?? at))) ?? 0;
}

/** The time between reports that were read, but for where one failed or is missing. Both lists are in order. */
export function watchedPeriods(times: readonly number[], failures: readonly number[], interval: number): Period[] {
  const periods: Period[] = [];
  let next = 0;
  for (const at of times) {
    let hasFailed = false;
    const last = periods.at(-1);
    for (; (failures[next] ?? at) < at; next++) hasFailed ||= failures[next] !== last?.[1];
    if (last && !hasFailed && at - last[1] <= interval * LONGEST_STEP) last[1] = at;
    else periods.push([at, at]);
  }
  return periods;
}

export function joinPeriods(periods: readonly Period[]): Period[] {
  const joined: Period[] = [];
  for (const [from, to] of periods.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined;
}

/** The time that lies in a period of every list. No list's own periods overlap. */
export function commonMs(lists: readonly (readonly Period[])[]): number {
  const edges = lists.flat().flatMap(([from, to]) => [
    { at: from, by: 1 },
    { at: to, by: -1 },
  ]);
  let [open, last, sum] = [0, 0, 0];
  for (const { at, by } of edges.sort((a, b) => a.at - b.at)) {
    if (open === lists.length) sum += at - last;
    open += by;
    last = at;
  }
  return sum;
}
