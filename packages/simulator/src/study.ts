import { compilePolicy, type Pool, PoolMap, type PoolName, type Trace } from "@usher/engine";
import { type Comparison, compare } from "./comparison.ts";
import { type Replayed, type ReplayOptions, replay } from "./replay.ts";
import { arrivalOrder, poolCodeAt, type RequestTable } from "./request-table.ts";
import { type RuleReport, reportRules } from "./rule-report.ts";
import type { RuleBook, Setup } from "./setup.ts";
import { type Summary, summarise } from "./summary.ts";
import { downsample, type Timeline, timelineFor, type UsageLog } from "./usage-series.ts";
import { demandByPool, type PoolDemand, type Workload, type WorkloadProfile } from "./workload.ts";

/** What both sides of a comparison share. */
export interface Conditions extends Omit<Setup, "policy"> {
  timeZone: string;
}

/** A summary that lists every rule. */
export interface SideReport extends Omit<Summary, "rules" | "reservations"> {
  rules: RuleReport[];
}

export interface Report {
  workload: WorkloadProfile;
  /** Those of the inventory that were asked for, the busiest first. */
  pools: PoolDemand[];
  saved: SideReport;
  draft?: SideReport;
  comparison?: Comparison;
}

export interface Study {
  report: Report;
  saved: Replayed;
  draft?: Replayed;
}

/** Seats in use over time, for each of the report's servers. */
export interface Usage extends Timeline {
  saved: Uint32Array[];
  draft?: Uint32Array[];
}

export function setupFor(book: RuleBook, conditions: Conditions): Setup {
  return { ...conditions, policy: compilePolicy({ ...book, timeZone: conditions.timeZone }) };
}

/** Replays a workload under the saved rules and, if there is one, under a draft. */
export function study(
  { table, profile }: Workload,
  books: { saved: RuleBook; draft?: RuleBook },
  conditions: Conditions,
  options: Omit<ReplayOptions, "rows"> = {},
): Study {
  const { pools } = conditions;
  const isKnown = setOf(pools);
  const sides = books.draft ? 2 : 1;

  function play(book: RuleBook, side: number): { replayed: Replayed; report: SideReport } {
    const onProgress = (share: number): void => options.onProgress?.((side + share) / sides);
    const replayed = replay(table, setupFor(book, conditions), { ...options, onProgress });
    const { reservations: _, ...summary } = summarise(table, pools, replayed);
    return { replayed, report: { ...summary, rules: reportRules(book, replayed.tally, profile) } };
  }

  const saved = play(books.saved, 0);
  const draft = books.draft && play(books.draft, 1);
  return {
    saved: saved.replayed,
    draft: draft?.replayed,
    report: {
      workload: profile,
      pools: demandByPool(table, () => true).filter((pool) => isKnown.get(pool)),
      saved: saved.report,
      draft: draft?.report,
      comparison: draft && compare(table, saved.replayed.results, draft.replayed.results),
    },
  };
}

/** Of a large inventory, the few pools that a report need list. */
export function poolsAskedFor(pools: readonly Pool[], table: RequestTable): Pool[] {
  const isAskedFor = setOf(demandByPool(table, () => true));
  return pools.filter((pool) => isAskedFor.get(pool));
}

function setOf(pools: readonly PoolName[]): PoolMap<true> {
  const set = new PoolMap<true>();
  for (const pool of pools) set.set(pool, true);
  return set;
}

/** For a study that was made with `keepUsage`. */
export function usageOf({ saved, draft }: Study): Usage {
  const timeline = timelineFor(Math.max(saved.endMs, draft?.endMs ?? 0));
  const series = ({ tally }: Replayed): Uint32Array[] =>
    (tally.usage as UsageLog[]).map((log) => downsample(log, timeline));
  return { ...timeline, saved: series(saved), draft: draft && series(draft) };
}

/** Pools share nothing, so only the row's own pool is replayed, and only as far as the row. */
export function explainRow(table: RequestTable, book: RuleBook, conditions: Conditions, row: number): Trace {
  const order = arrivalOrder(table);
  const pool = poolCodeAt(table, row);
  const rows = order.subarray(0, order.indexOf(row) + 1).filter((other) => poolCodeAt(table, other) === pool);
  const { traces } = replay(table, setupFor(book, conditions), { rows, explain: (other) => other === row });
  return traces.get(row) as Trace;
}
