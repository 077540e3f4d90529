import { type Locale, timedRequestSchema, validate } from "@usher/engine";
import {
  type RequestTable,
  RequestTableBuilder,
  type Scenario,
  type ScenarioSettings,
  SIMULATION_LIMITS,
  scenarioSchema,
  tabulate,
} from "@usher/simulator";
import { z } from "zod";
import { invalidInput, malformedJson, parseJson, validated } from "../http/input.ts";
import { MEGABYTE } from "../http/large-bodies.ts";
import { Problem } from "../http/problem.ts";
import { messages } from "./messages.ts";
import { type RequestSpans, splitRequests } from "./split-requests.ts";

export interface ReadScenario {
  settings: ScenarioSettings;
  table: RequestTable;
}

const LARGEST_PART_MB = 64;
const sliceSchema = z.compile(z.array(timedRequestSchema));

/** Parses and validates a scenario of any size in little memory. What is wrong with it is thrown as a `Problem`. */
export function readScenario(json: Uint8Array, locale: Locale): ReadScenario {
  const { document, sliced } = readInSlices(json, scenarioSchema, ["requests"], locale);
  const { requests, ...settings } = document;
  return { settings, table: sliced ?? tabulate(requests) };
}

/** The same, of a body that holds the scenario under `scenario`. `rest` is its other fields. */
export function readNestedScenario<Body extends { scenario: Scenario }>(
  json: Uint8Array,
  schema: z.ZodType<Body>,
  locale: Locale,
): ReadScenario & { rest: Omit<Body, "scenario"> } {
  const { document, sliced } = readInSlices(json, schema, ["scenario", "requests"], locale);
  const { scenario, ...rest } = document;
  const { requests, ...settings } = scenario;
  return { settings, table: sliced ?? tabulate(requests), rest };
}

/** Where there are many requests they come as `sliced`, and the document has none. */
function readInSlices<Document>(
  json: Uint8Array,
  schema: z.ZodType<Document>,
  keys: string[],
  locale: Locale,
): { document: Document; sliced?: RequestTable } {
  const spans = json.length > MEGABYTE ? splitRequests(json, keys.length) : undefined;
  if (spans === undefined || spans.counts.length === 1) {
    return { document: validated(schema, parsePart([json], locale), locale) };
  }
  const path = keys.join(".");
  const limit = SIMULATION_LIMITS.requests;
  if ((spans.counts.at(-1) as number) > limit) {
    throw invalidInput([{ path, message: messages[locale].tooManyRequests(limit) }], locale);
  }
  const rest = [json.subarray(0, (spans.cuts[0] as number) + 1), json.subarray(spans.cuts.at(-1))];
  const document = validated(schema, parsePart(rest, locale), locale);
  return { document, sliced: readSlices(json, spans, path, locale) };
}

function parsePart(pieces: Uint8Array[], locale: Locale): unknown {
  if (pieces.reduce((size, piece) => size + piece.length, 0) > LARGEST_PART_MB * MEGABYTE) {
    throw new Problem(413, "TooLarge", messages[locale].partTooLarge(LARGEST_PART_MB));
  }
  return parseJson(Buffer.concat(pieces), locale);
}

function readSlices(json: Uint8Array, { cuts, counts }: RequestSpans, path: string, locale: Locale): RequestTable {
  const builder = new RequestTableBuilder(counts.at(-1));
  for (const [slice, count] of counts.entries()) {
    const first = counts[slice - 1] ?? 0;
    const items = json.subarray((cuts[slice] as number) + 1, cuts[slice + 1]);
    const checked = validate(sliceSchema, parseSlice(items, first, count, locale), locale);
    if (!checked.ok) {
      const inWhole = (inSlice: string): string =>
        inSlice.replace(/^\d+/, (index) => `${path}.${first + Number(index)}`);
      throw invalidInput(
        checked.errors.map((error) => ({ path: inWhole(error.path), message: error.message })),
        locale,
      );
    }
    for (const request of checked.value) builder.add(request);
  }
  return builder.finish();
}

function parseSlice(items: Uint8Array, first: number, end: number, locale: Locale): unknown[] {
  const place = `requests.${first} - requests.${end - 1}`;
  let parsed: unknown[];
  try {
    parsed = parsePart([Buffer.from("["), items, Buffer.from("]")], locale) as unknown[];
  } catch (error) {
    if (error instanceof Problem) {
      error.message += ` (${place})`;
      for (const each of error.members?.errors ?? []) each.message = error.message;
    }
    throw error;
  }
  // A stray comma at a cut leaves an empty slice, which parses.
  if (parsed.length === 0) throw malformedJson(`Unexpected comma (${place})`, locale);
  return parsed;
}
