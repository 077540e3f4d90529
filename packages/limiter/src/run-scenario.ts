import { type FieldError, type Locale, type Validated, validate } from "@usher/engine";
import { messages } from "./messages.ts";
import { describeProblem, type Problem, parsePolicy } from "./parse.ts";
import { resolvePolicy } from "./policy.ts";
import { MAX_TRIES, tokenScenarioSchema } from "./schemas.ts";
import { simulateTokens, type TokenResult } from "./simulate.ts";
import { summariseTokens, type TokenSummary } from "./summarise.ts";

export type TokenAnswer = { results: TokenResult[]; summary: TokenSummary };

/** Problems in the `text` of a request, in the shape of every other input error. */
export function textErrors(problems: Problem[], locale: Locale): (FieldError & Problem)[] {
  return problems.map((problem) => ({ ...problem, path: "text", message: describeProblem(problem, locale) }));
}

/** Validates and runs a scenario that came from outside. */
export function runTokenScenario(input: unknown, locale: Locale = "en"): Validated<TokenAnswer> {
  const checked = validate(tokenScenarioSchema, input, locale);
  if (!checked.ok) return checked;
  const { text, requests, ...cluster } = checked.value;
  if (requests.length * (cluster.retries + 1) > MAX_TRIES) {
    return { ok: false, errors: [{ path: "retries", message: messages[locale].tooManyTries(MAX_TRIES) }] };
  }
  const { stated, problems } = parsePolicy(text, locale);
  if (problems.length > 0) return { ok: false, errors: textErrors(problems, locale) };
  const results = simulateTokens(resolvePolicy(stated), requests, cluster);
  return { ok: true, value: { results, summary: summariseTokens(requests, results) } };
}
