import { groupBy } from "@usher/engine";
import type { Period } from "./totals.ts";

export interface PoolGap extends Period {
  pool: string;
}

/** A time in which polls did not watch some pools, so that their outside use is unknown. */
export interface Gap {
  from: string;
  to: string;
  pools: string[];
}

/** The parts of `period` that lie in none of `watched`. */
export function gapsIn(period: Period, pool: string, watched: readonly Period[]): PoolGap[] {
  const gaps: PoolGap[] = [];
  let from = period.from;
  for (const next of [...watched.toSorted((a, b) => a.from - b.from), { from: period.to, to: period.to }]) {
    const to = Math.min(next.from, period.to);
    if (from < to) gaps.push({ pool, from, to });
    from = Math.max(from, next.to);
  }
  return gaps;
}

/** A server that is down leaves the same gap in each of its pools. The longest come first. */
export function joinGaps(gaps: readonly PoolGap[]): Gap[] {
  const longestFirst = gaps.toSorted((a, b) => b.to - b.from - (a.to - a.from));
  return Array.from(groupBy(longestFirst, ({ from, to }) => `${from} ${to}`).values(), (same) => {
    const { from, to } = same[0] as PoolGap;
    return {
      from: new Date(from).toISOString(),
      to: new Date(to).toISOString(),
      pools: [...new Set(same.map(({ pool }) => pool))],
    };
  });
}
