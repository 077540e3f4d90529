import type { Context, TypedResponse } from "hono";
import type { JSONParsed } from "hono/utils/types";
import { paced } from "./pace.ts";

const CHUNK_LENGTH = 1 << 16;
const NEWLINE = 10;

function* piecesOfJson(value: object): Generator<string> {
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  yield "{";
  for (const [place, [name, member]] of members.entries()) {
    yield `${place === 0 ? "" : ","}${JSON.stringify(name)}:`;
    if (!Array.isArray(member)) {
      yield JSON.stringify(member);
      continue;
    }
    yield "[";
    for (const [index, item] of member.entries()) yield (index === 0 ? "" : ",") + JSON.stringify(item);
    yield "]";
  }
  yield "}";
}

function* chunksOfJson(value: object): Generator<Buffer> {
  let text = "";
  for (const piece of piecesOfJson(value)) {
    text += piece;
    if (text.length < CHUNK_LENGTH) continue;
    yield Buffer.from(text);
    text = "";
  }
  yield Buffer.from(text);
}

/** The JSON of an object whose members may be long lists, written without holding up the event loop. */
export async function jsonInSlices(value: object): Promise<Buffer<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  for await (const chunk of paced(chunksOfJson(value))) chunks.push(chunk);
  const whole = Buffer.allocUnsafe(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let offset = 0;
  for await (const chunk of paced(chunks)) offset += chunk.copy(whole, offset);
  return whole;
}

/** In place of `c.json(value, 200)`, for an answer that grows with the site. */
export async function largeJson<Value extends object>(
  c: Pick<Context, "body">,
  value: Value,
  headers?: Record<string, string>,
): Promise<Response & TypedResponse<JSONParsed<Value>, 200, "json">> {
  return c.body(await jsonInSlices(value), 200, { "Content-Type": "application/json", ...headers }) as never;
}

/** For a worker's answer: the object's outline, then a line for each item of its lists. */
export function toJsonLines(value: object): Uint8Array {
  const lists = Object.entries(value).filter(([, member]) => Array.isArray(member)) as [string, unknown[]][];
  const outline = { ...value, ...Object.fromEntries(lists.map(([name]) => [name, []])) };
  const head = [outline, lists.map(([name, items]) => [name, items.length])];
  const lines = [head, ...lists.flatMap(([, items]) => items)].map((line) => `${JSON.stringify(line)}\n`);
  return new TextEncoder().encode(lines.join(""));
}

/** Reads `toJsonLines` without holding up the event loop. */
export async function fromJsonLines<Value extends object>(bytes: Uint8Array): Promise<Value> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  let offset = 0;
  function nextLine(): unknown {
    const start = offset;
    offset = buffer.indexOf(NEWLINE, start) + 1;
    return JSON.parse(buffer.toString("utf8", start, offset));
  }
  const [value, lengths] = nextLine() as [Record<string, unknown[]>, [string, number][]];
  for (const [name, length] of lengths) {
    for await (const _ of paced(Array(length).keys())) value[name]?.push(nextLine());
  }
  return value as Value;
}
