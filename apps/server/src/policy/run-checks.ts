import { compilePolicy, type Locale, type Policy, targetKeysOf } from "@usher/engine";
import { type RuleBook, scenarioSchema, simulate } from "@usher/simulator";
import { z } from "zod";
import type { Check } from "./check.ts";
import { type Answer, describeAnswer, describeCheck } from "./describe-check.ts";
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

export async function runChecks(checks: readonly Check[], compiled: Compiled, locale: Locale): Promise<CheckResult[]> {
  const { rules, reservations } = compiled;
  const byZone = new Map([[compiled.policy.timeZone, compiled.policy]]);

  function answerOf({ start, timeZone = compiled.policy.timeZone, pools, requests }: Check): Answer {
    const policy = byZone.get(timeZone) ?? compilePolicy({ rules, reservations, timeZone });
    byZone.set(timeZone, policy);
    const stored = { rules, reservations, policy, pools, timeZone, now: Date.parse(start) };
    const { outcome, server, ruleId } = simulate({ ...SCENARIO_DEFAULTS, requests }, stored).results.at(-1) as Answer;
    return { outcome, server, ruleId };
  }

  const known = answers.get(compiled.policy) ?? new WeakMap<Check, Answer>();
  answers.set(compiled.policy, known);
  const results: CheckResult[] = [];
  for await (const check of paced(checks)) {
    const answer = known.get(check) ?? answerOf(check);
    known.set(check, answer);
    results.push({
      id: check.id,
      passed: meetsExpectation(check, answer),
      ...answer,
      expected: describeCheck(check, locale),
      actual: describeAnswer(check, answer, locale),
    });
  }
  return results;
}
