import { ImportError } from "../import-error.ts";
import { MAX_RECORD_LENGTH } from "../lines.ts";
import { looksLikeTime, type TableLayout } from "../table/find-layout.ts";
import { eachRow, type Row } from "../table/read-table.ts";
import type { Reading } from "./reading.ts";

/** Visits the rows below the header. `read` gives the reason why a row cannot be used, which is then listed. */
export function eachDataRow(reading: Reading, layout: TableLayout, read: (row: Row) => string | undefined): void {
  const { text, warnings } = reading;
  const { wording } = warnings;
  const { cells: header, headerLine, delimiter } = layout;
  eachRow(text, layout, (row) => {
    const { cells, line } = row;
    reading.reached(row.end);
    if (row.fault === "tooLong") throw new ImportError("TooLarge", wording.rowTooLong(line, MAX_RECORD_LENGTH));
    let fault: string | undefined;
    if (line <= headerLine) {
      const isData = line < headerLine && cells.filter(Boolean).length > header.length / 2 && cells.some(looksLikeTime);
      if (isData) fault = wording.aboveHeader(headerLine);
    } else if (row.fault) {
      // An open quote swallows the rows after it, so nothing below can be trusted.
      throw new ImportError("NotAHistory", wording.brokenQuote(line));
    } else if (header.some((name, index) => name !== cells[index])) {
      // Files that were joined end to end repeat their header.
      fault = read(row);
    }
    if (fault !== undefined) warnings.notUnderstood(line, cells.join(delimiter), fault);
  });
}
