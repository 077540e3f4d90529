const [NEWLINE, SPACE, QUOTE, COMMA, DASH, BACKSLASH] = Buffer.from('\n ",-\\');
const [OPEN_LIST, OPEN_MAP, CLOSE_LIST, CLOSE_MAP] = Buffer.from("[{]}");
const BYTES_PER_STEP = 1 << 17;
/** Parsers refuse deeper nesting, and no document is indented this far. */
const DEEPEST = 1000;

/** The line at which a JSON or YAML list passes `most` items, by its commas or its dashes. It yields between steps. */
export function* findLongList(bytes: Uint8Array, most: number): Generator<void, number | undefined> {
  const commasByDepth = new Int32Array(DEEPEST);
  const dashesByColumn: number[] = [];
  let [line, depth, isQuoted] = [1, 0, false];
  /** Undefined once the line has shown something other than spaces. */
  let indent: number | undefined = 0;
  for (let index = 0, pause = 0; index < bytes.length; index++) {
    if (index >= pause) {
      pause += BYTES_PER_STEP;
      yield;
    }
    const byte = bytes[index];
    if (byte === NEWLINE) {
      line++;
      indent = 0;
      isQuoted = false;
      continue;
    }
    if (indent !== undefined) {
      if (byte === SPACE) {
        indent++;
        continue;
      }
      const dashes: number = byte === DASH ? (dashesByColumn[indent] ?? 0) + 1 : 0;
      if (dashes > most) return line;
      // Any line ends the lists that are indented further.
      dashesByColumn.length = Math.min(indent, DEEPEST);
      if (indent < DEEPEST) dashesByColumn[indent] = dashes;
      indent = undefined;
    }
    if (byte === QUOTE) isQuoted = !isQuoted;
    else if (isQuoted) index += byte === BACKSLASH ? 1 : 0;
    else if (byte === OPEN_LIST || byte === OPEN_MAP) commasByDepth[++depth] = 0;
    else if (byte === CLOSE_LIST || byte === CLOSE_MAP) depth = Math.max(0, depth - 1);
    else if (byte === COMMA && depth > 0 && ++(commasByDepth[depth] as number) > most) return line;
  }
  return undefined;
}
