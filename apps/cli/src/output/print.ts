import { pipeline } from "node:stream/promises";
import { format } from "node:util";
import type { FieldError } from "@usher/engine";
import { escapeControls } from "@usher/engine/basics";

/** A user's text as one line, which cannot move the cursor, retitle the terminal or read backwards. */
export function printable(text: string): string {
  return escapeControls(text.replace(/\p{Cc}/gu, " "));
}

/** Makes whatever a command logs safe for a terminal, so that none has to remember to. */
export function guardConsole(): void {
  for (const level of ["log", "error"] as const) {
    const write = console[level];
    console[level] = (...parts: unknown[]): void => write(escapeControls(format(...parts)));
  }
}

export function print(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(lines.map((line) => `${printable(line)}\n`).join(""));
}

function* escaped(pieces: Iterable<string>): Generator<string> {
  for (const piece of pieces) yield escapeControls(piece);
}

/** Prints one line no faster than it is read. A reader such as `head` may leave before the end. */
export async function printPieces(pieces: Iterable<string>): Promise<void> {
  try {
    await pipeline(escaped(pieces), process.stdout, { end: false });
    console.log();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  }
}

/** A heading, and a line for each error. One that knows its line starts `file:line:`, which editors turn into a link. */
export function errorList(heading: string, errors: readonly (FieldError & { line?: number })[], file?: string): string {
  const lines = errors.map(({ line, path, message }) => {
    const place = file !== undefined && line !== undefined ? `${file}:${line}: ` : "  ";
    return `${place}${path && `${path}: `}${message}`;
  });
  return [heading, ...lines].map(printable).join("\n");
}

export function invalidRuleFile(name: string, errors: readonly FieldError[]): Error {
  return new Error(errorList(`${name} is not a valid rule file.`, errors, name));
}
