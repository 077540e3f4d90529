import type { Edit, Locale } from "@usher/engine";
import { describeComparison } from "@usher/simulator";
import { json } from "../../api/client.ts";
import { api } from "../simulator/api.ts";

export interface RecentEffect {
  requests: number;
  /** How many of them would have fared differently. */
  changed: number;
  line: string;
}

/** What the edits would have done to the last week of live traffic. Undefined if there has been none. */
export async function effectOnRecentTraffic(
  edits: readonly Edit[],
  locale: Locale,
  signal?: AbortSignal,
): Promise<RecentEffect | undefined> {
  const { run } = await json(api.compare.$post({ json: { edits: [...edits] } }, { init: { signal } }));
  if (run === null) return undefined;
  const { report } = run;
  const line = describeComparison(report, locale);
  return { requests: report.workload.requests, changed: report.comparison?.changed ?? 0, line };
}
