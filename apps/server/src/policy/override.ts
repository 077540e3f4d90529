import type { Locale } from "@usher/engine";
import { Problem } from "../http/problem.ts";
import { messages } from "./messages.ts";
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

async function newlyDenying(_changes: readonly Change[], _now: number): Promise<string[]> {
  return [];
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
  const { deniesEverything } = objections;
  const brokenChecks = objections.brokenChecks.map(({ id }) => id);
  if (brokenChecks.length === 0 && deniesEverything.length === 0) return undefined;
  if (options.override !== undefined) return { reason: options.override, brokenChecks, deniesEverything };

  const say = messages[options.locale ?? "en"];
  const sentences = [
    brokenChecks.length > 0 && say.breaksChecks(brokenChecks),
    deniesEverything.length > 0 && say.deniesEverything(deniesEverything),
    say.howToOverride,
  ];
  throw new Problem(409, "NeedsOverride", sentences.filter(Boolean).join(" "), { ...objections });
}
