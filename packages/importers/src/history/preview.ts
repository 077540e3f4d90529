import { normaliseText } from "../lines.ts";
import type { TableLayout } from "../table/find-layout.ts";
import { eachRow } from "../table/read-table.ts";
import { type ColumnMapping, suggestColumns } from "./columns.ts";

const PREVIEW_ROWS = 5;

export interface TablePreview {
  header: string[];
  headerLine: number;
  rows: string[][];
  columns: ColumnMapping;
}

/** A table's first rows, and the mapping that its header suggests. */
export function previewTable(head: string, layout: TableLayout): TablePreview {
  const { header, headerLine } = layout;
  const rows: string[][] = [];
  eachRow(normaliseText(head), layout, ({ cells, line }) => line <= headerLine || rows.push(cells) < PREVIEW_ROWS);
  return { header, headerLine, rows, columns: suggestColumns(header) };
}
