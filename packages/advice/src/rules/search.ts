import type { Edit } from "@usher/engine";
import type { ReplayTables } from "@usher/simulator";
import type { Change } from "./change.ts";
import { type Aim, IDEAS, type Idea, type PoolSurvey } from "./ideas.ts";
import { type Period, type Play, scoreOf, WHOLE } from "./period.ts";
import { aimBetween, harms, helps, isNoWorse, measure, type Score, sumScores } from "./score.ts";

/** What one group of pools has taken on, and how it fares then. */
export interface GroupCandidate {
  changes: Change[];
  /** The whole history. */
  played: ReplayTables;
  score: Score;
  /** On each half. Empty while it has taken on nothing. */
  halfScores: Score[];
}

/** Changes that may become a suggestion, by group. */
export type Candidate = readonly GroupCandidate[];

interface Attempt {
  aim: Aim;
  variant: Idea["variants"][number];
  /** What other variants of the idea have achieved. */
  rivals: Candidate[];
}

export interface SearchSpace {
  /** For each group, its pools. */
  surveys: PoolSurvey[][];
  today: Candidate;
  halves: Period[];
  play(plays: Play[]): Promise<ReplayTables[]>;
  edits(changes: readonly Change[]): Edit[];
  breaksCheck(changes: readonly Change[]): boolean;
}

/** A suggestion is to be read in a minute, so each idea goes only to the pools that gain the most. */
const MOST_EDITS_OF_IDEA = 4;

export function changesIn(candidate: Candidate): Change[] {
  return candidate.flatMap(({ changes }) => changes);
}

function wholeScore(candidate: Candidate): Score {
  return sumScores(candidate.map(({ score }) => score));
}

function gain(before: Score, after: Score, aim: Aim): number {
  return aim === "cost" ? before.cost - after.cost : before.waitMs - after.waitMs;
}

/** Tries the ideas in order, each on top of the best candidate so far. Only the groups that an idea changes are replayed. */
export class RuleSearch {
  /** By group, once it has been needed. */
  readonly #todaysHalves = new Map<number, ReplayTables[]>();

  constructor(private readonly space: SearchSpace) {}

  /** Each candidate that helps, as it is found. `onTried` gets the share of the variants that are done. */
  async *candidates(onTried: (share: number) => void): AsyncGenerator<Candidate> {
    const variantCount = IDEAS.reduce((sum, { variants }) => sum + variants.length, 0);
    let best = this.space.today;
    let tried = 0;
    for (const { aim, variants } of IDEAS) {
      const candidates: Candidate[] = [];
      for (const variant of variants) {
        const candidate = await this.#extendSparingDesktops(best, { aim, variant, rivals: candidates });
        onTried(++tried / variantCount);
        if (candidate === undefined || !(await this.#isSound(candidate))) continue;
        candidates.push(candidate);
        yield candidate;
      }
      best = candidates.toSorted((a, b) => measure(wholeScore(a), aim) - measure(wholeScore(b), aim))[0] ?? best;
    }
  }

  /** Almost any rule changes which desktops go without in a full pool. That must not cost the pools tied to it theirs. */
  async #extendSparingDesktops(candidate: Candidate, attempt: Attempt): Promise<Candidate | undefined> {
    const extended = await this.#extend(candidate, attempt);
    if (extended || !this.space.surveys.flat().some((survey) => survey.turnsDesktopsAway)) return extended;
    const variant = (survey: PoolSurvey): Change[] => (survey.turnsDesktopsAway ? [] : attempt.variant(survey));
    return this.#extend(candidate, { ...attempt, variant });
  }

  /** Keeps a variant in the groups where it helps on the whole history and does no harm on a half. Undefined if that is none. */
  async #extend(candidate: Candidate, { aim, variant, rivals }: Attempt): Promise<Candidate | undefined> {
    const { space } = this;
    const tried = candidate.flatMap((before, group) => {
      const more = (space.surveys[group] as PoolSurvey[]).flatMap(variant);
      return more.length === 0 || space.breaksCheck([...before.changes, ...more]) ? [] : { group, before, more };
    });
    const edits = space.edits([...changesIn(candidate), ...tried.flatMap(({ more }) => more)]);
    const onWhole = await space.play(tried.map(({ group }) => ({ group, period: WHOLE, edits })));
    let helped = tried
      .map((each, at) => {
        const played = onWhole[at] as ReplayTables;
        return { ...each, played, score: scoreOf(played, (space.today[each.group] as GroupCandidate).played) };
      })
      .filter(({ before, score }) => helps(before.score, score, aim))
      .sort((a, b) => gain(b.before.score, b.score, aim) - gain(a.before.score, a.score, aim));
    const outdoes = (rival: Candidate): boolean =>
      helped.every(({ group, score }) => isNoWorse((rival[group] as GroupCandidate).score, score));
    if (rivals.some(outdoes)) return undefined;

    // Halves are replayed only for the groups that there is room for, and for the next if one of those does harm.
    const extended = [...candidate];
    const kept: Change[] = [];
    const fits = (taken: readonly Change[], more: readonly Change[]): boolean =>
      taken.length === 0 || space.edits([...taken, ...more]).length <= MOST_EDITS_OF_IDEA;
    while (helped.length > 0) {
      const taken = [...kept];
      const chosen = helped.filter(({ more }) => fits(taken, more) && taken.push(...more));
      if (chosen.length === 0) break;
      helped = helped.filter((each) => !chosen.includes(each));
      const onHalves = await this.#scoreHalves(
        chosen.map(({ group }) => group),
        edits,
      );
      for (const [at, { group, before, more, played, score }] of chosen.entries()) {
        const [scoresBefore, halfScores] = [this.#halfScoresOf(before, group), onHalves[at] as Score[]];
        if (halfScores.some((after, half) => harms(scoresBefore[half] as Score, after, aim))) continue;
        kept.push(...more);
        extended[group] = { changes: [...before.changes, ...more], played, score, halfScores };
      }
    }
    return kept.length === 0 ? undefined : extended;
  }

  /** Steps that are harmless one by one can still add up to harm. */
  async #isSound(candidate: Candidate): Promise<boolean> {
    const { today, halves } = this.space;
    const [before, after] = [wholeScore(today), wholeScore(candidate)];
    const aim = aimBetween(before, after);
    if (harms(before, after, aim)) return false;
    await this.#playTodaysHalves([...today.keys()]);
    const [halvesBefore, halvesAfter] = [today, candidate].map((each) => {
      const byGroup = each.map((ofGroup, group) => this.#halfScoresOf(ofGroup, group));
      return halves.map((_, half) => sumScores(byGroup.map((scores) => scores[half] as Score)));
    }) as [Score[], Score[]];
    return !halvesAfter.some((score, half) => harms(halvesBefore[half] as Score, score, aim));
  }

  #halfScoresOf({ changes, halfScores }: GroupCandidate, group: number): Score[] {
    if (changes.length > 0) return halfScores;
    return (this.#todaysHalves.get(group) as ReplayTables[]).map((played) => scoreOf(played, played));
  }

  async #scoreHalves(groups: number[], edits: Edit[]): Promise<Score[][]> {
    await this.#playTodaysHalves(groups);
    return (await this.#playHalves(groups, edits)).map((halves, at) => {
      const today = this.#todaysHalves.get(groups[at] as number) as ReplayTables[];
      return halves.map((played, half) => scoreOf(played, today[half] as ReplayTables));
    });
  }

  async #playTodaysHalves(groups: number[]): Promise<void> {
    const missing = groups.filter((group) => !this.#todaysHalves.has(group));
    for (const [at, halves] of (await this.#playHalves(missing, [])).entries())
      this.#todaysHalves.set(missing[at] as number, halves);
  }

  async #playHalves(groups: number[], edits: Edit[]): Promise<ReplayTables[][]> {
    const { halves, play } = this.space;
    const played = await play(groups.flatMap((group) => halves.map((period) => ({ group, period, edits }))));
    return groups.map((_, at) => played.slice(at * halves.length, (at + 1) * halves.length));
  }
}
