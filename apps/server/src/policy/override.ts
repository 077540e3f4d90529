import { deniesEverything } from "@usher/analysis";
import { effectiveWindow, type Locale, type Rule, statusAt } from "@usher/engine";
import { Problem } from "../http/problem.ts";
import { messages } from "./messages.ts";
import { paced } from "./pace.ts";
import type { Change } from "./policy-set.ts";
import type { PolicyState } from "./policy-state.ts";
import type { Override } from "./revision.ts";
import { type CheckResult, runChecks } from "./run-checks.ts";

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

/** A check that failed already, or that arrives failing, stops nothing. */
async function newlyBroken(before: PolicyState, after: PolicyState, locale: Locale): Promise<CheckResult[]> {
  if (before.policy === after.policy) return [];
  const failing = (await runChecks(after.checks, after, locale)).filter(({ passed }) => !passed);
  const failingIds = new Set(failing.map(({ id }) => id));
  const suspects = before.checks.filter(({ id }) => failingIds.has(id));
  const passedBefore = new Map((await runChecks(suspects, before, locale)).map(({ id, passed }) => [id, passed]));
  return failing.filter(({ id }) => passedBefore.get(id));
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
  { locale = "en", now }: Circumstances,
): Promise<Objections> {
  return { brokenChecks: await newlyBroken(before, after, locale), deniesEverything: await newlyDenying(changes, now) };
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
