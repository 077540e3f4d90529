import type { CheckResult, DescribedChange, Difference, Objections, Preview } from "@usher/server/contract";

/** The command ran, and found something that a pipeline should stop for. A failure to run is 1. */
export const EXIT_FOUND = 2;

export const STALE = "The saved set has changed since the file was exported, so this may undo someone's work.";
export const REVIEW = "review usher diff and pass the fingerprint that it prints as --based-on.";
export const OUT_OF_DATE = [
  "The saved set has changed since it was read.",
  `Export it again and redo your edit, or ${REVIEW}`,
];

const SIGNS = { added: "+", changed: "~", removed: "-" };

export function changeTitle({ kind, id }: DescribedChange): string {
  return kind === "poolOrder" ? "order of pools" : `${kind} ${id}`;
}

function changeLines(change: DescribedChange): string[] {
  const { type, before, after, details } = change;
  const isReworded = before && after && before.sentence !== after.sentence;
  const sentences = isReworded ? [`- ${before.sentence}`, `+ ${after.sentence}`] : [(after ?? before)?.sentence];
  return [`${SIGNS[type]} ${changeTitle(change)}`, ...[...sentences, ...details].map((line) => `    ${line}`)];
}

export function totalsLine({ counts }: Difference): string {
  return `${counts.added} added, ${counts.changed} changed, ${counts.removed} removed.`;
}

export function differenceLines(difference: Difference): string[] {
  const { changes } = difference;
  return changes.length === 0 ? ["No changes."] : [...changes.flatMap(changeLines), "", totalsLine(difference)];
}

export function listUserLines({ listUsers }: Preview): string[] {
  return [...new Set(listUsers.map(({ list }) => list))].map((list) => {
    const users = listUsers.filter((user) => user.list === list).map(({ kind, id }) => `${kind} ${id}`);
    return `List ${list} is used by ${users.join(", ")}.`;
  });
}

export function findingLine({ severity, code, ruleIds: [id], message }: Preview["findings"][number]): string {
  return `${severity}: ${id === undefined ? "" : `${id}: `}${message} (${code})`;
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
