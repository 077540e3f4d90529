import { compilePolicy, type PoolName, targetKeysOf } from "@usher/engine";
import { type Comparison, compareReplays } from "./comparison.ts";
import { tryInEffect } from "./in-effect.ts";
import { poolsAmong } from "./pools-among.ts";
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
  /** Those of the inventory that were asked for, the busiest first. */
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

/** Replays a workload under the saved policy and, if there is one, under a draft. */
export function replayWorkload(
  { table, profile }: Workload,
  given: Sides,
  conditions: Conditions,
  options: ReplayOptions = {},
): ReplayedWorkload {
  const edited = findEdited(given);
  const { triedInEffect, ...sides } = tryInEffect(given, edited, profile);

  function play(documents: ReplayPolicy, position: number): { replayed: Replayed & ReplayTables; report: SideReport } {
    const onProgress = (share: number): void => options.onProgress?.((position + share) / (sides.draft ? 2 : 1));
    const { pools } = documents;
    const replayed = { table, pools, ...replay(table, setupFor(documents, conditions), { ...options, onProgress }) };
    const { reservations: _, ...summary } = summarise(table, pools, replayed);
    const rules = reportRules(documents, replayed.tally, profile);
    const groups = {
      waitsByUser: waitsBy("user", replayed),
      waitsByProject: waitsBy("project", replayed),
      seatlessUsers: seatlessUsers(table, replayed.results),
    };
    const queues = pools.map(({ vendor, feature }, pool) => {
      const levels = replayed.queues?.[pool]?.levels ?? [];
      return { vendor, feature, longest: levels.reduce((most, level) => Math.max(most, level), 0) };
    });
    return { replayed, report: { ...summary, rules, ...groups, queues, idle: replayed.idle ?? [] } };
  }

  const saved = play(sides.saved, 0);
  const draft = sides.draft && play(sides.draft, 1);
  const pools = [...sides.saved.pools, ...(sides.draft?.pools ?? [])];
  const servers = new Set(pools.flatMap((pool) => pool.servers.flatMap(targetKeysOf)));
  const strays = conditions.events.map(({ server }) => server).filter((server) => !servers.has(server.toLowerCase()));
  return {
    saved: saved.replayed,
    draft: draft?.replayed,
    report: {
      workload: profile,
      pools: poolsAmong(demandByPool(table), pools),
      saved: saved.report,
      draft: draft?.report,
      comparison: draft && compareReplays(saved.replayed, draft.replayed),
      edited,
      triedInEffect,
      strayOutages: [...new Set(strays)],
    },
  };
}
