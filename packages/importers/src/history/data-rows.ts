import { ImportError } from "../import-error.ts";
import { eachRow, type Row, type TableLayout } from "../table/read-table.ts";
import type { Reading } from "./reading.ts";

/** Visits the rows below the header. `read` gives the reason why a row cannot be used, which is then listed. */
export function eachDataRow(reading: Reading, layout: TableLayout, read: (row: Row) => string | undefined): void {
  const { text, warnings } = reading;
  const { header, headerLine, delimiter } = layout;
  eachRow(text, layout, (row) => {
    reading.reached(row.end);
    if (row.line <= headerLine) return;
    // An open quote swallows the rows after it, so nothing below can be trusted.
    if (row.hasBrokenQuote) throw new ImportError("NotAHistory", warnings.wording.brokenQuote(row.line));
    // Files that were joined end to end repeat their header.
    if (header.every((name, index) => name === row.cells[index])) return;
    const fault = read(row);
    if (fault !== undefined) warnings.notUnderstood(row.line, row.cells.join(delimiter), fault);
  });
}
