import { type FieldError, type Locale, validate } from "@usher/engine";
import { CORE_SCHEMA, constructFromEvents, EVENT_ID, type Event, mergeTag, parseEvents, YAMLException } from "js-yaml";
import { linesOfPaths } from "./file-lines.ts";
import { messages } from "./messages.ts";
import { type RuleFile, ruleFileSchema } from "./rule-file.ts";

export interface FileError extends FieldError {
  line: number;
}

export type ReadResult =
  | { ok: true; file: RuleFile }
  | {
      ok: false;
      /** Whether it failed as JSON or YAML, before its content was looked at. */
      malformed: boolean;
      errors: FileError[];
    };

const YAML_SCHEMA = CORE_SCHEMA.withTags(mergeTag);
/** Aliases may make a file's content this many times as long as its text. */
const ALIAS_GROWTH = 20;
const QUOTED_AROUND = 30;

/** A few lines of aliases can stand for gigabytes, or for a loop. */
function expandsWithin(content: unknown, characters: number): boolean {
  let left = characters;
  const pending = [content];
  while (pending.length > 0 && left >= 0) {
    const value = pending.pop();
    if (typeof value === "string") left -= value.length;
    if (typeof value !== "object" || value === null) continue;
    for (const [key, child] of Object.entries(value)) {
      left -= key.length + 1;
      pending.push(child);
    }
  }
  return left >= 0;
}

function malformed(message: string, line = 1): ReadResult {
  return { ok: false, malformed: true, errors: [{ path: "", line, message }] };
}

/** JSON is YAML too, and read as such a repeated key is an error, where `JSON.parse` would drop the first. */
export function readRuleFile(bytes: Uint8Array, locale: Locale): ReadResult {
  const say = messages[locale];
  let source: string;
  let events: Event[];
  let documents: unknown[];
  try {
    source = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    events = parseEvents(source, {});
    documents = constructFromEvents(events, { source, schema: YAML_SCHEMA }).filter((document) => document !== null);
  } catch (error) {
    if (error instanceof YAMLException) {
      const { buffer = "", position = 0, column = 0, line = 0 } = error.mark ?? {};
      const near = buffer
        .slice(position - Math.min(column, QUOTED_AROUND), position + QUOTED_AROUND)
        .split(/[\r\n\0]/)[0];
      return malformed(say.malformed(error.reason, near?.trim() ?? ""), line + 1);
    }
    if ((error as NodeJS.ErrnoException).code === "ERR_ENCODING_INVALID_ENCODED_DATA") return malformed(say.notUtf8);
    throw error;
  }
  if (documents.length > 1) return malformed(say.manyDocuments);
  const hasAliases = events.some(({ type }) => type === EVENT_ID.ALIAS);
  if (hasAliases && !expandsWithin(documents, source.length * ALIAS_GROWTH)) return malformed(say.aliasesTooLarge);

  const result = validate(ruleFileSchema, documents[0], locale);
  if (result.ok) return { ok: true, file: result.value };
  const paths = result.errors.map(({ path }) => path);
  const lines = linesOfPaths(source, events, paths);
  const errors = result.errors.map((error, index) => ({ ...error, line: lines[index] ?? 1 }));
  return { ok: false, malformed: false, errors: errors.sort((a, b) => a.line - b.line) };
}
