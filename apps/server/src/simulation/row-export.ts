import type { Fate, Row } from "@usher/simulator";
import { stringify } from "csv-stringify/sync";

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

/** The byte-order mark makes spreadsheets read the file as UTF-8. */
export function csvHeader(hasDraft: boolean): string {
  const columns = [...REQUEST_COLUMNS, ...FATE_COLUMNS, ...(hasDraft ? DRAFT_COLUMNS : [])];
  return stringify([columns], { bom: true, record_delimiter: "windows" });
}

/** Text that a spreadsheet would take for a formula gets a leading apostrophe. */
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
  return stringify(records, {
    escape_formulas: true,
    // In some locales a spreadsheet splits at semicolons or tabs, and so starts cells inside a value.
    cast: { string: (text) => text.replace(/([;\t\r\n]"*)(?=[=+\-@])/g, "$1'") },
    quoted_match: /[;\t\r\n]/,
    record_delimiter: "windows",
  });
}

function fateCells({ outcome, server, waitMs, refusal }: Fate): (string | number | undefined)[] {
  return [outcome, server, waitMs, refusal?.cause, refusal?.by];
}
