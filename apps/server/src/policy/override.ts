import { deniesEverything } from "@usher/analysis";
import { effectiveWindow, type Locale, type Rule, statusAt } from "@usher/engine";
import { Problem } from "../http/problem.ts";
import type { Check } from "./check.ts";
import { lastEdgeOf, laterWeeks, turningPoints } from "./later-weeks.ts";
import { messages } from "./messages.ts";
import { paced } from "./pace.ts";
import type { Change } from "./policy-set.ts";
import type { PolicyState } from "./policy-state.ts";
import type { Override } from "./revision.ts";
import { type CheckResult, CheckRunner } from "./run-checks.ts";

/** What is new about a change that makes it need an override. A 409 `NeedsOverride` carries these members. */
export interface Objections {
  brokenChecks: CheckResult[];
  /** Rule ids. */
  deniesEverything: string[];
}

interface Circumstances {
  locale?: Locale;
  now: number;
}

/**
 * A check that failed already, or that arrives failing, stops nothing. Effective windows make the rules differ from
 * week to week, so a check is also tried when its time of the week next comes round, and after each turning point.
 */
async function newlyBroken(
  before: PolicyState,
  after: PolicyState,
  changes: readonly Change[],
  { locale = "en", now }: Circumstances,
): Promise<CheckResult[]> {
  if (before.policy === after.policy || after.checks.length === 0) return [];
  const [was, is] = [new CheckRunner(before, locale), new CheckRunner(after, locale)];
  const earlier = new Map(before.checks.map((check) => [check.id, check]));
  const lastEdge = lastEdgeOf([before, after].flatMap(({ rules, reservations }) => [...rules, ...reservations]));
  const points = turningPoints(changes, now);

  async function breakOf(old: Check, check: Check): Promise<CheckResult | undefined> {
    const result = is.run(check);
    if (!result.passed) return was.run(old).passed ? result : undefined;
    const start = Date.parse(check.start);
    if (lastEdge <= start) return undefined;
    for await (const instant of paced(laterWeeks(start, points, is.policyFor(check).clock))) {
      if (!is.passesAt(check, instant) && was.passesAt(old, instant)) return is.runAt(check, instant);
    }
    return undefined;
  }

  const broken: CheckResult[] = [];
  for await (const check of paced(after.checks)) {
    const old = earlier.get(check.id);
    const result = old && (await breakOf(old, check));
    if (result) broken.push(result);
  }
  return broken;
}

/** Whether `after` is in effect at some time from now on when `before` was not. */
function widensWindow(before: Rule, after: Rule, now: number): boolean {
  const [was, is] = [effectiveWindow(before), effectiveWindow(after)];
  return Math.max(is.from, now) < was.from || is.to > was.to;
}

async function newlyDenying(changes: readonly Change[], now: number): Promise<string[]> {
  const denies = (rule: Rule): boolean => statusAt(rule, now) !== "expired" && deniesEverything(rule);
  const ids: string[] = [];
  for await (const { kind, id, before, after } of paced(changes)) {
    if (kind !== "rule" || after === null || !denies(after)) continue;
    if (before === null || !denies(before) || widensWindow(before, after, now)) ids.push(id);
  }
  return ids;
}

export async function objectionsTo(
  before: PolicyState,
  after: PolicyState,
  changes: readonly Change[],
  circumstances: Circumstances,
): Promise<Objections> {
  return {
    brokenChecks: await newlyBroken(before, after, changes, circumstances),
    deniesEverything: await newlyDenying(changes, circumstances.now),
  };
}

/** The override to record, if the change needs one. Throws 409 where it does and no reason was given. */
export async function requireOverride(
  before: PolicyState,
  after: PolicyState,
  changes: readonly Change[],
  options: Circumstances & { override?: string },
): Promise<Override | undefined> {
  const objections = await objectionsTo(before, after, changes, options);
  const denying = objections.deniesEverything;
  const brokenChecks = objections.brokenChecks.map(({ id }) => id);
  if (brokenChecks.length === 0 && denying.length === 0) return undefined;
  if (options.override !== undefined) return { reason: options.override, brokenChecks, deniesEverything: denying };

  const say = messages[options.locale ?? "en"];
  const sentences = [
    brokenChecks.length > 0 && say.breaksChecks(brokenChecks),
    denying.length > 0 && say.deniesEverything(denying),
    say.howToOverride,
  ];
  throw new Problem(409, "NeedsOverride", sentences.filter(Boolean).join(" "), { ...objections });
}
