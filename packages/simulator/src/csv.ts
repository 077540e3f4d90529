import { escapeControls } from "@usher/engine";

export type CsvCell = string | number | undefined;

/** Put first, it makes spreadsheets read the file as UTF-8. */
export const CSV_BOM = "\uFEFF";

/**
 * Where a formula could begin. A spreadsheet may trim a cell first, and in some locales it splits at semicolons or tabs,
 * and so starts cells inside a value.
 */
const FORMULA = /(^|[;\t\n]"*)(?=[\p{Zs}\p{Cf}]*[=+\-@＝＋－＠])/gu;
const NEEDS_QUOTES = /[",;\t\r\n]/;
const PLAIN = /^\w[\w .:/-]*$/;

function escapeCell(cell: CsvCell = ""): string | number {
  if (typeof cell === "number" || cell === "" || PLAIN.test(cell)) return cell;
  const text = escapeControls(cell)
    .replace(FORMULA, "$1'")
    .replace(/^[\t\r]/, "'$&");
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** RFC 4180. Text that a spreadsheet would take for a formula gets a leading apostrophe. */
export function csvLine(cells: readonly CsvCell[]): string {
  return `${cells.map((cell) => escapeCell(cell)).join(",")}\r\n`;
}
