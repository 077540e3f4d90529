import Papa from "papaparse";
import { MAX_RECORD_LENGTH } from "../lines.ts";

export interface Dialect {
  delimiter: string;
  /** False for `sacct -P`, which quotes nothing, so that a quote in a job's name is just a character. */
  quoted: boolean;
}

export interface Row {
  cells: string[];
  line: number;
  /** Where the row ends in the text. */
  end: number;
  /** No row follows one that is too long. */
  fault?: "brokenQuote" | "tooLong";
}

/** Where the first line that is not blank starts, from `from` on. Parsing millions of blank lines one by one would take a minute. */
function pastBlankLines(text: string, from: number): number {
  const filled = /[^\n ]/g;
  filled.lastIndex = from;
  const found = filled.exec(text);
  return found === null ? text.length : Math.max(from, text.lastIndexOf("\n", found.index) + 1);
}

/**
 * Visits each row that has a value, until `visit` returns false. The text's lines end in `\n`. The parser is given a
 * piece at a time, so that no row is built beyond the longest allowed.
 */
export function eachRow(text: string, { delimiter, quoted }: Dialect, visit: (row: Row) => unknown): void {
  let line = 1;
  let nextBreak = text.indexOf("\n");
  const countLines = (end: number): void => {
    for (; nextBreak >= 0 && nextBreak < end; line++) nextBreak = text.indexOf("\n", nextBreak + 1);
  };
  let goesOn = true;
  for (let from = 0; goesOn && from < text.length; ) {
    from = pastBlankLines(text, from);
    if (from === text.length) return;
    countLines(from);
    const start = from;
    const piece = text.slice(start, start + MAX_RECORD_LENGTH);
    const isLast = start + piece.length === text.length;
    // The parser drops a byte-order mark, and counts from after it.
    const origin = piece.startsWith("\uFEFF") ? start + 1 : start;
    Papa.parse<string[]>(piece, {
      delimiter,
      newline: "\n",
      quoteChar: quoted ? '"' : "\uFFFF",
      step({ data, errors, meta }, parser): void {
        const end = origin + meta.cursor;
        // The row that reaches the end of a piece may go on in the next.
        if (!isLast && end >= start + piece.length) return;
        const row: Row = { cells: data, line, end, fault: errors.length > 0 ? "brokenQuote" : undefined };
        from = end;
        countLines(end);
        for (let index = 0; index < data.length; index++) data[index] = data[index]?.trim() ?? "";
        goesOn = !data.some((cell) => cell !== "") || visit(row) !== false;
        if (!goesOn) parser.abort();
      },
    });
    if (!isLast && from === start) visit({ cells: [], line, end: start, fault: "tooLong" });
    if (isLast || from === start) return;
  }
}
