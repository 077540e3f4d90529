import { normaliseText } from "../../lines.ts";
import { BANNER, isMarking } from "../marks.ts";
import { PASSWORD_RECORD, type Statement } from "../options-file.ts";
import type { KeptLines } from "./kept-lines.ts";

/** Each line with its ending, numbered as the reader numbers them. */
export const splitLines = (text: string): string[] => text.match(/[^\r\n]*(?:\r\r?\n|\r|\n)|[^\r\n]+/g) ?? [];

/** The file with its kept lines exactly as they were, and Usher's own where they stood, or else at the end. */
export function editText(
  input: string,
  statements: readonly Statement[],
  kept: KeptLines,
  written: readonly string[],
): string {
  const mark = input.startsWith("\uFEFF") ? "\uFEFF" : "";
  const ending = /\r\n|\r(?!\r)|\n/.exec(input)?.[0] ?? "\n";
  const starts = new Map(statements.map((each) => [each.line, each]));
  const staying = new Set(kept.statements);
  const output: string[] = [];
  let place: number | undefined;
  let statement: Statement | undefined;

  function insert(lines: readonly string[], at = output.length): void {
    if (lines.length === 0) return;
    if (at > 0 && !/[\r\n]$/.test(output[at - 1] ?? "")) output[at - 1] += ending;
    // A stray backslash would make the first of them part of the line above.
    let last = at - 1;
    while (/^\s*#(?!.*\\\s*$)/.test(output[last] ?? "")) last--;
    const isOpen = output[last]?.trimEnd().endsWith("\\");
    output.splice(at, 0, ...(isOpen ? [ending] : []), lines.join(ending) + ending);
  }

  for (const [index, line] of splitLines(input.slice(mark.length)).entries()) {
    const plain = normaliseText(line).trim();
    const begun = starts.get(index + 1);
    statement = begun ?? statement;
    if (isMarking(plain)) {
      place = output.length;
      continue;
    }
    if (!statement || plain === "" || plain.startsWith("#")) {
      output.push(line);
      continue;
    }
    if (begun) insert(kept.added.get(begun.line) ?? []);
    const replacement = kept.rewritten.get(statement.line);
    const stays = staying.has(statement) && !replacement;
    const comment = /\s(#.*)/.exec(plain)?.[1];
    if (stays || plain.match(PASSWORD_RECORD)) output.push(line);
    else if (comment) insert([comment]);
    if (begun && replacement) insert(replacement);
    // Groups are defined before they are used, and a MAX for all comes last.
    if (staying.has(statement) && (statement.kind === "group" || statement.kind === "max")) place = undefined;
  }
  insert(written.length > 0 ? [BANNER, ...written] : [], place);
  return mark + output.join("");
}
