import type { Locale, Pool } from "@usher/engine";
import {
  type Conditions,
  eventsOf,
  poolsAskedFor,
  type Report,
  type ResultTable,
  type RuleBook,
  study,
  type Usage,
  usageOf,
  type WorkloadProfile,
  withDraft,
} from "@usher/simulator";
import type { RunPlan } from "../documents.ts";
import { pack } from "../workload-codec.ts";
import type { Workbench } from "./workbench.ts";

export interface RunJob {
  plan: RunPlan;
  profile: WorkloadProfile;
  pools: readonly Pool[];
  locale: Locale;
}

/** All that is kept of a run, so that any instance can page, chart and explain it. */
export interface RunData {
  plan: RunPlan;
  conditions: Conditions;
  report: Report;
  saved: ResultTable;
  draft?: ResultTable;
  usage: Usage;
}

const PROGRESS_STEP = 0.005;

export async function booksOf(plan: RunPlan, bench: Workbench): Promise<{ saved: RuleBook; draft?: RuleBook }> {
  const saved = await bench.ruleBook(plan.revision);
  return { saved, draft: plan.settings.draft && withDraft(saved, plan.settings.draft) };
}

export async function performRun(job: RunJob, bench: Workbench): Promise<{ report: string; data: Uint8Array }> {
  const { plan, profile, locale } = job;
  const { workloadId, outages, maxRetries } = plan.settings;
  bench.reportProgress(0);
  const table = await bench.table(workloadId, locale);
  const books = await booksOf(plan, bench);
  const pools = poolsAskedFor(job.pools, table);
  const start = Date.parse(profile.start);
  const conditions = { pools, start, events: eventsOf(outages), maxRetries, timeZone: plan.timeZone };

  let reported = 0;
  function onProgress(share: number): void {
    if (share - reported < PROGRESS_STEP) return;
    reported = share;
    bench.reportProgress(share);
  }

  const made = study({ table, profile }, books, conditions, { keepUsage: true, onProgress });
  const { report, saved, draft } = made;
  const data: RunData = { plan, conditions, report, saved: saved.results, draft: draft?.results, usage: usageOf(made) };
  return { report: JSON.stringify(report), data: await pack(data) };
}
