import Papa from "papaparse";

export interface TableLayout {
  delimiter: string;
  /** False for `sacct -P`, which quotes nothing, so that a quote in a job's name is just a character. */
  quoted: boolean;
  header: string[];
  headerLine: number;
}

export interface Row {
  cells: string[];
  line: number;
  /** Where the row ends in the text. */
  end: number;
  hasBrokenQuote: boolean;
}

const DELIMITERS = [",", ";", "\t", "|"];
const HEAD_LENGTH = 65_536;
const HEAD_ROWS = 50;

/** Visits each row that has a value, until `visit` returns false. The text's lines end in `\n`. */
export function eachRow(
  text: string,
  { delimiter, quoted }: Pick<TableLayout, "delimiter" | "quoted">,
  visit: (row: Row) => unknown,
): void {
  let line = 1;
  let nextBreak = text.indexOf("\n");
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    quoteChar: quoted ? '"' : "\uFFFF",
    // The fast mode splits the whole text first, and holds every line at once.
    fastMode: false,
    step({ data, errors, meta }, parser): void {
      const row = { cells: data, line, end: meta.cursor, hasBrokenQuote: errors.length > 0 };
      for (; nextBreak >= 0 && nextBreak < meta.cursor; line++) nextBreak = text.indexOf("\n", nextBreak + 1);
      for (let index = 0; index < data.length; index++) data[index] = data[index]?.trim() ?? "";
      if (data.some((cell) => cell !== "") && visit(row) === false) parser.abort();
    },
  });
}

/** Finds the separator and the header, below any title: the first row with the most known names, then the most values. */
export function findLayout(text: string, isKnownColumn: (name: string) => boolean): TableLayout | undefined {
  const head = text.slice(0, HEAD_LENGTH);
  let best: TableLayout | undefined;
  let bestScore = 0;
  for (const delimiter of DELIMITERS) {
    const quoted = delimiter !== "|" || head.startsWith('"');
    let rows = 0;
    eachRow(head, { delimiter, quoted }, ({ cells, line }) => {
      const names = cells.filter((cell) => cell !== "");
      const known = [...new Set(names)].filter(isKnownColumn).length;
      // One known name may be a value, or a word of the title.
      const score = (known > 1 ? known * HEAD_LENGTH : 0) + names.length;
      if (names.length > 1 && score > bestScore) {
        best = { delimiter, quoted, header: cells, headerLine: line };
        bestScore = score;
      }
      return ++rows < HEAD_ROWS;
    });
  }
  return best;
}
