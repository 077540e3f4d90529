/** No licence tool writes a longer line, and the cap bounds the work that any pattern does on one. */
export const MAX_LINE_LENGTH = 1_000;

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROL = /[\u0000-\u0008\u000b-\u001f\u007f]/;

/** A terminal's colours, and the NULs that pad fixed-width exports and the start of a log truncated in use. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const DEBRIS = /\u001b\[[\d;]{0,32}[mK]|\u0000{2,}|\u0000(?=[\n\t",;|]|$)/g;

/** Drops a byte-order mark and debris, and makes every line end in `\n`. */
export function normaliseText(text: string): string {
  let body = text.startsWith("\uFEFF") ? text.slice(1) : text;
  if (body.includes("\r")) body = body.replace(/\r\r?\n|\r/g, "\n");
  return body.includes("\0") || body.includes("\u001b") ? body.replace(DEBRIS, "") : body;
}

export function isReadable(text: string): boolean {
  return text.length <= MAX_LINE_LENGTH && !CONTROL.test(text);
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

export function excerpt(text: string, length = 300): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
