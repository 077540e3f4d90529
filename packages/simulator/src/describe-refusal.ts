import type { Locale } from "@usher/engine";
import { messages } from "./messages.ts";
import type { IdleSeats } from "./replay.ts";
import type { RefusalCause } from "./result-table.ts";

/** The cause in a few words, to stand beside the outcome. */
export function describeRefusal({ outcome, cause = "full", by = "" }: RefusalCause, locale: Locale = "en"): string {
  return messages[locale].causes[outcome === "NoCapacity" ? cause : outcome](by);
}

/** Why seats stood free while jobs waited. */
export function describeIdleCause({ cause = "full", by, waitsFor }: IdleSeats, locale: Locale = "en"): string {
  const t = messages[locale];
  const obstacle = describeRefusal({ outcome: "NoCapacity", cause, by }, locale);
  if (waitsFor !== undefined) return t.needsOther(waitsFor, obstacle);
  return cause === "full" ? t.tooFewFree : obstacle;
}
