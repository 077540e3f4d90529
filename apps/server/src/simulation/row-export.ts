import type { Fate, Row } from "@usher/simulator";

export const EXPORT_FORMATS = ["csv", "json"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

const REQUEST_COLUMNS = [
  "index",
  "time",
  "vendor",
  "feature",
  "user",
  "clientHost",
  "groups",
  "queue",
  "project",
  "seats",
  "durationMs",
];
const FATE_COLUMNS = ["outcome", "server", "waitMs", "cause", "refusedBy"];
const DRAFT_COLUMNS = ["draftOutcome", "draftServer", "draftWaitMs", "draftCause", "draftRefusedBy", "change"];

type Cell = string | number | undefined;

/** Where a formula could begin. In some locales a spreadsheet splits at semicolons or tabs, and so starts cells inside a value. */
const FORMULA = /(^|[;\t\r\n]"*)(?=[=+\-@＝＋－＠])/g;
const NEEDS_QUOTES = /[",;\t\r\n]/;
const PLAIN = /^\w[\w .:/-]*$/;

/** RFC 4180. Text that a spreadsheet would take for a formula gets a leading apostrophe. */
function cellOf(cell: Cell = ""): string | number {
  if (typeof cell === "number" || cell === "" || PLAIN.test(cell)) return cell;
  const text = cell.replace(FORMULA, "$1'").replace(/^[\t\r]/, "'$&");
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function lineOf(cells: Cell[]): string {
  return `${cells.map((cell) => cellOf(cell)).join(",")}\r\n`;
}

/** The byte-order mark makes spreadsheets read the file as UTF-8. */
export function csvHeader(hasDraft: boolean): string {
  const columns = [...REQUEST_COLUMNS, ...FATE_COLUMNS, ...(hasDraft ? DRAFT_COLUMNS : [])];
  return `\uFEFF${lineOf(columns)}`;
}

export function csvRows(rows: Row[], start: number): string {
  const records = rows.map(({ index, request, saved, draft, change }) => [
    index,
    new Date(start + request.atMs).toISOString(),
    request.vendor,
    request.feature,
    request.user,
    request.clientHost,
    request.groups.join(" "),
    request.queue,
    request.project,
    request.seats,
    request.durationMs,
    ...fateCells(saved),
    ...(draft ? [...fateCells(draft), change] : []),
  ]);
  return records.map(lineOf).join("");
}

function fateCells({ outcome, server, waitMs, refusal }: Fate): Cell[] {
  return [outcome, server, waitMs, refusal?.cause, refusal?.by];
}
