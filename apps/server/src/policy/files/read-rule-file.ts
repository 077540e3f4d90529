import { type FieldError, type Locale, listErrors, validate } from "@usher/engine";
import { CORE_SCHEMA, constructFromEvents, EVENT_ID, type Event, mergeTag, parseEvents, YAMLException } from "js-yaml";
import { BODY_SIZE, fitsInBody } from "../size.ts";
import { findLines } from "./file-lines.ts";
import { messages } from "./messages.ts";
import { type RuleFile, ruleFileSchema } from "./rule-file.ts";
import { respellInstants } from "./yaml-instants.ts";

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
const QUOTED_AROUND = 30;

/** A few lines of aliases can stand for gigabytes, or for a loop. */
function expandsWithinLimits(content: unknown): boolean {
  let { bytes, values } = BODY_SIZE;
  const pending = [content];
  while (pending.length > 0 && bytes >= 0 && values >= 0) {
    const value = pending.pop();
    if (typeof value === "string") bytes -= value.length;
    if (typeof value !== "object" || value === null) continue;
    for (const child of Object.values(value)) {
      values--;
      pending.push(child);
    }
  }
  return bytes >= 0 && values >= 0;
}

/** A file without lists may use the saved ones, which only the server knows. */
function errorsAmongSections({ rules = [], reservations = [], lists }: RuleFile, locale: Locale): FieldError[] {
  return lists ? listErrors({ rules, reservations, lists }, locale) : [];
}

/** In the order of their lines. */
export function withLines(
  errors: readonly FieldError[],
  source: string,
  events = parseEvents(source, {}),
): FileError[] {
  const paths = errors.map(({ path }) => path);
  const lines = findLines(source, events, paths);
  return errors
    .map(({ path, message }, at) => ({ path, message, line: lines[at] ?? 1 }))
    .sort((a, b) => a.line - b.line);
}

function malformed(message: string, line = 1): ReadResult {
  return { ok: false, malformed: true, errors: [{ path: "", line, message }] };
}

/** JSON is YAML too, and read as such a repeated key is an error, where `JSON.parse` would drop the first. */
export function readRuleFile(bytes: Uint8Array, locale: Locale): ReadResult {
  const say = messages[locale];
  if (!fitsInBody(bytes)) return malformed(say.tooLarge);
  let source: string;
  let events: Event[];
  let documents: unknown[];
  try {
    source = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    events = parseEvents(source, {});
    documents = constructFromEvents(events, {
      source,
      schema: YAML_SCHEMA,
      maxTotalMergeKeys: BODY_SIZE.values,
    }).filter((document) => document !== null);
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
  if (hasAliases && !expandsWithinLimits(documents)) return malformed(say.aliasesTooLarge);

  respellInstants(documents[0]);
  const result = validate(ruleFileSchema, documents[0], locale);
  const found = result.ok ? errorsAmongSections(result.value, locale) : result.errors;
  if (result.ok && found.length === 0) return { ok: true, file: result.value };
  return { ok: false, malformed: false, errors: withLines(found, source, events) };
}
