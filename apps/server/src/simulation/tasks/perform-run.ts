import type { Pool } from "@usher/engine";
import {
  adoptMatches,
  type Conditions,
  type EditedDocument,
  type PlayedGroup,
  type PortableMatches,
  planSides,
  portableMatches,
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
  table: RequestTable;
  edited: EditedDocument[];
}

/** The matches come with each group, since helpers get ready while they are worked out. */
interface GroupPart {
  group: number;
  matches: PortableMatches | undefined;
}

/** Fewer are played before another thread would be ready. */
const FEWEST_JOBS_TO_SHARE = 20_000;
/** Threads share the columns and the matches, but each has its own names, groups and results for the whole table. */
const MOST_ROWS_IN_CREW = 2_000_000;

/** The last replay under the saved policy. It goes with its table, when the thread loads another. */
const baselines = new WeakMap<RequestTable, Replayed>();

export async function playGroups(job: SideJob, stored: StoredInputs): Promise<(part: GroupPart) => PlayedGroup> {
  const { plan, table } = job;
  const given = sidesToReplay(plan, await stored.policy(plan.revision), job.pools, table);
  const documents = tryInEffect(given, job.edited, job.profile)[job.side] as ReplayPolicy;
  const options = { keepUsage: true, onProgress: stored.task.throwIfCancelled };
  const setup = setupFor(documents, job.conditions);
  const replaying = new Replaying(table, setup, options);
  return ({ group, matches }) => {
    adoptMatches(table, setup.policy.compiled, matches);
    return replaying.playForAnother(group);
  };
}

export async function performRun(job: RunJob, stored: StoredInputs): Promise<{ report: string; data: Uint8Array }> {
  const { plan } = job;
  const { task } = stored;
  task.reportProgress(0);
  const { workload, sides, conditions } = await openRun(job, stored);
  const { table, profile, desktops } = workload;
  const planned = planSides(sides, profile);
  const shared = { plan, conditions, profile, table, pools: sides.saved.pools, edited: planned.edited };

  /** Plays only the groups of pools that differ from `since`, and shares those with the idle threads. */
  async function play(side: Side, documents: ReplayPolicy, since: Replayed | undefined): Promise<Replayed> {
    const onProgress = (share: number): void =>
      task.reportProgress((share + (side === "draft" ? 1 : 0)) / (planned.draft ? 2 : 1));
    const setup = setupFor(documents, conditions);
    const replaying = new Replaying(table, setup, { keepUsage: true, since, onProgress });
    const { groupsToPlay, jobsToPlay } = replaying;
    if (jobsToPlay < FEWEST_JOBS_TO_SHARE || groupsToPlay.length < 2) return replaying.finish();
    const playHere = ({ group }: GroupPart): PlayedGroup | undefined => void replaying.play(group);
    const mostHelpers = Math.round(MOST_ROWS_IN_CREW / table.count) - 1;
    const crew = task.crew("playGroups", (): SideJob => ({ ...shared, side }), playHere, mostHelpers);
    crew.summon();
    const matches = portableMatches(table, setup.policy.compiled);
    const parts = groupsToPlay.map((group) => ({ group, matches }));
    await crew.map(parts, (played) => played && replaying.take(played));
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
