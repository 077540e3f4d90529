import { type Locale, validate } from "@usher/engine";
import {
  type RequestTable,
  RequestTableBuilder,
  type ScenarioSettings,
  SIMULATION_LIMITS,
  scenarioSchema,
  tabulate,
  timedRequestSchema,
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
  const spans = json.length > MEGABYTE ? splitRequests(json) : undefined;
  if (spans === undefined || spans.counts.length === 1) {
    const { requests, ...settings } = validated(scenarioSchema, parsePart([json], locale), locale);
    return { settings, table: tabulate(requests) };
  }
  const limit = SIMULATION_LIMITS.requests;
  if ((spans.counts.at(-1) as number) > limit) {
    throw invalidInput([{ path: "requests", message: messages[locale].tooManyRequests(limit) }], locale);
  }
  const rest = [json.subarray(0, (spans.cuts[0] as number) + 1), json.subarray(spans.cuts.at(-1))];
  const { requests: _, ...settings } = validated(scenarioSchema, parsePart(rest, locale), locale);
  return { settings, table: readSlices(json, spans, locale) };
}

function parsePart(pieces: Uint8Array[], locale: Locale): unknown {
  if (pieces.reduce((size, piece) => size + piece.length, 0) > LARGEST_PART_MB * MEGABYTE) {
    throw new Problem(413, "TooLarge", messages[locale].partTooLarge(LARGEST_PART_MB));
  }
  return parseJson(Buffer.concat(pieces), locale);
}

function readSlices(json: Uint8Array, { cuts, counts }: RequestSpans, locale: Locale): RequestTable {
  const builder = new RequestTableBuilder(counts.at(-1));
  for (const [slice, count] of counts.entries()) {
    const first = counts[slice - 1] ?? 0;
    const items = json.subarray((cuts[slice] as number) + 1, cuts[slice + 1]);
    const checked = validate(sliceSchema, parseSlice(items, first, count, locale), locale);
    if (!checked.ok) {
      const inWhole = (path: string): string => path.replace(/^\d+/, (index) => `requests.${first + Number(index)}`);
      throw invalidInput(
        checked.errors.map(({ path, message }) => ({ path: inWhole(path), message })),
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
