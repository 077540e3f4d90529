import { type Compare, comparesOf, type Locale, type Rule } from "@usher/engine";
import { messages } from "../messages.ts";
import type { ImportWarning } from "../warnings.ts";
import type { ImportedHistory } from "./history.ts";

const MAX_NAMED = 20;

/** The ids of the enabled rules or reservations that read something which the history does not record. */
export function untestedRules(
  rules: readonly Pick<Rule, "id" | "enabled" | "when">[],
  history: Pick<ImportedHistory, "missingFacts" | "source">,
): string[] {
  const missing = new Set<string>(history.missingFacts);
  const lacks = ({ compare: { fact, op } }: { compare: Compare }): boolean =>
    op === "inNetwork" ? !history.source.hasAddresses : missing.has(fact);
  return rules.filter((rule) => rule.enabled && [...comparesOf(rule.when)].some(lacks)).map(({ id }) => id);
}

export function untestedRulesWarning(ids: string[], locale: Locale = "en"): ImportWarning {
  const named = ids.length > MAX_NAMED ? [...ids.slice(0, MAX_NAMED), `… (${ids.length})`] : ids;
  return { code: "UntestedRules", message: messages[locale].untestedRules(named) };
}
