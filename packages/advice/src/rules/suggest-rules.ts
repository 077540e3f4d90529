import { addressOf, describeRule, type Edit, type Locale, type PolicySet, poolLabel, serverNamer } from "@usher/engine";
import {
  compareReplays,
  type Figures,
  type GroupChange,
  type PoolDemand,
  type ReplayResults,
  type ReplayTables,
  totalsByPool,
  totalsOf,
} from "@usher/simulator";
import type { Basis } from "../basis.ts";
import { alone, type SearchOptions } from "../crew.ts";
import { messages } from "../messages.ts";
import { type PoolGroup, poolIn, type Site } from "../site.ts";
import { type Trust, TrustJudge } from "../trust.ts";
import { type Change, toEdits } from "./change.ts";
import { type CheckJudge, checkGuard } from "./check-guard.ts";
import { bestOf } from "./front.ts";
import { type Play, scoreOf, WHOLE } from "./period.ts";
import { joinGroups, Player } from "./player.ts";
import { type Candidate, changesIn, RuleSearch, type SearchSpace } from "./search.ts";
import { surveyPool } from "./survey.ts";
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

export interface RuleSearchOptions extends SearchOptions {
  /** Gets each suggestion as it is found, unless there is too little to go on. A later one may beat it: see `bestOf`. */
  onFound?(suggestion: Suggestion): void;
}

const MOST_NAMED = 5;
const NEVER = Number.MAX_SAFE_INTEGER;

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

/** A rule moves jobs in every pool that is tied to its own, and so may take seats from desktops that the history lacks. */
function cautionsFor({ groups }: Site, candidate: Candidate, judge: TrustJudge, locale: Locale): string[] {
  const t = messages[locale];
  const unseen = groups
    .flatMap(({ pools }, group) => (candidate[group]?.changes.length ? pools : []))
    .filter((pool) => judge.coverageOf(pool).outsideSeats !== undefined);
  return [
    changesIn(candidate).some(({ theme }) => theme.name === "meteredLater") && t.onlyForWaiting,
    unseen.length > 0 && t.desktopsUntried(t.some(unseen.map(poolLabel))),
  ].filter((caution) => caution !== false);
}

/** Sets of a few rules that would have made the history cheaper or its waits shorter. A helper's part is `new Player(basis, …).play`. */
export async function suggestRules(
  basis: Basis,
  judgeCheck: CheckJudge,
  locale: Locale,
  { onProgress, onFound, hire = alone }: RuleSearchOptions = {},
): Promise<RuleAdvice> {
  const t = messages[locale];
  let progress = 0;
  const player = new Player(basis, () => onProgress?.(progress));
  const { site, periods } = player;
  const crew = hire(player.play);
  async function play(plays: Play[]): Promise<ReplayTables[]> {
    const played = await crew.map(plays);
    return plays.map(({ group, period }, at) => ({
      ...(played[at] as ReplayResults),
      table: periods.tableOf(group, period),
      pools: (site.groups[group] as PoolGroup).pools,
    }));
  }

  const noEdits: Edit[] = [];
  const asItIs = await play(site.groups.map((_, group) => ({ group, period: WHOLE, edits: noEdits })));
  const judge = new TrustJudge(site, locale);
  const ruleIds = basis.set.rules.map(({ id }) => id);
  const edits = (changes: readonly Change[]): Edit[] => toEdits(changes, ruleIds, t.theme);
  const space: SearchSpace = {
    surveys: site.groups.map((group, at) => {
      const [part, played] = [site.partOf(group), asItIs[at] as ReplayTables];
      return group.pools.map((pool) => surveyPool(site, poolIn(site, part, pool), played, judge.coverageOf(pool)));
    }),
    today: asItIs.map((played) => ({ changes: [], played, score: scoreOf(played, played), halfScores: [] })),
    halves: periods.halves(),
    play,
    edits,
    breaksCheck: checkGuard(basis.set, judgeCheck, edits),
  };

  const today = joinGroups(site, asItIs);
  const before = totalsOf(today).figures;
  const poolsBefore = totalsByPool(today);
  const trust = judge.ofAll(today);
  const found: Suggestion[] = [];
  for await (const candidate of new RuleSearch(space).candidates((share) => (progress = share * 0.99))) {
    const changes = changesIn(candidate);
    if (space.breaksCheck(changes)) continue;
    const replayed = joinGroups(
      site,
      candidate.map(({ played }) => played),
    );
    const { byUser, byProject } = compareReplays(today, replayed);
    const suggestion = {
      title: t.title([...new Set(changes.map(({ theme }) => t.theme(theme)))]),
      edits: edits(changes),
      sentences: describeEdits(edits(changes), basis.set, locale),
      before,
      after: totalsOf(replayed).figures,
      worsePools: findWorsePools(poolsBefore, totalsByPool(replayed)),
      cautions: cautionsFor(site, candidate, judge, locale),
      users: gainsAndLosses(byUser),
      projects: gainsAndLosses(byProject),
    };
    found.push(suggestion);
    if (trust.level !== "tooLittle" && bestOf(found).includes(suggestion)) onFound?.(suggestion);
  }
  return { suggestions: bestOf(found), before, unknownPools: judge.unknownPools, trust };
}
