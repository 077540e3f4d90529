import type { Condition, Edit } from "@usher/engine";
import {
  Baseline,
  type ConditionCount,
  countCondition,
  type Effect,
  effectOf,
  findValues,
  type NamedFact,
  type RequestTable,
  type ValueCount,
} from "@usher/simulator";
import { type OpenRun, openRun, type RunJob } from "../simulation/tasks/open-run.ts";
import type { StoredInputs } from "../simulation/tasks/stored-inputs.ts";

/** Each goes with its table, when the thread loads another. */
const baselines = new WeakMap<RequestTable, { key: string; baseline: Baseline }>();

/** It cannot be cancelled, or else someone who keeps typing would never get one. */
function baselineFor({ plan }: RunJob, { workload, sides, conditions }: OpenRun): Baseline {
  const key = JSON.stringify([plan.revision, sides.saved.pools, conditions, workload.profile]);
  const kept = baselines.get(workload.table);
  if (kept?.key === key) return kept.baseline;
  const baseline = new Baseline(workload, sides.saved, conditions, kept?.baseline);
  baselines.set(workload.table, { key, baseline });
  return baseline;
}

async function findEffect(
  job: RunJob & { counted: Pick<Edit, "kind" | "id">[] },
  stored: StoredInputs,
): Promise<Effect> {
  const run = await openRun(job, stored);
  const { saved, draft = saved } = run.sides;
  const question = { draft, edits: job.counted, locale: job.locale, onProgress: stored.task.throwIfCancelled };
  return effectOf(baselineFor(job, run), question);
}

async function countConditions(
  job: RunJob & { conditions: Condition[] },
  stored: StoredInputs,
): Promise<ConditionCount[]> {
  const { workload, sides } = await openRun(job, stored);
  return job.conditions.map((condition) => {
    stored.task.throwIfCancelled();
    return countCondition(workload, condition, sides.draft ?? sides.saved);
  });
}

async function listValues(
  job: RunJob & { fact: NamedFact; search: string; limit: number },
  stored: StoredInputs,
): Promise<ValueCount[]> {
  const { workload } = await openRun(job, stored);
  return findValues(workload.table, job.fact, job.search, job.limit);
}

/** What the thread that keeps a workload's baseline can be asked. */
export const tasks = { findEffect, countConditions, listValues };
