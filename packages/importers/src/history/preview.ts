import { normaliseText } from "../lines.ts";
import { eachRow, findLayout, type TableLayout } from "../table/read-table.ts";
import { type ColumnMapping, isKnownColumn, suggestColumns } from "./columns.ts";
import { isDebugLog } from "./debug-log.ts";
import { isSacct, isSacctColumn } from "./sacct.ts";

/** How much of a file's beginning tells its format. */
export const PREVIEW_LENGTH = 65_536;
const PREVIEW_ROWS = 5;

export type Detected = { format: "debug-log" } | { format: "sacct" | "csv"; layout: TableLayout };

export function detectFormat(text: string, columns: ColumnMapping = {}): Detected | undefined {
  const head = text.slice(0, PREVIEW_LENGTH);
  if (isDebugLog(head)) return { format: "debug-log" };
  const given = Object.values(columns);
  const layout = findLayout(head, (name) => given.includes(name) || isKnownColumn(name) || isSacctColumn(name));
  if (!layout || layout.header.some((name) => name.includes("\0"))) return undefined;
  return { format: isSacct(layout) ? "sacct" : "csv", layout };
}

export type HistoryPreview =
  { format: "debug-log" | "sacct" } | { format: "csv"; header: string[]; rows: string[][]; columns: ColumnMapping };

/** What the beginning of a file is, and for CSV its first rows and the mapping that its header suggests. */
export function previewHistory(head: string): HistoryPreview | undefined {
  const text = normaliseText(head.slice(0, PREVIEW_LENGTH));
  const detected = detectFormat(text);
  if (detected?.format !== "csv") return detected && { format: detected.format };
  const { layout } = detected;
  const rows: string[][] = [];
  eachRow(text, layout, ({ cells, line }) => line <= layout.headerLine || rows.push(cells) < PREVIEW_ROWS);
  return { format: "csv", header: layout.header, rows, columns: suggestColumns(layout.header) };
}
