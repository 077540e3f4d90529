/** No licence tool writes a longer line of a report or log, and the cap bounds the work that any pattern does on one. */
export const MAX_LINE_LENGTH = 1_000;
/** For what may be long: a row of a table, a job's record, or a line with its continuations. */
export const MAX_RECORD_LENGTH = 262_144;

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROL = /[\u0000-\u0008\u000b-\u001f\u007f]/;

/** A terminal's colours, and the NULs that pad fixed-width exports and the start of a log truncated in use. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const DEBRIS = /\u001b\[[\d;]{0,32}[mK]|\u0000{2,}|\u0000(?=[\n\t",;|]|$)/g;

/** A replacement holds all its matches at once, so a large text is done a piece at a time. */
function replaceInPieces(text: string, pattern: RegExp, replacement: string): string {
  const pieces: string[] = [];
  for (let from = 0; from < text.length; ) {
    const piece = text.slice(from, from + MAX_RECORD_LENGTH);
    const length = (from + piece.length < text.length && piece.lastIndexOf("\n") + 1) || piece.length;
    pieces.push(piece.slice(0, length).split(pattern).join(replacement));
    from += length;
  }
  return pieces.join("");
}

/** Drops a byte-order mark and debris, makes every line end in `\n`, and undoes the no-break spaces of pasted text. */
export function normaliseText(text: string): string {
  let body = text.startsWith("\uFEFF") ? text.slice(1) : text;
  if (body.includes("\r")) body = replaceInPieces(body, /\r\r?\n|\r/, "\n");
  if (body.includes("\u00a0")) body = replaceInPieces(body, /\u00a0/, " ");
  return body.includes("\0") || body.includes("\u001b") ? replaceInPieces(body, DEBRIS, "") : body;
}

export function isReadable(text: string, longest = MAX_LINE_LENGTH): boolean {
  return text.length <= longest && !CONTROL.test(text);
}

/** Visits each trimmed line that is not blank, until `visit` returns false. */
export function eachLine(text: string, visit: (line: string, number: number, offset: number) => unknown): void {
  for (let from = 0, number = 1; from < text.length; number++) {
    const found = text.indexOf("\n", from);
    const to = found < 0 ? text.length : found;
    const line = text.slice(from, to).trim();
    if (line !== "" && visit(line, number, from) === false) return;
    from = to + 1;
  }
}

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Visits the statements of a licence or options file, with the number of their first line. `\` continues a line. */
export function eachStatement(text: string, visit: (statement: string, number: number) => void): void {
  let begun = "";
  let first = 0;
  let last = 0;
  const end = (): void => {
    if (begun !== "") visit(begun.trimEnd(), first);
    begun = "";
  };
  eachLine(text, (line, number) => {
    if (number !== last + 1) end();
    last = number;
    if (line.startsWith("#")) return;
    if (begun === "") first = number;
    const goesOn = line.endsWith("\\");
    if (begun.length <= MAX_RECORD_LENGTH) begun += goesOn ? `${line.slice(0, -1)} ` : line;
    if (!goesOn) end();
  });
  end();
}

export function excerpt(text: string, length = 300): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
