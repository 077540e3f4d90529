import { type Dialect, eachRow, type Row } from "./read-table.ts";

export interface TableLayout extends Dialect {
  /** No two are alike: a second `User` is `User (2)`, and a column without a name is its number, as in `#1`. */
  header: string[];
  headerLine: number;
  /** The header as the file has it. */
  cells: string[];
  /** Whether the text is surely a table, and not just lines with commas in them. */
  isProven: boolean;
}

const DELIMITERS = [",", ";", "\t", "|"];
const HEAD_ROWS = 50;
const MOST_COLUMNS = 2_000;
const TIME = /\d:\d\d|\d[-/.年] ?\d\d?[-/.月] ?\d|^\d\d?[- ][a-z]{3,9}[- ]\d|^[a-z]{3,9}\.? \d\d?,? \d{4}/i;
const NUMBER = /^[+-]?\d[\d.,]*$/;

export const looksLikeTime = (cell: string): boolean => TIME.test(cell);
const looksLikeValue = (cell: string): boolean => TIME.test(cell) || NUMBER.test(cell);

function distinctNames(cells: string[]): string[] {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return cells.map((cell, index) => {
    let name = cell || `#${index + 1}`;
    while (taken.has(name)) {
      const count = (counts.get(cell) ?? 1) + 1;
      counts.set(cell, count);
      name = `${cell} (${count})`;
    }
    taken.add(name);
    return name;
  });
}

interface Candidate {
  row: Row;
  names: number;
  known: number;
}

/** One known name may be a value, or a word of the title. */
const score = ({ names, known }: Candidate): number => (known > 1 ? known * MOST_COLUMNS : 0) + names;

/** The likeliest of the rows above the data. No row below the first row of data can be the header, whatever it holds. */
function findHeader(rows: Row[], isKnown: (name: string) => boolean, headerLine?: number): Candidate | undefined {
  let best: Candidate | undefined;
  for (const row of rows) {
    const { cells } = row;
    const names = cells.filter((cell) => cell !== "");
    if (names.length < 2 || cells.length > MOST_COLUMNS) continue;
    const candidate = { row, names: names.length, known: [...new Set(names)].filter(isKnown).length };
    if (row.line === headerLine) return candidate;
    if (headerLine !== undefined) continue;
    const hasValue = names.some(looksLikeValue);
    const fitsBest = best?.row.cells.length === cells.length && best.names >= Math.max(3, cells.length * 0.75);
    if (hasValue && fitsBest) break;
    if (hasValue && (candidate.known < 2 || names.some(looksLikeTime))) continue;
    if (!best || score(candidate) > score(best)) best = candidate;
  }
  return best;
}

/** Finds the separator and the header, below any title. */
export function findLayout(
  head: string,
  isKnown: (name: string) => boolean,
  headerLine?: number,
): TableLayout | undefined {
  const layouts = DELIMITERS.flatMap((delimiter) => {
    const dialect = { delimiter, quoted: delimiter !== "|" || head.startsWith('"') };
    const rows: Row[] = [];
    eachRow(head, dialect, (row) => row.line < (headerLine ?? 0) || rows.push(row) < HEAD_ROWS);
    const found = findHeader(rows, isKnown, headerLine);
    if (!found) return [];
    const { cells, line } = found.row;
    const below = rows.filter((row) => row.line > line);
    const alike = below.filter((row) => row.cells.length === cells.length && row.cells.some(looksLikeValue));
    const isProven = headerLine !== undefined || found.known > 1 || alike.length > below.length / 2;
    return {
      score: score(found),
      layout: { ...dialect, header: distinctNames(cells), headerLine: line, cells, isProven },
    };
  });
  return layouts.sort((a, b) => Number(b.layout.isProven) - Number(a.layout.isProven) || b.score - a.score)[0]?.layout;
}
