import { countOf } from "@usher/engine";
import type { DescribedChange, FilePreview } from "@usher/server/contract";
import { describeCaveats, describeComparison, type Report } from "@usher/simulator";
import { printable } from "../output/print.ts";
import { measureTable, peopleTables, type Table } from "../simulate/format-report.ts";
import { changeTitle, findingLine, listUserLines, objectionLines, STALE, totalsLine } from "./report.ts";

/** Keeps the review short enough for a comment on a pull request. */
const MOST_ITEMS = 50;
const MOST_ROWS = 10;
const TYPES = { added: "Added", changed: "Changed", removed: "Removed" };
const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** Users' text must not become markup, a link or a mention. */
function plain(text: string): string {
  return printable(text)
    .replace(/[\\`*[\]<>|~#&$]|(?<![a-z\d])_|_(?![a-z\d])|^[-+]|(?<=^\d+)[.)](?= )/gi, "\\$&")
    .replace(/(?<!\w)@/g, "@&#8203;");
}

function bullets(items: string[]): string[] {
  const more = items.length > MOST_ITEMS ? [`… and ${numbers.format(items.length - MOST_ITEMS)} more`] : [];
  return items.length === 0 ? [] : [[...items.slice(0, MOST_ITEMS), ...more].map((item) => `- ${item}`).join("\n")];
}

function table({ header, rows }: Table, most = Infinity): string {
  const line = (cells: Table["rows"][number]): string =>
    `| ${cells.map((cell) => (typeof cell === "number" ? numbers.format(cell) : plain(cell))).join(" | ")} |`;
  return [line(header), `|---${"|--:".repeat(header.length - 1)}|`, ...rows.slice(0, most).map(line)].join("\n");
}

function changeItem(change: DescribedChange): string {
  const { type, before, after, details } = change;
  const isReworded = before && after && before.sentence !== after.sentence;
  const sentences = isReworded
    ? [`Before: ${before.sentence}`, `After: ${after.sentence}`]
    : [(after ?? before)?.sentence ?? ""];
  return [
    `**${TYPES[type]}** ${plain(changeTitle(change))}`,
    ...[...sentences, ...details].map((line) => `  - ${plain(line)}`),
  ].join("\n");
}

function findingBlocks({ newFindings, resolvedFindings }: FilePreview): string[] {
  const items = [
    ...newFindings.map((finding) => `**New** ${plain(findingLine(finding))}`),
    ...resolvedFindings.map((finding) => `**Resolved** ${plain(findingLine(finding))}`),
  ];
  return items.length > 0 ? bullets(items) : ["None new, and none resolved."];
}

function checkBlocks(preview: FilePreview): string[] {
  const objections = objectionLines(preview).map(plain);
  if (objections.length > 0) return ["**Applying this needs an override.**", ...bullets(objections)];
  return [
    preview.checkCount === 0
      ? "There are no saved checks."
      : `Breaks none of ${countOf(preview.checkCount, "saved check")}.`,
  ];
}

function effectBlocks(report: Report | undefined): string[] {
  if (!report?.comparison) return ["There is no recent live traffic to replay. Name a workload with `--workload`."];
  return [
    `Replayed on ${countOf(report.workload.requests, "request")} from ${report.workload.start}. ${plain(describeComparison(report))}`,
    table(measureTable(report)),
    ...peopleTables(report).map((each) => table(each, MOST_ROWS)),
    ...bullets(describeCaveats(report).map(plain)),
  ];
}

/** What a proposal's review page shows. */
export function reviewAsMarkdown(preview: FilePreview, report: Report | undefined): string {
  const footer = `Compared with revision ${preview.revision} (\`${preview.fingerprint}\`).`;
  if (preview.changes.length === 0) return `No changes. ${footer}`;
  return [
    "## Changes",
    ...(preview.stale ? [`> **${STALE}**`] : []),
    totalsLine(preview),
    ...bullets(preview.changes.map(changeItem)),
    ...listUserLines(preview).slice(0, MOST_ITEMS).map(plain),
    "## Findings",
    ...findingBlocks(preview),
    "## Checks",
    ...checkBlocks(preview),
    "## Effect",
    ...effectBlocks(report),
    footer,
  ].join("\n\n");
}
