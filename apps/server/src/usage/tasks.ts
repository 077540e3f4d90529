import {
  type ChosenDays,
  GROUPINGS,
  type Grouping,
  replayUsage,
  type UsageFilter,
  type UsageReport,
  usageCsv,
} from "@usher/advice";
import type { Locale } from "@usher/engine";
import type { Side } from "@usher/simulator";
import { invalidInput } from "../http/input.ts";
import { type LivePeriod, liveUsage, sumDays, type UsageContext } from "./live-usage.ts";
import { messages } from "./messages.ts";

export interface UsageJob {
  source: LivePeriod | { run: string; side: Side; days: ChosenDays };
  filter: UsageFilter;
  locale: Locale;
}

export interface UsageAnswer extends UsageReport {
  /** How many rows each list has, before `limit`. */
  counts: Record<Grouping | "gaps" | "noSeat" | "strays", number>;
  /** The sample site's made-up history is part of it. */
  hasSamples: boolean;
}

async function makeReport({ source, filter, locale }: UsageJob, context: UsageContext): Promise<UsageReport> {
  if (!("run" in source)) return liveUsage(source, filter, context);
  const { side } = source;
  const run = await context.stored.run(source.run, locale);
  const tables = (await context.stored.tablesOf(run, locale))[side];
  if (!tables) throw invalidInput([{ path: "side", message: messages[locale].noDraft }], locale);
  return replayUsage({ ...run.conditions, ...tables, coverage: run.report.workload.coverage }, filter, source.days);
}

async function reportUsage(job: UsageJob & { limit: number }, context: UsageContext): Promise<UsageAnswer> {
  const report = await makeReport(job, context);
  const counts = {} as UsageAnswer["counts"];
  for (const grouping of GROUPINGS) {
    counts[grouping] = report.by[grouping].length;
    if (grouping !== "day") report.by[grouping].splice(job.limit);
  }
  const { gaps, noSeat, strays } = report;
  const lists = {
    gaps: gaps.slice(0, job.limit),
    noSeat: noSeat.slice(0, job.limit),
    strays: strays.slice(0, job.limit),
  };
  return {
    ...report,
    ...lists,
    hasSamples: "hasSamples" in job.source && job.source.hasSamples,
    counts: { ...counts, gaps: gaps.length, noSeat: noSeat.length, strays: strays.length },
  };
}

async function exportUsage(job: UsageJob & { by: Grouping }, context: UsageContext): Promise<string> {
  return usageCsv(await makeReport(job, context), job.by);
}

/** What a usage worker can be asked to do. */
export const tasks = { reportUsage, exportUsage, sumDays };
