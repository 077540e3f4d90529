import type { ImportWarning } from "@usher/importers";
import { printable } from "./print.ts";

const MOST_WARNINGS = 20;

/** Those about the whole text come first, so that a run of bad lines cannot hide them. */
export function printWarnings(warnings: ImportWarning[]): void {
  const ordered = warnings.toSorted((a, b) => Number(a.line !== undefined) - Number(b.line !== undefined));
  for (const { message, text } of ordered.slice(0, MOST_WARNINGS)) {
    console.error(`warning: ${printable(message)}${text === undefined ? "" : `\n    ${printable(text)}`}`);
  }
  if (ordered.length > MOST_WARNINGS)
    console.error(`${ordered.length - MOST_WARNINGS} more warnings; usher import --json lists them.`);
}
