/** Byte offsets in a scenario's JSON. */
export interface RequestSpans {
  /** The array's opening bracket, some of the commas between its items, and its closing bracket. */
  cuts: number[];
  /** For each cut but the first, how many items come before it. An empty array counts as one. */
  counts: number[];
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');
const KEY = Buffer.from("requests");
const ITEMS_IN_SLICE = 2000;
const BYTES_IN_SLICE = 1 << 20;

/**
 * Finds where the `requests` array can be cut, so that `JSON.parse` can take it a slice at a time and
 * a million requests are never all objects at once. It checks nothing: every byte still goes through the parser.
 * `keyDepth` is 1 where the scenario is the whole document, and 2 where it is one field of it.
 */
export function splitRequests(json: Uint8Array, keyDepth = 1): RequestSpans | undefined {
  let found: RequestSpans | undefined;
  let open: RequestSpans | undefined;
  let isAtKey = false;
  let depth = 0;
  let items = 0;
  let cutAt = 0;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) {
      const from = ++at;
      while (at < json.length && json[at] !== QUOTE) at += json[at] === BACKSLASH ? 2 : 1;
      if (depth === keyDepth) isAtKey = KEY.equals(json.subarray(from, at));
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (depth++ === keyDepth && isAtKey && byte === OPEN_LIST) {
        open = { cuts: [at], counts: [] };
        items = 0;
        cutAt = at;
      }
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      if (--depth === keyDepth && open) {
        found = { cuts: [...open.cuts, at], counts: [...open.counts, items + 1] };
        open = undefined;
      }
    } else if (byte === COMMA && depth === keyDepth + 1 && open) {
      if (++items % ITEMS_IN_SLICE === 0 || at - cutAt > BYTES_IN_SLICE) {
        open.cuts.push(at);
        open.counts.push(items);
        cutAt = at;
      }
    }
  }
  return found;
}
