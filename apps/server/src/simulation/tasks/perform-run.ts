import type { Locale, Pool } from "@usher/engine";
import {
  type Conditions,
  type EditedDocument,
  type PlayedGroup,
  planSides,
  type Replayed,
  Replaying,
  type ReplayPolicy,
  type RequestTable,
  reportWorkload,
  type Side,
  sampleUsage,
  setupFor,
  tryInEffect,
  type WorkloadProfile,
  withRows,
} from "@usher/simulator";
import { pack } from "../../store/packing.ts";
import type { RunPlan } from "../documents.ts";
import { openRun, type RunJob, sidesToReplay } from "./open-run.ts";
import type { RunData } from "./run-data.ts";
import type { StoredInputs } from "./stored-inputs.ts";

/** All that another thread needs in order to play groups of the same side. */
interface SideJob {
  plan: RunPlan;
  side: Side;
  conditions: Conditions;
  profile: WorkloadProfile;
  pools: readonly Pool[];
  desktops: RequestTable | undefined;
  edited: EditedDocument[];
  locale: Locale;
}

/** Fewer are played before another thread would be ready. */
const FEWEST_JOBS_TO_SHARE = 20_000;
/** Each thread holds the whole table and its matches, which take most of a gigabyte for a million rows. */
const MOST_ROWS_IN_CREW = 2_000_000;

/** The last replay under the saved policy. It goes with its table, when the thread loads another. */
const baselines = new WeakMap<RequestTable, Replayed>();

export async function playGroups(job: SideJob, stored: StoredInputs): Promise<(group: number) => PlayedGroup> {
  const { plan, locale } = job;
  const table = withRows(await stored.table(plan.settings.workloadId, locale), job.desktops);
  const given = sidesToReplay(plan, await stored.policy(plan.revision), job.pools, table);
  const documents = tryInEffect(given, job.edited, job.profile)[job.side] as ReplayPolicy;
  const options = { keepUsage: true, onProgress: stored.task.throwIfCancelled };
  const replaying = new Replaying(table, setupFor(documents, job.conditions), options);
  return (group) => replaying.playForAnother(group);
}

export async function performRun(job: RunJob, stored: StoredInputs): Promise<{ report: string; data: Uint8Array }> {
  const { plan, locale } = job;
  const { task } = stored;
  task.reportProgress(0);
  const { workload, sides, conditions } = await openRun(job, stored);
  const { table, profile, desktops } = workload;
  const planned = planSides(sides, profile);
  const shared = { plan, conditions, profile, desktops, locale, pools: sides.saved.pools, edited: planned.edited };

  /** Plays only the groups of pools that differ from `since`, and shares those with the idle threads. */
  async function play(side: Side, documents: ReplayPolicy, since: Replayed | undefined): Promise<Replayed> {
    const onProgress = (share: number): void =>
      task.reportProgress((share + (side === "draft" ? 1 : 0)) / (planned.draft ? 2 : 1));
    const replaying = new Replaying(table, setupFor(documents, conditions), { keepUsage: true, since, onProgress });
    const mostHelpers =
      replaying.jobsToPlay < FEWEST_JOBS_TO_SHARE ? 0 : Math.round(MOST_ROWS_IN_CREW / table.count) - 1;
    const playHere = (group: number): PlayedGroup | undefined => void replaying.play(group);
    const crew = task.crew("playGroups", { ...shared, side } satisfies SideJob, playHere, mostHelpers);
    await crew.map(replaying.groupsToPlay, (played) => played && replaying.take(played));
    return replaying.finish();
  }

  const saved = await play("saved", planned.saved, baselines.get(table));
  baselines.set(table, saved);
  const draft = planned.draft && (await play("draft", planned.draft, saved));
  const { report } = reportWorkload(workload, planned, conditions, { saved, draft });
  const data: RunData = {
    plan,
    conditions,
    pools: { saved: sides.saved.pools, draft: sides.draft?.pools },
    desktops,
    report,
    saved: saved.results,
    draft: draft?.results,
    usage: sampleUsage(saved, draft),
  };
  return { report: JSON.stringify(report), data: await pack(data) };
}
