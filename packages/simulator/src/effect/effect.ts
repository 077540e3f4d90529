import {
  documentId,
  type Edit,
  EMPTY_POLICY_SET,
  type Locale,
  listsUsedBy,
  type PoolName,
  type Reservation,
  type Rule,
} from "@usher/engine";
import { type Caveat, type CaveatSource, findCaveats } from "../caveats.ts";
import { type Change, type ChangeCounts, type Comparison, delayAt, findChanges } from "../comparison.ts";
import { tryInEffect } from "../in-effect.ts";
import { poolsAmong } from "../pools-among.ts";
import type { ReplayOptions } from "../replay.ts";
import { reportRules } from "../rule-report.ts";
import type { ReplayPolicy } from "../setup.ts";
import { type EditedDocument, findEdited } from "../sides.ts";
import type { ReplayTables } from "../totals.ts";
import { toWorkload } from "../workload.ts";
import { Baseline } from "./baseline.ts";
import { type BeforeAndAfter, differingPools, differingRows } from "./differences.ts";
import { conditionOf, countMatched, rowsMatching } from "./matched.ts";
import { type EffectSeries, seriesOf } from "./series.ts";
import { type Users, usersOf } from "./users.ts";

/** What edits would have done to a workload. Each job counts once, under its gravest change. */
export interface Effect extends ChangeCounts, BeforeAndAfter {
  /** The jobs for which an edited condition is not false when only the facts of the request are known. */
  matched: number;
  /** Of the `later` jobs, and of the `sooner` ones. */
  meanLaterMs: number;
  meanSoonerMs: number;
  desktops: Comparison["outside"] & { matched: number };
  users: Record<"matched" | "later" | "sooner" | "refused" | "lostSeat", Users>;
  /** Those whose figures differ. */
  pools: (PoolName & BeforeAndAfter)[];
  series: EffectSeries;
  caveats: Caveat[];
}

export interface EffectQuestion extends Pick<ReplayOptions, "onProgress"> {
  /** The saved documents with the edits laid over them. */
  draft: ReplayPolicy;
  /** Those whose matches are counted. */
  edits: readonly Pick<Edit, "kind" | "id">[];
  locale?: Locale;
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

function meanShiftMs(rows: readonly number[], before: ReplayTables, after: ReplayTables): number {
  const totalMs = rows.reduce((sum, row) => sum + delayAt(before.results, after.results, row), 0);
  return Math.abs(totalMs) / Math.max(1, rows.length);
}

/** What the reader must know before trusting the figures. */
function caveatsOf(
  { workload: { profile }, pools }: Baseline,
  draft: ReplayPolicy,
  known: Pick<CaveatSource, "edited" | "triedInEffect" | "comparison">,
  locale: Locale | undefined,
): Caveat[] {
  const asked = pools.map(({ vendor, feature, rows }) => ({ vendor, feature, requests: rows.length }));
  const listed = new Set(poolsAmong(asked, draft.pools));
  const unknownPools = asked.filter((pool) => !listed.has(pool));
  const rules = reportRules(draft, { rules: new Map(), reservations: new Map() }, profile);
  return findCaveats(
    { ...known, workload: profile, pools: [...listed], draft: { unknownPools, rules }, strayOutages: [] },
    locale,
  );
}

/** The same as two whole replays would give. */
export function effectOf(baseline: Baseline, question: EffectQuestion): Effect {
  const { workload, saved } = baseline;
  const { table, profile } = workload;
  const edited = findEdited({ saved, draft: question.draft });
  const given = { saved, draft: withSavedIdentity(saved, question.draft, edited) };
  const { triedInEffect, draft = saved, ...sides } = tryInEffect(given, edited, profile);
  const before = triedInEffect.length === 0 ? baseline.played : baseline.under(sides.saved, question);
  const after = edited.length === 0 ? before : baseline.under(draft, question);

  const rows = differingRows(before.tables, after.tables);
  const found = findChanges(before.tables, after.tables, rows);
  const rowsWith = (wanted: Change): number[] =>
    found.jobs.filter(({ change }) => change === wanted).map(({ row }) => row);
  const [later, sooner] = [rowsWith("later"), rowsWith("sooner")];
  const matched = countMatched(table, rowsMatching(table, editedDocuments(saved, question).map(conditionOf), draft));

  return {
    matched: matched.jobs.length,
    ...found.changes,
    meanLaterMs: meanShiftMs(later, before.tables, after.tables),
    meanSoonerMs: meanShiftMs(sooner, before.tables, after.tables),
    desktops: { matched: matched.desktops, ...found.outside },
    users: {
      matched: usersOf(table, matched.jobs),
      later: usersOf(table, later),
      sooner: usersOf(table, sooner),
      refused: usersOf(table, rowsWith("refused")),
      lostSeat: usersOf(table, found.lostSeatRows),
    },
    before: before.figures,
    after: rows.length > 0 ? after.figures : before.figures,
    pools: differingPools(baseline, before, after, rows),
    series: seriesOf(workload, matched.jobs, found.jobs),
    caveats: caveatsOf(baseline, draft, { edited, triedInEffect, comparison: found }, question.locale),
  };
}

/** Where there are no requests to replay. */
export function noEffect(): Effect {
  const workload = toWorkload({
    start: new Date(0).toISOString(),
    requests: [],
    estimatedDurations: 0,
    missingFacts: [],
  });
  const baseline = new Baseline(workload, EMPTY_POLICY_SET, { start: 0, events: [], maxRetries: 0, timeZone: "UTC" });
  return { ...effectOf(baseline, { draft: EMPTY_POLICY_SET, edits: [] }), caveats: [] };
}
