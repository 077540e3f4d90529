import type { DescribedChange } from "@usher/server/policy/history/describe-change.ts";
import type { Objections } from "@usher/server/policy/override.ts";
import type { Difference } from "@usher/server/policy/preview.ts";
import type { CheckResult } from "@usher/server/policy/run-checks.ts";

/** The command ran, and found something that a pipeline should stop for. A failure to run is 1. */
export const EXIT_FOUND = 2;

const SIGNS = { added: "+", changed: "~", removed: "-" };

function changeLines({ kind, id, type, before, after, details }: DescribedChange): string[] {
  const isReworded = before && after && before.sentence !== after.sentence;
  const sentences = isReworded ? [`- ${before.sentence}`, `+ ${after.sentence}`] : [(after ?? before)?.sentence];
  const title = kind === "poolOrder" ? "order of pools" : `${kind} ${id}`;
  return [`${SIGNS[type]} ${title}`, ...[...sentences, ...details].map((line) => `    ${line}`)];
}

export function differenceLines({ changes, counts }: Difference): string[] {
  if (changes.length === 0) return ["No changes."];
  const totals = `${counts.added} added, ${counts.changed} changed, ${counts.removed} removed.`;
  return [...changes.flatMap(changeLines), "", totals];
}

export function failedCheckLine({ id, expected, actual }: Pick<CheckResult, "id" | "expected" | "actual">): string {
  return `check ${id}: ${expected} ${actual}`;
}

export function objectionLines({ brokenChecks, deniesEverything }: Objections): string[] {
  return [
    ...brokenChecks.map((result) => `Breaks ${failedCheckLine(result)}`),
    ...deniesEverything.map((id) => `Rule ${id} would deny every request.`),
  ];
}
