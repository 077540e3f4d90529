import { hash } from "node:crypto";
import { deniesEverything } from "@usher/analysis";
import {
  type Check,
  effectiveWindow,
  type Locale,
  listsUsedBy,
  type PolicySet,
  type Rule,
  statusAt,
} from "@usher/engine";
import { paced } from "../http/pace.ts";
import { Problem } from "../http/problem.ts";
import type { Change } from "./changes.ts";
import { laterWeeks, windowEdges } from "./later-weeks.ts";
import { messages } from "./messages.ts";
import { compileState, decidesAlike, type PolicyState } from "./policy-state.ts";
import type { Override } from "./revision.ts";
import { type CheckResult, CheckRunner } from "./run-checks.ts";
import { isSample, SAMPLE_VENDOR } from "./samples.ts";

/** What is new about a change that makes it need an override. A 409 `NeedsOverride` carries these members. */
export interface Objections {
  brokenChecks: CheckResult[];
  /** Rule ids. */
  deniesEverything: string[];
}

/** A change, with the states on either side of it. */
export interface Transition {
  before: PolicyState;
  /** Not compiled: many previews need not be. */
  after: PolicySet;
  changes: readonly Change[];
}

/**
 * The saved checks are the judges, so a change cannot get past one by editing, renaming or dropping it. One that fails
 * already stops nothing. Effective windows make the rules differ from week to week, so each is also tried when its time
 * of the week comes round after each window opens or closes.
 */
async function newlyBroken(
  { before, after, changes }: Transition,
  locale: Locale,
  now: number,
): Promise<CheckResult[]> {
  if (decidesAlike(before, after) || before.checks.length === 0) return [];
  const was = new CheckRunner(before, locale);
  const is = new CheckRunner(await compileState(after, before.revision + 1, before), locale);
  const changed = changes.flatMap((change) =>
    change.kind === "rule" || change.kind === "reservation"
      ? [change.before, change.after].filter((side) => side !== null)
      : [],
  );
  // The changed documents' own windows get a series of weeks to themselves, which others' cannot crowd out.
  const series = [is.edges, windowEdges(changed)].map((edges) => edges.filter((edge) => edge > now));

  async function firstBreak(check: Check): Promise<CheckResult | undefined> {
    const result = is.run(check, now);
    if (!result.passed && was.run(check, now).passed) return result;
    const weeks = new Set(series.flatMap((edges) => laterWeeks(Date.parse(check.start), edges, is.clockFor(check))));
    for await (const instant of paced(weeks)) {
      if (!is.passesAt(check, instant) && was.passesAt(check, instant)) return is.runAt(check, instant);
    }
    return undefined;
  }

  // The sample check may go with the sample rule that it guards.
  const isDroppedSample = (check: Check): boolean =>
    isSample("check", check) &&
    check.pools.every(({ vendor }) => vendor === SAMPLE_VENDOR) &&
    after.checks.every(({ id }) => id !== check.id);
  const broken: CheckResult[] = [];
  for await (const check of paced(before.checks.filter((each) => !isDroppedSample(each)))) {
    const result = await firstBreak(check);
    if (result) broken.push(result);
  }
  return broken;
}

/** Whether `after` is in effect at some time from now on when `before` was not. */
function widensWindow(before: Rule, after: Rule, now: number): boolean {
  const [was, is] = [effectiveWindow(before), effectiveWindow(after)];
  return Math.max(is.from, now) < was.from || is.to > was.to;
}

async function newlyDenying({ before, after, changes }: Transition, now: number): Promise<string[]> {
  if (decidesAlike(before, after)) return [];
  const denies = (rule: Rule, { lists }: PolicySet): boolean =>
    statusAt(rule, now) !== "expired" && deniesEverything(rule, lists);
  const earlier = new Map(changes.flatMap((change) => (change.kind === "rule" ? [[change.id, change.before]] : [])));
  const changedLists = new Set(changes.filter(({ kind }) => kind === "list").map(({ id }) => id));
  const ids: string[] = [];
  for await (const rule of paced(after.rules)) {
    const isChanged =
      earlier.has(rule.id) || (changedLists.size > 0 && listsUsedBy(rule).some((id) => changedLists.has(id)));
    if (!isChanged || !denies(rule, after)) continue;
    const old = earlier.has(rule.id) ? earlier.get(rule.id) : rule;
    if (!old || !denies(old, before) || widensWindow(old, rule, now)) ids.push(rule.id);
  }
  return ids;
}

/** `covers` names exactly these objections, in any language. */
export async function objectionsTo(
  transition: Transition,
  locale: Locale,
  now: number,
): Promise<Objections & { covers: string }> {
  const brokenChecks = await newlyBroken(transition, locale, now);
  const denying = await newlyDenying(transition, now);
  const named = [brokenChecks.map(({ id, outcome, server }) => [id, outcome, server]), denying];
  return { brokenChecks, deniesEverything: denying, covers: hash("sha256", JSON.stringify(named)).slice(0, 16) };
}

export interface Excuse {
  reason: string;
  /** The objections that its author saw. Left out, it covers any. */
  covers?: string;
}

interface Standing {
  excuse?: Excuse;
  isUnapproved: boolean;
  isAdmin: boolean;
}

/** The override to record, if the change needs one. Throws 409 where it does and has none that counts. */
export function requireOverride(
  objections: Objections & { covers: string },
  { excuse, isUnapproved, isAdmin }: Standing,
  locale: Locale,
): Override | undefined {
  const say = messages[locale];
  if (isUnapproved && !(isAdmin && excuse)) {
    throw new Problem(409, "NeedsApproval", say.needsApproval(isAdmin), { ...objections });
  }
  const { deniesEverything: denying, covers } = objections;
  const brokenChecks = objections.brokenChecks.map(({ id }) => id);
  const isOpposed = brokenChecks.length > 0 || denying.length > 0;
  if (!isOpposed && !isUnapproved) return undefined;
  if (excuse && (!isOpposed || (excuse.covers ?? covers) === covers)) {
    return { reason: excuse.reason, brokenChecks, deniesEverything: denying, unapproved: isUnapproved || undefined };
  }
  const sentences = [
    brokenChecks.length > 0 && say.breaksChecks(brokenChecks),
    denying.length > 0 && say.deniesEverything(denying),
    excuse ? say.overrideOutdated : say.howToOverride,
  ];
  throw new Problem(409, "NeedsOverride", sentences.filter(Boolean).join(" "), { ...objections });
}
