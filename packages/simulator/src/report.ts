import { compilePolicy, type PoolName, targetKeysOf } from "@usher/engine";
import { type Comparison, compareReplays } from "./comparison.ts";
import { tryInEffect } from "./in-effect.ts";
import { poolsAmong, poolsOnlyDrawnOn } from "./pools-among.ts";
import { type IdleSeats, type Replayed, type ReplayOptions, replay } from "./replay.ts";
import { type RuleReport, reportRules } from "./rule-report.ts";
import { type SeatlessUser, seatlessUsers } from "./seatless-users.ts";
import type { ReplayPolicy, Setup } from "./setup.ts";
import { type EditedDocument, findEdited, type Sides } from "./sides.ts";
import { type Summary, summarise } from "./summary.ts";
import type { ReplayTables } from "./totals.ts";
import { type WaitGroup, waitsBy } from "./waits.ts";
import { demandByPool, type PoolDemand, type Workload, type WorkloadProfile } from "./workload.ts";

/** What both sides of a comparison share. */
export interface Conditions extends Omit<Setup, "policy" | "pools"> {
  timeZone: string;
}

/** A summary that lists every rule, and says who waits. */
export interface SideReport extends Omit<Summary, "rules" | "reservations"> {
  rules: RuleReport[];
  waitsByUser: WaitGroup[];
  waitsByProject: WaitGroup[];
  seatlessUsers: SeatlessUser[];
  /** With `keepUsage`: the most jobs that waited at once, for each pool in inventory order. */
  queues: (PoolName & { longest: number })[];
  /** With `keepUsage`: the largest first. */
  idle: IdleSeats[];
}

export interface Report {
  workload: WorkloadProfile;
  /** Those of the inventory that were asked for or drawn on, the busiest first. */
  pools: PoolDemand[];
  saved: SideReport;
  draft?: SideReport;
  comparison?: Comparison;
  /** How the draft differs from what is saved. */
  edited: EditedDocument[];
  /** The rules and reservations that ran without their effective dates, which miss the workload. */
  triedInEffect: string[];
  /** Servers that were to go down, and that none of the pools has. */
  strayOutages: string[];
}

export interface ReplayedWorkload {
  report: Report;
  saved: Replayed & ReplayTables;
  draft?: Replayed & ReplayTables;
}

export function setupFor(documents: ReplayPolicy, conditions: Conditions): Setup {
  const policy = compilePolicy({ ...documents, timeZone: conditions.timeZone });
  return { ...conditions, policy, pools: documents.pools };
}

/** The documents that each side is replayed with. */
export type PlannedSides = Sides & Pick<Report, "edited" | "triedInEffect">;

export function planSides(given: Sides, profile: WorkloadProfile): PlannedSides {
  const edited = findEdited(given);
  return { ...tryInEffect(given, edited, profile), edited };
}

/** Replays a workload under the saved policy and, if there is one, the pools that a draft reaches under that too. */
export function replayWorkload(
  workload: Workload,
  given: Sides,
  conditions: Conditions,
  options: ReplayOptions = {},
): ReplayedWorkload {
  const sides = planSides(given, workload.profile);
  function play(documents: ReplayPolicy, since?: Replayed): Replayed {
    const onProgress = (share: number): void => options.onProgress?.((share + (since ? 1 : 0)) / (sides.draft ? 2 : 1));
    return replay(workload.table, setupFor(documents, conditions), { ...options, onProgress, since });
  }
  const saved = play(sides.saved);
  return reportWorkload(workload, sides, conditions, { saved, draft: sides.draft && play(sides.draft, saved) });
}

function reportSide(replayed: Replayed & ReplayTables, documents: ReplayPolicy, profile: WorkloadProfile): SideReport {
  const { table, pools } = replayed;
  const { reservations: _, ...summary } = summarise(table, pools, replayed);
  return {
    ...summary,
    rules: reportRules(documents, replayed.tally, profile),
    waitsByUser: waitsBy("user", replayed),
    waitsByProject: waitsBy("project", replayed),
    seatlessUsers: seatlessUsers(table, replayed.results),
    queues: pools.map(({ vendor, feature }, pool) => {
      const levels = replayed.queues?.[pool]?.levels ?? new Float64Array();
      return { vendor, feature, longest: levels.reduce((most, level) => Math.max(most, level), 0) };
    }),
    idle: replayed.idle ?? [],
  };
}

export function reportWorkload(
  { table, profile }: Workload,
  sides: PlannedSides,
  { events }: Conditions,
  replays: { saved: Replayed; draft?: Replayed },
): ReplayedWorkload {
  const saved = { table, pools: sides.saved.pools, ...replays.saved };
  const draft = sides.draft && replays.draft && { table, pools: sides.draft.pools, ...replays.draft };
  const pools = [...saved.pools, ...(draft?.pools ?? [])];
  const servers = new Set(pools.flatMap((pool) => pool.servers.flatMap(targetKeysOf)));
  const strays = events.map(({ server }) => server).filter((server) => !servers.has(server.toLowerCase()));
  const asked = demandByPool(table);
  const onlyDrawn = poolsOnlyDrawnOn(asked, pools).map((pool) => ({ ...pool, requests: 0 }));
  return {
    saved,
    draft,
    report: {
      workload: profile,
      pools: poolsAmong([...asked, ...onlyDrawn], pools),
      saved: reportSide(saved, sides.saved, profile),
      draft: sides.draft && draft && reportSide(draft, sides.draft, profile),
      comparison: draft && compareReplays(saved, draft),
      edited: sides.edited,
      triedInEffect: sides.triedInEffect,
      strayOutages: [...new Set(strays)],
    },
  };
}
