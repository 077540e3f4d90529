import type { Locale } from "@usher/engine";
import { formatDuration, type Totals } from "@usher/simulator";
import { messages } from "../messages.ts";
import type { WaitTarget } from "./question.ts";

/** Only the part of the target that bears on these pools: the jobs', the desktops', or both. */
export function describeTarget(
  { percentile, waitMs, desktopPercentile }: WaitTarget,
  pools: readonly Pick<Totals, "jobs" | "outside">[],
  locale: Locale,
): string {
  const hasDesktops = pools.some(({ outside }) => outside.requests > 0);
  const hasJobs = !hasDesktops || pools.some(({ jobs }) => jobs.asked > 0);
  const wait = waitMs === 0 ? undefined : formatDuration(waitMs, locale);
  return messages[locale].target(
    hasJobs ? { percent: percentile, wait } : undefined,
    hasDesktops ? desktopPercentile : undefined,
  );
}
