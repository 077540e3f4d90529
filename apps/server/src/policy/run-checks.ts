import {
  type Check,
  type LocalClock,
  type Locale,
  localClock,
  type Policy,
  type PolicySet,
  targetKeysOf,
} from "@usher/engine";
import { scenarioSchema, simulate } from "@usher/simulator";
import { z } from "zod";
import { paced } from "../http/pace.ts";
import { type Answer, describeAnswer, describeCheck, onDay } from "./describe-check.ts";
import { windowEdges } from "./later-weeks.ts";

export const checkResultSchema = z.object({
  id: z.string(),
  passed: z.boolean(),
  outcome: z.string(),
  server: z.string().optional(),
  ruleId: z.string().optional(),
  expected: z.string().describe("The check as a sentence"),
  actual: z.string().describe("What happens, as a sentence"),
});

export type CheckResult = z.infer<typeof checkResultSchema>;

type Compiled = Pick<PolicySet, "rules" | "reservations" | "lists"> & { policy: Policy };

const SCENARIO_DEFAULTS = scenarioSchema.parse({ requests: [] });

/** Neither a check nor a compiled policy ever changes, so an answer holds until a window opens or closes. */
const answers = new WeakMap<Policy, WeakMap<Check, { instant: number; answer: Answer }>>();

function meetsExpectation({ expect, pools }: Check, { outcome, server = "" }: Answer): boolean {
  if (outcome !== expect.outcome) return false;
  if (expect.outcome !== "Admitted" || expect.server === undefined) return true;
  const keys = pools.flatMap(({ servers }) => servers.map(targetKeysOf));
  const landedOn = keys.find(([address]) => address === server.toLowerCase());
  return landedOn?.includes(expect.server.toLowerCase()) === true;
}

/** Runs checks under one set of rules. A check keeps its weekday and time of day; the date decides which rules apply. */
export class CheckRunner {
  readonly edges: readonly number[];
  readonly #clocks = new Map<string, LocalClock>();

  constructor(
    private readonly compiled: Compiled,
    private readonly locale: Locale,
  ) {
    this.edges = windowEdges([...compiled.rules, ...compiled.reservations]);
  }

  clockFor(check: Check): LocalClock {
    const timeZone = this.#zoneFor(check);
    const clock = this.#clocks.get(timeZone) ?? localClock(timeZone);
    this.#clocks.set(timeZone, clock);
    return clock;
  }

  /** Under the rules in force at `now`, or at the check's own time if that is still to come. */
  run(check: Check, now: number): CheckResult {
    const instant = Math.max(Date.parse(check.start), this.edges.findLast((edge) => edge <= now) ?? -Infinity);
    const known = answers.get(this.compiled.policy) ?? new WeakMap();
    const kept = known.get(check);
    const answer = kept?.instant === instant ? kept.answer : this.#answerAt(check, instant);
    answers.set(this.compiled.policy, known.set(check, { instant, answer }));
    return this.#result(check, answer);
  }

  passesAt(check: Check, instant: number): boolean {
    return meetsExpectation(check, this.#answerAt(check, instant));
  }

  /** On another day, which the result names. */
  runAt(check: Check, instant: number): CheckResult {
    const result = this.#result(check, this.#answerAt(check, instant));
    return { ...result, actual: onDay(result.actual, instant, this.#zoneFor(check), this.locale) };
  }

  #zoneFor(check: Check): string {
    return check.timeZone ?? this.compiled.policy.timeZone;
  }

  #answerAt(check: Check, now: number): Answer {
    const { pools, requests, spent } = check;
    const [timeZone, wallClock, shiftMs] = [this.#zoneFor(check), this.clockFor(check), now - Date.parse(check.start)];
    const policy: Policy = { ...this.compiled.policy, timeZone, clock: (instant) => wallClock(instant - shiftMs) };
    const stored = { ...this.compiled, policy, pools, timeZone, now };
    const { results } = simulate({ ...SCENARIO_DEFAULTS, requests, spent }, stored);
    const { outcome, server, ruleId } = results.at(-1) as Answer;
    return { outcome, server, ruleId };
  }

  #result(check: Check, answer: Answer): CheckResult {
    return {
      id: check.id,
      passed: meetsExpectation(check, answer),
      ...answer,
      expected: describeCheck(check, this.locale),
      actual: describeAnswer(check, answer, this.locale),
    };
  }
}

export async function runChecks(
  checks: readonly Check[],
  compiled: Compiled,
  locale: Locale,
  now: number,
): Promise<CheckResult[]> {
  const runner = new CheckRunner(compiled, locale);
  const results: CheckResult[] = [];
  for await (const check of paced(checks)) results.push(runner.run(check, now));
  return results;
}
