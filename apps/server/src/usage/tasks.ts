import {
  Calendar,
  type ChosenDays,
  type DailyLine,
  DailyUsage,
  DayCounter,
  FIRST_HOUR,
  GROUPINGS,
  type Grouping,
  MEASURE,
  replayUsage,
  type UsageFilter,
  type UsageReport,
  UsageReportBuilder,
  usageCsv,
} from "@usher/advice";
import type { Locale } from "@usher/engine";
import type { Side } from "@usher/simulator";
import { invalidInput } from "../http/input.ts";
import type { Use } from "../live/activity.ts";
import type { StoredInputs, Supplies } from "../simulation/tasks/stored-inputs.ts";
import { messages } from "./messages.ts";
import { sumUse } from "./sum-usage.ts";
import type { DayKey, UsageTables } from "./tables.ts";

export interface UsageSupplies extends Supplies {
  usageDays(page: { after: DayKey; lastDay: number }): Promise<UsageTables["usage_days"][]>;
  /** The jobs that still run: lists of `Use`, each as JSON. */
  running(): Promise<string[]>;
}

export interface UsageContext {
  stored: StoredInputs;
  supplies: UsageSupplies;
}

interface LivePeriod {
  firstDay: number;
  lastDay: number;
  now: number;
  timeZone: string;
  revision: number;
}

export interface UsageJob {
  source: LivePeriod | { run: string; side: Side; days: ChosenDays };
  filter: UsageFilter;
  locale: Locale;
}

export interface UsageAnswer extends UsageReport {
  /** How many rows each list has, before `limit`. */
  counts: Record<Grouping | "gaps" | "noSeat", number>;
  /** The sample site's made-up history is part of it. */
  hasSamples?: boolean;
}

async function liveUsage(
  period: LivePeriod,
  filter: UsageFilter,
  { stored, supplies }: UsageContext,
): Promise<UsageReport> {
  const { firstDay, lastDay, now, timeZone, revision } = period;
  const calendar = new Calendar(timeZone);
  const [first] = await supplies.usageDays({ after: { day: 0, key: "" }, lastDay });
  // Days from before Usher ran would thin out the heat map's means.
  const from = calendar.dayStart(Math.max(firstDay, first?.day ?? firstDay));
  const report = new UsageReportBuilder(
    calendar,
    { from, to: Math.min(now + 1, calendar.dayStart(lastDay + 1)) },
    filter,
  );
  function add({ day, names, totals, hours }: DailyLine): void {
    if (day < firstDay || day > lastDay) return;
    const counter = new DayCounter(calendar, day, { from: 0, to: 0 });
    const sums = counter.sumsOf({ ...names, groups: [], outside: false }, names.server, 0);
    for (const [name, value] of Object.entries({ ...totals, admitted: totals.jobs }))
      sums[MEASURE[name as keyof typeof MEASURE]] = value;
    for (const [hour, seatMs] of hours.entries()) sums[FIRST_HOUR + hour] = seatMs;
    report.add(counter.finish());
  }

  for (let after: DayKey | undefined = { day: firstDay, key: "" }; after !== undefined; ) {
    const rows = await supplies.usageDays({ after, lastDay });
    for (const { line } of rows) add(JSON.parse(line));
    after = rows.at(-1);
  }

  // Read after the stored lines, so that a job which ends meanwhile cannot count twice.
  const unfinished = new DailyUsage(calendar);
  const { pools } = await stored.policy(revision);
  for (const uses of await supplies.running()) {
    for (const use of JSON.parse(uses) as Use[]) sumUse(unfinished, use, now, pools);
  }
  for (const line of unfinished.lines.values()) add(line);
  return report.finish({ from: firstDay, to: lastDay }, []);
}

async function makeReport({ source, filter, locale }: UsageJob, context: UsageContext): Promise<UsageReport> {
  if (!("run" in source)) return liveUsage(source, filter, context);
  const { side } = source;
  const run = await context.stored.run(source.run, locale);
  const [results, pools, summary] = [run[side], run.pools[side], run.report[side]];
  if (!results || !pools || !summary) throw invalidInput([{ path: "side", message: messages[locale].noDraft }], locale);
  const table = await context.stored.table(run.plan.settings.workloadId, locale);
  return replayUsage({ ...run.conditions, table, results, pools, endMs: summary.endMs }, filter, source.days);
}

async function reportUsage(job: UsageJob & { limit: number }, context: UsageContext): Promise<UsageAnswer> {
  const report = await makeReport(job, context);
  const counts = {} as UsageAnswer["counts"];
  for (const grouping of GROUPINGS) {
    counts[grouping] = report.by[grouping].length;
    if (grouping !== "day") report.by[grouping].splice(job.limit);
  }
  const { gaps, noSeat } = report;
  const lists = { gaps: gaps.slice(0, job.limit), noSeat: noSeat.slice(0, job.limit) };
  return { ...report, ...lists, counts: { ...counts, gaps: gaps.length, noSeat: noSeat.length } };
}

async function exportUsage(job: UsageJob & { by: Grouping }, context: UsageContext): Promise<string> {
  return usageCsv(await makeReport(job, context), job.by);
}

/** What a usage worker can be asked to do. */
export const tasks = { reportUsage, exportUsage };
