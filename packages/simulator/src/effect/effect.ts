import { documentId, type Edit, listsUsedBy, type PoolName, type Reservation, type Rule } from "@usher/engine";
import type { CaveatSource } from "../caveats.ts";
import { type ChangeCounts, type ChangedRow, type Comparison, delayAt, findChanges } from "../comparison.ts";
import type { Figures } from "../figures.ts";
import { tryInEffect } from "../in-effect.ts";
import { poolsAmong } from "../pools-among.ts";
import type { ReplayOptions } from "../replay.ts";
import { reportRules } from "../rule-report.ts";
import type { ReplayPolicy } from "../setup.ts";
import { type EditedDocument, findEdited } from "../sides.ts";
import type { ReplayTables } from "../totals.ts";
import type { Baseline } from "./baseline.ts";
import { conditionOf, countMatched, rowsMatching } from "./matched.ts";
import { type EffectSeries, seriesOf } from "./series.ts";

export interface BeforeAndAfter {
  before: Figures;
  after: Figures;
}

/** What edits would have done to a workload. Each job counts once, under its gravest change. */
export interface Effect extends ChangeCounts, BeforeAndAfter {
  /** The jobs for which an edited condition is not false when only the facts of the request are known. */
  matched: number;
  matchedUsers: number;
  /** Of the `later` jobs, and of the `sooner` ones. */
  meanLaterMs: number;
  meanSoonerMs: number;
  desktops: Comparison["outside"] & { matched: number };
  /** Those whose figures differ, the busiest first. */
  pools: (PoolName & BeforeAndAfter)[];
  series: EffectSeries;
}

export interface EffectQuestion extends Pick<ReplayOptions, "onProgress"> {
  /** The saved documents with the edits laid over them. */
  draft: ReplayPolicy;
  /** Those whose matches are counted. */
  edits: readonly Pick<Edit, "kind" | "id">[];
}

/** As the draft has them, or as they were if it deletes them. To edit a list is to edit the conditions that use it. */
function editedDocuments(saved: ReplayPolicy, { draft, edits }: EffectQuestion): (Rule | Reservation)[] {
  const keys = new Set(edits.map(({ kind, id }) => `${kind} ${id}`));
  const hasLists = edits.some(({ kind }) => kind === "list");
  return (["rule", "reservation"] as const).flatMap((kind) => {
    const isEdited = (document: Rule | Reservation): boolean =>
      keys.has(`${kind} ${document.id}`) || (hasLists && listsUsedBy(document).some((id) => keys.has(`list ${id}`)));
    const edited = [...saved[`${kind}s`], ...draft[`${kind}s`]].filter(isEdited);
    return [...new Map(edited.map((document) => [document.id, document])).values()];
  });
}

/** The saved objects wherever nothing differs, since a replay tells what has changed by identity. */
function withSavedIdentity(saved: ReplayPolicy, draft: ReplayPolicy, edited: readonly EditedDocument[]): ReplayPolicy {
  function section<Kind extends EditedDocument["kind"]>(kind: Kind): ReplayPolicy[`${Kind}s`] {
    const changed = new Set(edited.flatMap((each) => (each.kind === kind ? each.id : [])));
    if (changed.size === 0) return saved[`${kind}s`];
    const same = new Map(saved[`${kind}s`].map((document) => [documentId(document), document]));
    for (const id of changed) same.delete(id);
    return draft[`${kind}s`].map((each) => same.get(documentId(each)) ?? each) as never;
  }
  return {
    rules: section("rule"),
    reservations: section("reservation"),
    lists: section("list"),
    pools: section("pool"),
  };
}

/** Says of a row whether it could count differently in any figure. */
function differenceTest(before: ReplayTables, after: ReplayTables): (row: number) => boolean {
  if (before.pools !== after.pools) return () => true;
  const { outcome, detail, startMs, waitedMs } = before.results;
  const { results } = after;
  const { durationMs } = before.table;
  // Seats that are never released count until the end of the replay.
  const endMoved = before.endMs !== after.endMs;
  return (row) =>
    startMs[row] !== results.startMs[row] ||
    detail[row] !== results.detail[row] ||
    outcome[row] !== results.outcome[row] ||
    waitedMs[row] !== results.waitedMs[row] ||
    (endMoved && durationMs[row] === Infinity);
}

function differ(a: Figures, b: Figures): boolean {
  return (Object.keys(a) as (keyof Figures)[]).some((name) => a[name] !== b[name]);
}

function meanShiftMs(jobs: readonly ChangedRow[], before: ReplayTables, after: ReplayTables): number {
  const totalMs = jobs.reduce((sum, { row }) => sum + delayAt(before.results, after.results, row), 0);
  return Math.abs(totalMs) / Math.max(1, jobs.length);
}

/** The same as two whole replays would give, with what the reader must know before trusting it. */
export function effectOf(baseline: Baseline, question: EffectQuestion): { effect: Effect; caveats: CaveatSource } {
  const { workload, saved } = baseline;
  const { table, profile } = workload;
  const edited = findEdited({ saved, draft: question.draft });
  const given = { saved, draft: withSavedIdentity(saved, question.draft, edited) };
  const { triedInEffect, draft = saved, ...sides } = tryInEffect(given, edited, profile);
  const before = triedInEffect.length === 0 ? baseline.played : baseline.under(sides.saved, question);
  const after = edited.length === 0 ? before : baseline.under(draft, question);

  const mayDiffer = differenceTest(before.tables, after.tables);
  const touched = after === before ? [] : baseline.pools.filter(({ rows }) => rows.some(mayDiffer));
  const { jobs, changes, outside } = findChanges(
    before.tables,
    after.tables,
    touched.length > 0 ? mayDiffer : () => false,
  );
  const meanOf = (wanted: ChangedRow["change"]): number =>
    meanShiftMs(
      jobs.filter(({ change }) => change === wanted),
      before.tables,
      after.tables,
    );
  const matched = countMatched(table, rowsMatching(table, editedDocuments(saved, question).map(conditionOf), draft));

  const asked = baseline.pools.map(({ vendor, feature, rows }) => ({ vendor, feature, requests: rows.length }));
  const listed = new Set(poolsAmong(asked, draft.pools));
  return {
    effect: {
      matched: matched.jobs.length,
      matchedUsers: matched.users,
      ...changes,
      meanLaterMs: meanOf("later"),
      meanSoonerMs: meanOf("sooner"),
      desktops: { matched: matched.desktops, ...outside },
      before: before.figures,
      after: touched.length > 0 ? after.figures : before.figures,
      pools: touched
        .map((pool) => ({
          vendor: pool.vendor,
          feature: pool.feature,
          before: before.figuresOf(pool),
          after: after.figuresOf(pool),
        }))
        .filter((pool) => differ(pool.before, pool.after)),
      series: seriesOf(workload, matched.jobs, jobs),
    },
    caveats: {
      workload: profile,
      pools: [...listed],
      draft: {
        unknownPools: asked.filter((pool) => !listed.has(pool)),
        rules: reportRules(draft, { rules: new Map(), reservations: new Map() }, profile),
      },
      comparison: { changed: jobs.length + outside.lostSeat + outside.gainedSeat },
      edited,
      triedInEffect,
      strayOutages: [],
    },
  };
}
