import Papa from "papaparse";

/** A spreadsheet copies with tabs, and its cells may hold any of the others. */
const SEPARATORS = ["\t", ";", ",", "、", "，"];

/** A column's index, every cell, or each line uncut. */
export type CellChoice = number | "cells" | "lines";

export interface PastedTable {
  rows: string[][];
  lines: string[];
  width: number;
}

export function splitLines(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
}

export function separatorIn(text: string): string | undefined {
  return SEPARATORS.find((separator) => text.includes(separator));
}

/** Undefined for text that is one value on each line already. */
export function readTable(text: string): PastedTable | undefined {
  const delimiter = separatorIn(text);
  if (delimiter === undefined) return undefined;
  const rows = Papa.parse<string[]>(text, { delimiter, skipEmptyLines: "greedy" }).data;
  return { rows, lines: splitLines(text), width: rows.reduce((most, row) => Math.max(most, row.length), 0) };
}

export function chosenValues({ rows, lines }: PastedTable, choice: CellChoice, skippedRows: number): string[] {
  if (choice === "lines") return [...new Set(lines.slice(skippedRows))];
  const cells = rows.slice(skippedRows).flatMap((row) => (choice === "cells" ? row : (row[choice] ?? [])));
  return [...new Set(cells.flatMap(splitLines))];
}
