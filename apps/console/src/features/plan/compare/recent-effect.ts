import type { Edit, Locale } from "@usher/engine";
import { describeComparison } from "@usher/simulator";
import { api } from "../../../api/simulation.ts";
import type { FinishedRun } from "../simulator/use-run.ts";

interface RecentEffect {
  requests: number;
  /** How many of them would have fared differently. */
  changed: number;
  line: string;
}

/** What the edits would have done to the last four weeks of live traffic. Undefined if there has been none. */
export async function effectOnRecentTraffic(
  edits: readonly Edit[],
  locale: Locale,
  signal?: AbortSignal,
): Promise<RecentEffect | undefined> {
  const response = await api.compare.$post({ json: { edits: [...edits] } }, { init: { signal } });
  const { run } = (await response.json()) as { run: FinishedRun | null };
  if (run === null) return undefined;
  const { report } = run;
  const line = describeComparison(report, locale);
  return { requests: report.workload.requests, changed: report.comparison?.changed ?? 0, line };
}
