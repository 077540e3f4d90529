import type { Locale } from "@usher/engine";
import { messages } from "./messages.ts";
import type { RefusalCause } from "./result-table.ts";

/** The cause in a few words, to stand beside the outcome. */
export function describeRefusal({ outcome, cause = "full", by = "" }: RefusalCause, locale: Locale = "en"): string {
  return messages[locale].causes[outcome === "NoCapacity" ? cause : outcome](by);
}
