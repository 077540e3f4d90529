import type { Edit } from "@usher/engine";
import type { Replayed, Setup } from "@usher/simulator";
import type { Change } from "./change.ts";
import { type Aim, IDEAS, type Idea, type PoolSurvey } from "./ideas.ts";
import type { Period } from "./period.ts";
import { aimBetween, harms, helps, isNoWorse, measure, type Score, sumScores } from "./score.ts";

/** What one group of pools has taken on, and its scores then: on the whole history, and on each half. */
interface GroupPlan {
  changes: Change[];
  scores: Score[];
}

export interface Plan {
  groups: GroupPlan[];
  /** The whole history under just these changes, if that is what was tried. */
  replayed?: Replayed;
}

interface Attempt {
  aim: Aim;
  variant: Idea["variants"][number];
  /** What other variants of the idea have achieved. */
  rivals: Plan[];
}

export interface SearchSpace {
  /** For each group, its pools. */
  surveys: PoolSurvey[][];
  whole: Period;
  halves(): Period[];
  edits(changes: readonly Change[]): Edit[];
  setupWith(changes: readonly Change[]): Setup;
  breaksCheck(changes: readonly Change[]): boolean;
}

/** A suggestion is to be read in a minute, so each idea goes only to the pools that gain the most. */
const MOST_EDITS_OF_IDEA = 4;

export function plannedChanges(plan: Plan): Change[] {
  return plan.groups.flatMap(({ changes }) => changes);
}

export function wholeScore(plan: Plan): Score {
  return sumScores(plan.groups.map(({ scores }) => scores[0] as Score));
}

function gain(before: Score, after: Score, aim: Aim): number {
  return aim === "cost" ? before.cost - after.cost : before.waitMs - after.waitMs;
}

/**
 * Tries a variant in all groups at once, since they do not affect one another, and keeps it in those where it helps
 * on the whole history and does no harm on a half. Undefined if that is none.
 */
function extend(space: SearchSpace, plan: Plan, { aim, variant, rivals }: Attempt): Plan | undefined {
  const added = plan.groups.map(({ changes }, group) => {
    const more = (space.surveys[group] as PoolSurvey[]).flatMap(variant);
    return more.length > 0 && space.breaksCheck([...changes, ...more]) ? [] : more;
  });
  if (added.every((changes) => changes.length === 0)) return undefined;

  const setup = space.setupWith([...plannedChanges(plan), ...added.flat()]);
  const replayed = space.whole.play(setup);
  const onWhole = space.whole.score(replayed);
  const helped = plan.groups
    .map(({ scores }, group) => ({ group, before: scores[0] as Score, after: onWhole[group] as Score }))
    .filter(({ before, after }) => helps(before, after, aim))
    .sort((a, b) => gain(b.before, b.after, aim) - gain(a.before, a.after, aim));
  const outdoes = (rival: Plan): boolean =>
    helped.every(({ group, after }) => isNoWorse(rival.groups[group]?.scores[0] as Score, after));
  if (helped.length === 0 || rivals.some(outdoes)) return undefined;

  const halves = space.halves();
  const onHalves = halves.map((half) => half.score(half.play(setup)));
  const extended = [...plan.groups];
  const kept: Change[] = [];
  for (const { group, after } of helped) {
    const { changes, scores } = plan.groups[group] as GroupPlan;
    const more = added[group] as Change[];
    const halfScores = onHalves.map((byGroup) => byGroup[group] as Score);
    const scoreBefore = (at: number): Score => scores[at + 1] ?? (halves[at]?.todaysScores[group] as Score);
    if (halfScores.some((score, at) => harms(scoreBefore(at), score, aim))) continue;
    if (kept.length > 0 && space.edits([...kept, ...more]).length > MOST_EDITS_OF_IDEA) continue;
    kept.push(...more);
    extended[group] = { changes: [...changes, ...more], scores: [after, ...halfScores] };
  }
  if (kept.length === 0) return undefined;
  return { groups: extended, replayed: kept.length === added.flat().length ? replayed : undefined };
}

/** Almost any rule changes which desktops go without in a full pool. That must not cost the pools tied to it theirs. */
function extendSparingDesktops(space: SearchSpace, plan: Plan, attempt: Attempt): Plan | undefined {
  const extended = extend(space, plan, attempt);
  if (extended || !space.surveys.flat().some((survey) => survey.turnsDesktopsAway)) return extended;
  const variant = (survey: PoolSurvey): Change[] => (survey.turnsDesktopsAway ? [] : attempt.variant(survey));
  return extend(space, plan, { ...attempt, variant });
}

/** Steps that are harmless one by one can still add up to harm. */
function isSound(space: SearchSpace, plan: Plan): boolean {
  const [today, planned] = [sumScores(space.whole.todaysScores), wholeScore(plan)];
  const aim = aimBetween(today, planned);
  const harmsHalf = (half: Period, at: number): boolean => {
    const after = plan.groups.map(({ scores }, group) => scores[at + 1] ?? (half.todaysScores[group] as Score));
    return harms(sumScores(half.todaysScores), sumScores(after), aim);
  };
  return !harms(today, planned, aim) && !space.halves().some(harmsHalf);
}

/** Every plan that was found to help, in the order of the ideas. */
export function searchPlans(space: SearchSpace, onProgress: (share: number) => void): Plan[] {
  const variantCount = IDEAS.reduce((sum, { variants }) => sum + variants.length, 0);
  const found: Plan[] = [];
  let best: Plan = { groups: space.whole.todaysScores.map((score) => ({ changes: [], scores: [score] })) };
  let tried = 0;
  for (const { aim, variants } of IDEAS) {
    const plans: Plan[] = [];
    for (const variant of variants) {
      onProgress(tried++ / variantCount);
      const plan = extendSparingDesktops(space, best, { aim, variant, rivals: plans });
      if (plan && isSound(space, plan)) plans.push(plan);
    }
    found.push(...plans);
    best = plans.toSorted((a, b) => measure(wholeScore(a), aim) - measure(wholeScore(b), aim))[0] ?? best;
  }
  return found;
}
