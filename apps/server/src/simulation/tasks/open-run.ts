import {
  addressOf,
  type Edit,
  type Locale,
  type PolicySet,
  type Pool,
  type PoolName,
  type Server,
} from "@usher/engine";
import {
  type Conditions,
  demandByPool,
  emptied,
  outageEvents,
  poolsAmong,
  poolsOnlyDrawnOn,
  type RequestTable,
  type Sides,
  scenarioPolicy,
  type WorkloadProfile,
  type WorkloadWithDesktops,
} from "@usher/simulator";
import type { RunPlan } from "../documents.ts";
import { parsePools } from "../pool-texts.ts";
import type { StoredInputs } from "./stored-inputs.ts";

export interface RunJob {
  plan: RunPlan;
  profile: WorkloadProfile;
  /** The inventory, empty and healthy, each pool as JSON. */
  pools: string[];
  /** Changes with the desktops that would be laid under the workload. */
  desktopsVersion: string;
  locale: Locale;
}

export interface OpenRun {
  workload: WorkloadWithDesktops;
  sides: Sides;
  conditions: Conditions;
}

const demands = new WeakMap<RequestTable, PoolName[]>();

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

/** Of a large inventory, each side gets only the few pools that the workload asks for, and those that they draw on. */
export function sidesToReplay(
  { settings: { edits } }: RunPlan,
  set: PolicySet,
  pools: readonly Pool[],
  table: RequestTable,
): Sides {
  const asked = demands.get(table) ?? demandByPool(table);
  demands.set(table, asked);
  const edited = edits?.flatMap((edit) => (edit.kind === "pool" && edit.value ? [edit.value] : [])) ?? [];
  const needed = [...asked, ...poolsOnlyDrawnOn(asked, [...pools, ...edited])];
  const saved = { ...set, pools: poolsAmong(pools, needed) };
  const draft =
    edits && scenarioPolicy({ edits: edits.map((edit) => withPolledTotals(edit, set.pools, saved.pools)) }, saved);
  return { saved, draft: draft && { ...draft, pools: emptied(poolsAmong(draft.pools, needed)) } };
}

/** All that a run replays. Its table is the same object from one task to the next, and what is cached hangs on that. */
export async function openRun(job: RunJob, stored: StoredInputs): Promise<OpenRun> {
  const { plan, profile, locale } = job;
  const { workloadId, outages, maxRetries, waiting } = plan.settings;
  const set = await stored.policy(plan.revision);
  const table = await stored.table(workloadId, locale);
  const workload = await stored.withDesktops({ table, profile }, set.pools, job.desktopsVersion);
  const { timeZone, overtakeMs } = plan;
  const start = Date.parse(profile.start);
  return {
    workload,
    sides: sidesToReplay(plan, set, parsePools(job.pools), workload.table),
    conditions: { start, events: outageEvents(outages), maxRetries, timeZone, waiting, overtakeMs },
  };
}
