import {
  addressOf,
  applyEdits,
  describeRule,
  type Edit,
  type Locale,
  type PolicySet,
  serverNamer,
} from "@usher/engine";
import {
  compareReplays,
  demandByPool,
  type Figures,
  type GroupChange,
  type PoolDemand,
  poolsAmong,
  type Replayed,
  type ReplayTables,
  totalsByPool,
  totalsOf,
} from "@usher/simulator";
import { type Basis, type OnProgress, waitingSetup } from "../basis.ts";
import { messages } from "../messages.ts";
import { type GroupedPools, groupPools } from "../pool-groups.ts";
import { type Trust, TrustJudge } from "../trust.ts";
import { type Change, toEdits } from "./change.ts";
import { type CheckJudge, checkGuard } from "./check-guard.ts";
import { bestFirst, unbeaten } from "./front.ts";
import type { PoolSurvey } from "./ideas.ts";
import { Period } from "./period.ts";
import { measure, sumScores } from "./score.ts";
import { plannedChanges, type SearchSpace, searchPlans, wholeScore } from "./search.ts";
import { surveyPools } from "./survey.ts";
import { findWorsePools, type WorsePool } from "./worse-pools.ts";

/** A mean is null where none of the jobs starts. */
export type Affected = Pick<GroupChange, "name" | "jobs" | "savedMeanWaitMs" | "draftMeanWaitMs">;

/** The few whose mean wait moves most each way, and how many it moves in all. */
export interface GainsAndLosses {
  gainers: Affected[];
  losers: Affected[];
  gainerCount: number;
  loserCount: number;
}

export interface Suggestion {
  title: string;
  edits: Edit[];
  /** One for each edit. */
  sentences: string[];
  before: Figures;
  after: Figures;
  /** The longest added wait first. */
  worsePools: WorsePool[];
  /** What the figures cannot show. */
  cautions: string[];
  users: GainsAndLosses;
  projects: GainsAndLosses;
}

export interface RuleAdvice {
  /** The best first. */
  suggestions: Suggestion[];
  /** Under today's rules. */
  before: Figures;
  unknownPools: PoolDemand[];
  trust: Trust;
}

const MOST_NAMED = 5;
const NEVER = Number.MAX_SAFE_INTEGER;
/** The share of the work that is done once every idea has been tried. */
const SEARCHED = 0.85;

function gainsAndLosses(groups: GroupChange[]): GainsAndLosses {
  const added = (group: Affected): number => (group.draftMeanWaitMs ?? NEVER) - (group.savedMeanWaitMs ?? NEVER);
  const moved = (direction: number): Affected[] =>
    groups
      .filter((group) => direction * added(group) > 0)
      .sort((a, b) => direction * (added(b) - added(a)))
      .map(({ name, jobs, savedMeanWaitMs, draftMeanWaitMs }) => ({
        name,
        jobs,
        savedMeanWaitMs,
        draftMeanWaitMs,
      }));
  const [gainers, losers] = [moved(-1), moved(1)];
  return {
    gainers: gainers.slice(0, MOST_NAMED),
    losers: losers.slice(0, MOST_NAMED),
    gainerCount: gainers.length,
    loserCount: losers.length,
  };
}

function describeEdits(edits: Edit[], { pools, reservations }: PolicySet, locale: Locale): string[] {
  const t = messages[locale];
  const shorten = serverNamer(pools.flatMap(({ servers }) => servers.map(addressOf)));
  return edits.flatMap((edit) => {
    if (edit.kind === "rule" && edit.value) return describeRule(edit.value, locale, shorten);
    if (edit.kind !== "reservation" || !edit.value) return [];
    const before = reservations.find(({ id }) => id === edit.id)?.seats ?? 0;
    return edit.value.enabled ? t.shrunk(edit.id, before, edit.value.seats) : t.switchedOff(edit.id);
  });
}

function prepareSearch(basis: Basis, { groups, poolAt }: GroupedPools, judge: CheckJudge, locale: Locale): SearchSpace {
  const { set, workload } = basis;
  const groupAt = new Uint32Array(workload.table.count);
  for (const [group, { rows }] of groups.entries()) for (const row of rows) groupAt[row] = group;
  const todaysSetup = waitingSetup(basis, set);
  const whole = new Period(workload.table, groupAt, groups.length, todaysSetup);
  const surveys = surveyPools(basis, whole.today.results, poolAt);
  const ruleIds = new Set(set.rules.map(({ id }) => id));
  const edits = (changes: readonly Change[]): Edit[] => toEdits(changes, ruleIds, messages[locale].theme);
  let halves: Period[] | undefined;
  return {
    surveys: groups.map(({ pools }) => pools.map((pool) => surveys.get(pool) as PoolSurvey)),
    whole,
    halves: () => (halves ??= whole.halves(todaysSetup)),
    edits,
    setupWith: (changes) => waitingSetup(basis, applyEdits(set, edits(changes))),
    breaksCheck: checkGuard(basis.set, judge, edits),
  };
}

/** Sets of a few rules that would have made the history cheaper or its waits shorter. */
export function suggestRules(
  given: Basis,
  judge: CheckJudge,
  locale: Locale,
  onProgress: OnProgress = () => {},
): RuleAdvice {
  const t = messages[locale];
  const { table } = given.workload;
  const pools = poolsAmong(given.set.pools, demandByPool(table));
  const basis = { ...given, set: { ...given.set, pools } };
  const grouped = groupPools(table, pools, waitingSetup(basis, basis.set).policy);
  const space = prepareSearch(basis, grouped, judge, locale);
  const { today } = space.whole;
  const tablesOf = ({ results, endMs }: Replayed): ReplayTables => ({ table, pools, results, endMs });
  const readFigures = (replayed: Replayed): Figures => totalsOf(tablesOf(replayed)).figures;
  const before = readFigures(today);
  const poolsBefore = totalsByPool(tablesOf(today));
  const trust = new TrustJudge(basis, grouped.poolAt, locale);

  const plans = unbeaten(
    searchPlans(space, (share) => onProgress(share * SEARCHED)),
    (plan) => ({ cost: wholeScore(plan).cost, meanWaitMs: measure(wholeScore(plan), "waiting") }),
  );
  // A plan's scores were pieced together from several replays. What is shown comes from one, of its very edits.
  const suggestions = plans.flatMap((plan, at): Suggestion[] => {
    onProgress(SEARCHED + ((1 - SEARCHED) * at) / plans.length);
    const changes = plannedChanges(plan);
    const replayed = plan.replayed ?? space.whole.play(space.setupWith(changes));
    if (sumScores(space.whole.score(replayed)).harmed > 0 || space.breaksCheck(changes)) return [];
    const edits = space.edits(changes);
    const { byUser, byProject } = compareReplays(tablesOf(today), tablesOf(replayed));
    return [
      {
        title: t.title([...new Set(changes.map(({ theme }) => t.theme(theme)))]),
        edits,
        sentences: describeEdits(edits, basis.set, locale),
        before,
        after: readFigures(replayed),
        worsePools: findWorsePools(poolsBefore, totalsByPool(tablesOf(replayed))),
        cautions: changes.some(({ theme }) => theme.name === "meteredLater") ? [t.onlyForWaiting] : [],
        users: gainsAndLosses(byUser),
        projects: gainsAndLosses(byProject),
      },
    ];
  });

  const order = bestFirst(before);
  return {
    suggestions: unbeaten(suggestions, ({ after }) => after).sort((a, b) => order(a.after, b.after)),
    before,
    unknownPools: trust.unknownPools,
    trust: trust.ofAll({ table, results: today.results }),
  };
}
