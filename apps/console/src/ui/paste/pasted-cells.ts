import Papa from "papaparse";
import { separatorIn, splitLines } from "./pasted-text.ts";

/** A column's index, every cell, or each line uncut. */
export type CellChoice = number | "cells" | "lines";

interface PastedTable {
  rows: string[][];
  lines: string[];
  width: number;
}

export function readTable(text: string): PastedTable {
  const delimiter = separatorIn(text) ?? "\t";
  const rows = Papa.parse<string[]>(text, { delimiter, skipEmptyLines: "greedy" }).data;
  return { rows, lines: splitLines(text), width: rows.reduce((most, row) => Math.max(most, row.length), 0) };
}

export function chosenValues({ rows, lines }: PastedTable, choice: CellChoice, skippedRows: number): string[] {
  if (choice === "lines") return [...new Set(lines.slice(skippedRows))];
  const cells = rows.slice(skippedRows).flatMap((row) => (choice === "cells" ? row : (row[choice] ?? [])));
  return [...new Set(cells.flatMap(splitLines))];
}
