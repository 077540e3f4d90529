import { addressOf, type Edit, type Locale, type PolicySet, type Pool, type Server } from "@usher/engine";
import {
  demandByPool,
  emptied,
  outageEvents,
  poolsAmong,
  type RequestTable,
  replayWorkload,
  type Sides,
  sampleUsage,
  scenarioPolicy,
  type WorkloadProfile,
} from "@usher/simulator";
import type { RunPlan } from "../documents.ts";
import { parsePools } from "../pool-texts.ts";
import { pack } from "../workload-codec.ts";
import type { RunData } from "./run-data.ts";
import type { StoredInputs } from "./stored-inputs.ts";

export interface RunJob {
  plan: RunPlan;
  profile: WorkloadProfile;
  /** The inventory, empty and healthy, each pool as JSON. */
  pools: string[];
  locale: Locale;
}

const PROGRESS_STEP = 0.005;

/** A poll overrides the inventory's totals. An edit of a price must not look as though it changed the seats too. */
function withPolledTotals(edit: Edit, stored: readonly Pool[], polled: readonly Pool[]): Edit {
  if (edit.kind !== "pool" || edit.value === null) return edit;
  const pool = edit.value;
  const totalIn = (pools: readonly Pool[], server: Server): number | undefined =>
    poolsAmong(pools, [pool])[0]?.servers.find((each) => addressOf(each) === addressOf(server))?.total;
  if (poolsAmong(polled, [pool]).length === 0) return edit;
  const servers = pool.servers.map((server) =>
    server.total === totalIn(stored, server) ? { ...server, total: totalIn(polled, server) ?? server.total } : server,
  );
  return { ...edit, value: { ...pool, servers } };
}

/** Of a large inventory, each side gets only the few pools that the workload asks for. */
export function sidesToReplay(
  { settings: { edits } }: RunPlan,
  set: PolicySet,
  pools: readonly Pool[],
  table: RequestTable,
): Sides {
  const asked = demandByPool(table);
  const saved = { ...set, pools: poolsAmong(pools, asked) };
  const draft =
    edits && scenarioPolicy({ edits: edits.map((edit) => withPolledTotals(edit, set.pools, saved.pools)) }, saved);
  return { saved, draft: draft && { ...draft, pools: emptied(poolsAmong(draft.pools, asked)) } };
}

export async function performRun(job: RunJob, stored: StoredInputs): Promise<{ report: string; data: Uint8Array }> {
  const { plan, profile, locale } = job;
  const { workloadId, outages, maxRetries, waiting } = plan.settings;
  stored.reportProgress(0);
  const set = await stored.policy(plan.revision);
  const workload = await stored.withDesktops({ table: await stored.table(workloadId, locale), profile }, set.pools);
  const sides = sidesToReplay(plan, set, parsePools(job.pools), workload.table);
  const { timeZone, overtakeMs } = plan;
  const start = Date.parse(profile.start);
  const conditions = { start, events: outageEvents(outages), maxRetries, timeZone, waiting, overtakeMs };

  let reported = 0;
  function onProgress(share: number): void {
    if (share - reported < PROGRESS_STEP) return;
    reported = share;
    stored.reportProgress(share);
  }

  const { report, saved, draft } = replayWorkload(workload, sides, conditions, {
    keepUsage: true,
    onProgress,
  });
  const data: RunData = {
    plan,
    conditions,
    pools: { saved: sides.saved.pools, draft: sides.draft?.pools },
    desktops: workload.desktops,
    report,
    saved: saved.results,
    draft: draft?.results,
    usage: sampleUsage(saved, draft),
  };
  return { report: JSON.stringify(report), data: await pack(data) };
}
