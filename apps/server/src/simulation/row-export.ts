import { CSV_BOM, type CsvCell, csvLine, type Fate, type Row } from "@usher/simulator";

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

/** After all the others, whose places are fixed. */
const JOB_COLUMNS = ["job", "priority", "timeLimitMs", "recordedWaitMs"];
const WAIT_COLUMNS = ["waitedMs", "waitCause", "waitedFor"];
const DRAFT_WAIT_COLUMNS = ["draftWaitedMs", "draftWaitCause", "draftWaitedFor"];
const USE_COLUMNS = ["outside", "start", "cost"];
const DRAFT_USE_COLUMNS = ["draftStart", "draftCost"];

export function csvHeader(hasDraft: boolean): string {
  const ifDraft = (columns: string[]): string[] => (hasDraft ? columns : []);
  const columns = [
    REQUEST_COLUMNS,
    FATE_COLUMNS,
    ifDraft(DRAFT_COLUMNS),
    JOB_COLUMNS,
    WAIT_COLUMNS,
    ifDraft(DRAFT_WAIT_COLUMNS),
    USE_COLUMNS,
    ifDraft(DRAFT_USE_COLUMNS),
  ];
  return CSV_BOM + csvLine(columns.flat());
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
    request.job,
    request.priority,
    request.timeLimitMs,
    request.recordedWaitMs,
    ...waitCells(saved),
    ...(draft ? waitCells(draft) : []),
    String(request.outside ?? false),
    ...usedCells(saved, start),
    ...(draft ? usedCells(draft, start) : []),
  ]);
  return records.map(csvLine).join("");
}

function fateCells({ outcome, server, waitMs, refusal }: Fate): CsvCell[] {
  return [outcome, server, waitMs, refusal?.cause, refusal?.by];
}

function waitCells({ waitedMs, waitedFor }: Fate): CsvCell[] {
  return [waitedMs, waitedFor?.cause, waitedFor?.by];
}

function usedCells({ startMs, cost }: Fate, start: number): CsvCell[] {
  return [startMs === undefined ? undefined : new Date(start + startMs).toISOString(), cost && Number(cost.toFixed(6))];
}
