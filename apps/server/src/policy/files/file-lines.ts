import { EVENT_ID, type Event, getScalarValue } from "js-yaml";

interface OpenCollection {
  path: string;
  isList: boolean;
  /** Nodes seen so far. In a mapping, keys and values take turns. */
  count: number;
  key: string;
}

function startOffset(event: Event): number {
  if (event.type === EVENT_ID.SCALAR) return event.valueStart;
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart;
  return "start" in event ? event.start : -1;
}

/** "a.b" gives "a.b", "a" and "", nearest first. */
function selfAndAncestors(path: string): string[] {
  const parts = path.split(".");
  return [...parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join(".")), ""];
}

function findOffsets(text: string, events: Event[], wanted: Set<string>): Map<string, number> {
  const offsets = new Map<string, number>();
  const open: OpenCollection[] = [];
  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) continue;
    if (event.type === EVENT_ID.POP) {
      open.pop();
      continue;
    }
    const parent = open.at(-1);
    let path = "";
    if (parent) {
      if (parent.isList) parent.key = String(parent.count);
      else if (parent.count % 2 === 0) parent.key = event.type === EVENT_ID.SCALAR ? getScalarValue(text, event) : "";
      parent.count++;
      path = parent.path ? `${parent.path}.${parent.key}` : parent.key;
    }
    // A key comes before its value, so the first offset is the key's.
    if (wanted.has(path) && !offsets.has(path) && startOffset(event) >= 0) offsets.set(path, startOffset(event));
    if (event.type === EVENT_ID.MAPPING || event.type === EVENT_ID.SEQUENCE) {
      open.push({ path, isList: event.type === EVENT_ID.SEQUENCE, count: 0, key: "" });
    }
  }
  return offsets;
}

/** The line of each dotted path. A path that the text lacks, such as a missing key, gets its nearest ancestor's. */
export function findLines(text: string, events: Event[], paths: string[]): number[] {
  const candidates = paths.map(selfAndAncestors);
  const offsets = findOffsets(text, events, new Set(candidates.flat()));
  const lines = new Map<number, number>();
  let line = 1;
  let counted = 0;
  for (const offset of [...offsets.values()].sort((a, b) => a - b)) {
    line += text.slice(counted, offset).match(/\r\n?|\n/g)?.length ?? 0;
    counted = offset;
    lines.set(offset, line);
  }
  return candidates.map((chain) => {
    const offset = chain.map((path) => offsets.get(path)).find((found) => found !== undefined);
    return lines.get(offset ?? -1) ?? 1;
  });
}
