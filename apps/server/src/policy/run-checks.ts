import { compilePolicy, type Locale, type Policy, targetKeysOf } from "@usher/engine";
import { type RuleBook, scenarioSchema, simulate } from "@usher/simulator";
import { z } from "zod";
import type { Check } from "./check.ts";
import { type Answer, describeAnswer, describeCheck, onDay } from "./describe-check.ts";
import { paced } from "./pace.ts";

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

/** Rules and reservations, with their compiled form. */
type Compiled = RuleBook & { policy: Policy };

const SCENARIO_DEFAULTS = scenarioSchema.parse({ requests: [] });

/** Neither a check nor a compiled policy ever changes, so an answer holds for as long as both exist. */
const answers = new WeakMap<Policy, WeakMap<Check, Answer>>();

function meetsExpectation({ expect, pools }: Check, { outcome, server = "" }: Answer): boolean {
  if (outcome !== expect.outcome) return false;
  if (expect.outcome !== "Admitted" || expect.server === undefined) return true;
  const keys = pools.flatMap(({ servers }) => servers.map(targetKeysOf));
  const landedOn = keys.find(([address]) => address === server.toLowerCase());
  return landedOn?.includes(expect.server.toLowerCase()) === true;
}

/** Runs checks under one set of rules, which it compiles once for each time zone that they name. */
export class CheckRunner {
  readonly #byZone: Map<string, Policy>;

  constructor(
    private readonly compiled: Compiled,
    private readonly locale: Locale,
  ) {
    this.#byZone = new Map([[compiled.policy.timeZone, compiled.policy]]);
  }

  policyFor({ timeZone = this.compiled.policy.timeZone }: Check): Policy {
    const { rules, reservations } = this.compiled;
    const policy = this.#byZone.get(timeZone) ?? compilePolicy({ rules, reservations, timeZone });
    this.#byZone.set(timeZone, policy);
    return policy;
  }

  /** At the check's own time. */
  run(check: Check): CheckResult {
    const known = answers.get(this.compiled.policy) ?? new WeakMap<Check, Answer>();
    const answer = known.get(check) ?? this.#answerAt(check, Date.parse(check.start));
    answers.set(this.compiled.policy, known.set(check, answer));
    return this.#resultOf(check, answer);
  }

  passesAt(check: Check, instant: number): boolean {
    return meetsExpectation(check, this.#answerAt(check, instant));
  }

  /** At another time, which the result names. */
  runAt(check: Check, instant: number): CheckResult {
    const result = this.#resultOf(check, this.#answerAt(check, instant));
    return { ...result, actual: onDay(result.actual, instant, this.policyFor(check).timeZone, this.locale) };
  }

  #answerAt(check: Check, now: number): Answer {
    const { rules, reservations } = this.compiled;
    const { pools, requests } = check;
    const policy = this.policyFor(check);
    const stored = { rules, reservations, policy, pools, timeZone: policy.timeZone, now };
    const { outcome, server, ruleId } = simulate({ ...SCENARIO_DEFAULTS, requests }, stored).results.at(-1) as Answer;
    return { outcome, server, ruleId };
  }

  #resultOf(check: Check, answer: Answer): CheckResult {
    return {
      id: check.id,
      passed: meetsExpectation(check, answer),
      ...answer,
      expected: describeCheck(check, this.locale),
      actual: describeAnswer(check, answer, this.locale),
    };
  }
}

export async function runChecks(checks: readonly Check[], compiled: Compiled, locale: Locale): Promise<CheckResult[]> {
  const runner = new CheckRunner(compiled, locale);
  const results: CheckResult[] = [];
  for await (const check of paced(checks)) results.push(runner.run(check));
  return results;
}
