import type { FieldError, Locale } from "@usher/engine";
import type { z } from "zod";
import { parseJson, validated } from "../../http/input.ts";
import { toJsonLines } from "../../http/large-json.ts";
import { Problem } from "../../http/problem.ts";
import { readRuleFile, withLines } from "../files/read-rule-file.ts";
import type { FileFormat, RuleFile } from "../files/rule-file.ts";
import { writeRuleFile } from "../files/write-rule-file.ts";
import { messages } from "../messages.ts";
import { BODY_SCHEMAS, type BodyName } from "./schemas.ts";

interface Received {
  bytes: Uint8Array;
  locale: Locale;
}

function parseBody({ name, bytes, locale }: Received & { name: BodyName }): object {
  return validated(BODY_SCHEMAS[name] as z.ZodType<object>, parseJson(bytes, locale), locale);
}

function parseFile({ bytes, locale }: Received): RuleFile {
  const read = readRuleFile(bytes, locale);
  if (read.ok) return read.file;
  const [status, code] = read.malformed ? [400, "MalformedFile"] : [422, "InvalidInput"];
  throw new Problem(status, code, messages[locale].fileInvalid, { errors: read.errors });
}

/** Documents cross between threads as bytes, which the main thread can take in slices. */
export const tasks = {
  readBody: (input: Received & { name: BodyName }): Uint8Array => toJsonLines(parseBody(input)),
  readFile: (input: Received): Uint8Array => toJsonLines(parseFile(input)),
  findLines: ({ bytes, errors }: Received & { errors: readonly FieldError[] }): Uint8Array =>
    toJsonLines({ errors: withLines(errors, new TextDecoder().decode(bytes)) }),
  writeFile: ({ bytes, format }: Received & { format: FileFormat }): Uint8Array =>
    writeRuleFile(JSON.parse(new TextDecoder().decode(bytes)), format),
};
