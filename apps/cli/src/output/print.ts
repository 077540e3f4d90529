import { pipeline } from "node:stream/promises";
import type { FieldError } from "@usher/engine";

/** Text from a user's file must not move the cursor or retitle the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

export function print(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(lines.map((line) => `${printable(line)}\n`).join(""));
}

/** Prints one line no faster than it is read. A reader such as `head` may leave before the end. */
export async function printPieces(pieces: Iterable<string>): Promise<void> {
  try {
    await pipeline(pieces, process.stdout, { end: false });
    console.log();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  }
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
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
