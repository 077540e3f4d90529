import { DAY_MS, HOUR_MS, MINUTE_MS } from "@usher/engine";
import type { ChangedRow } from "../comparison.ts";
import type { Workload } from "../workload.ts";

/** Jobs by when they asked, in steps from the workload's start. */
export interface EffectSeries {
  stepMs: number;
  matched: number[];
  later: number[];
  sooner: number[];
  refused: number[];
}

const MOST_STEPS = 32;
const ROUND_STEPS = [MINUTE_MS, 10 * MINUTE_MS, HOUR_MS, 6 * HOUR_MS, DAY_MS, 7 * DAY_MS];

export function seriesOf(
  { table, profile: { spanMs } }: Workload,
  matched: readonly number[],
  changed: readonly ChangedRow[],
): EffectSeries {
  const stepMs =
    ROUND_STEPS.find((step) => spanMs / step < MOST_STEPS) ?? Math.ceil((spanMs + 1) / MOST_STEPS / DAY_MS) * DAY_MS;
  const zeros = (): number[] => new Array(Math.floor(spanMs / stepMs) + 1).fill(0);
  const series = { stepMs, matched: zeros(), later: zeros(), sooner: zeros(), refused: zeros() };
  const stepAt = (row: number): number => Math.floor((table.atMs[row] as number) / stepMs);
  for (const row of matched) (series.matched[stepAt(row)] as number)++;
  for (const { row, change } of changed)
    if (change === "later" || change === "sooner" || change === "refused") (series[change][stepAt(row)] as number)++;
  return series;
}
