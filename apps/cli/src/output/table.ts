import { printable } from "./print.ts";

export type Cell = string | number;

const DURATION = /^[\d.,]+ (ms|secs?|mins?|hrs?|days?)$/;

/** Columns two spaces apart. Those that hold numbers or durations are aligned right. */
export function formatTable(header: string[], rows: Cell[][]): string {
  const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
  const lines = [header, ...rows].map((row) =>
    row.map((cell) => (typeof cell === "number" ? numbers.format(cell) : printable(cell))),
  );
  const columns = header.map((_, index) => ({
    width: lines.reduce((widest, line) => Math.max(widest, line[index]?.length ?? 0), 0),
    isNumeric: rows.some((row) => typeof row[index] === "number" || (index > 0 && DURATION.test(String(row[index])))),
  }));
  const pad = (line: string[]): string[] =>
    columns.map(({ width, isNumeric }, index) => (line[index] ?? "")[isNumeric ? "padStart" : "padEnd"](width));
  return lines.map((line) => pad(line).join("  ").trimEnd()).join("\n");
}
