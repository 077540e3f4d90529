import { type Affected, describeWorsePool, type RuleAdvice, type Suggestion, suggestRules } from "@usher/advice";
import { judgeChecks } from "@usher/server/offline";
import { type Figures, formatDuration, formatWait } from "@usher/simulator";
import { printable } from "../output/print.ts";
import { type Cell, formatTable } from "../output/table.ts";
import { printAdvice, withProgress } from "./answer.ts";
import type { AdviseFlags } from "./flags.ts";
import { readBasis } from "./read-basis.ts";

function figureRow(name: string, { cost, meanWaitMs, p95WaitMs, maxWaitMs, unserved }: Figures): Cell[] {
  return [name, cost, ...[meanWaitMs, p95WaitMs, maxWaitMs].map((ms) => formatDuration(ms)), unserved];
}

function describeAffected(heading: string, named: Affected[], count: number): string[] {
  const people = named.map(
    ({ name, savedMeanWaitMs, draftMeanWaitMs }) =>
      `${name} (${formatWait(savedMeanWaitMs)} to ${formatWait(draftMeanWaitMs)})`,
  );
  return count === 0
    ? []
    : [`${heading}: ${people.join(", ")}${count > named.length ? ` and ${count - named.length} more` : ""}`];
}

function describeSuggestion({ title, sentences, cautions, worsePools, users }: Suggestion, position: number): string {
  const details = [
    ...sentences,
    ...cautions,
    ...worsePools.map((pool) => describeWorsePool(pool, "en")),
    ...describeAffected("Wait less", users.gainers, users.gainerCount),
    ...describeAffected("Wait longer", users.losers, users.loserCount),
  ];
  return [`${position + 1}. ${title}`, ...details.map((line) => `   ${line}`)].map(printable).join("\n");
}

function describeFound({ title, before, after }: Suggestion): string {
  const [costs, waits] = [
    [before, after].map(({ cost }) => Math.round(cost).toLocaleString("en")),
    [before, after].map(({ meanWaitMs }) => formatDuration(meanWaitMs)),
  ];
  return `Found: ${title} (cost ${costs.join(" to ")}, mean wait ${waits.join(" to ")})`;
}

function describeAdvice({ suggestions, before }: RuleAdvice): string[] {
  if (suggestions.length === 0) return ["No rule that was tried lowers the cost or the waits without harm."];
  const rows = [
    figureRow("Today", before),
    ...suggestions.map(({ after }, at) => figureRow(`Suggestion ${at + 1}`, after)),
  ];
  return [
    formatTable(["", "Cost", "Mean wait", "95% within", "Longest", "Unserved"], rows),
    ...suggestions.map(describeSuggestion),
    "Each is an alternative. --json gives its edits, for POST /proposals.",
  ];
}

export async function adviseRules(file: string, flags: AdviseFlags): Promise<void> {
  const basis = await readBasis(file, flags);
  const judge = judgeChecks({ timeZone: basis.conditions.timeZone, now: Date.now() });
  const advice = await withProgress((onProgress, say) =>
    suggestRules(basis, judge, "en", {
      onProgress,
      onFound: flags.json ? undefined : (found) => say(describeFound(found)),
    }),
  );
  printAdvice(flags, advice, describeAdvice);
}
