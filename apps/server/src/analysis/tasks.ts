import { type Analysis, type AnalysisInput, analyze } from "@usher/analysis";
import { applyEdits, type Locale, MINUTE_MS, type PolicySet } from "@usher/engine";
import { scenarioListErrors, scenarioPolicy } from "@usher/simulator";
import { invalidInput, parseJson, validated } from "../http/input.ts";
import { toJsonLines } from "../http/large-json.ts";
import type { VersionedEdit } from "../policy/edits.ts";
import { compareFindings } from "./compare-findings.ts";
import { withPolledDates } from "./polled-dates.ts";
import { focusedEditsSchema, setRequestSchema } from "./requests.ts";

export interface AnalysisContext extends Pick<AnalysisInput, "now" | "timeZone" | "hookTimeoutMs"> {
  revision: number;
  locale: Locale;
  /** From `packPolledDates`. */
  polledDates: string;
}

type Stored = (revision: number) => Promise<PolicySet>;
type WithBody = AnalysisContext & { body: Uint8Array };

/** Findings change with the clock too, as rules expire. */
export function isRecent(kept: AnalysisContext, wanted: AnalysisContext): boolean {
  return (
    kept.revision === wanted.revision &&
    kept.locale === wanted.locale &&
    kept.polledDates === wanted.polledDates &&
    Math.abs(wanted.now - kept.now) < MINUTE_MS
  );
}

function analyzeAsPolled(input: AnalysisInput & AnalysisContext): Analysis {
  return analyze({ ...input, pools: withPolledDates(input.pools, input.polledDates) });
}

let lastSaved: { context: AnalysisContext; analysis: Analysis } | undefined;

async function analyzeSaved(context: AnalysisContext, stored: Stored): Promise<Analysis> {
  if (lastSaved && isRecent(lastSaved.context, context)) return lastSaved.analysis;
  const { findings, undecided } = analyzeAsPolled({ ...context, ...(await stored(context.revision)) });
  lastSaved = { context, analysis: { findings: findings.map(({ witness, fix, ...brief }) => brief), undecided } };
  return lastSaved.analysis;
}

function readJson({ body, locale }: WithBody): unknown {
  return body.length === 0 ? {} : parseJson(body, locale);
}

const encoded = (answer: object): Uint8Array => new TextEncoder().encode(JSON.stringify(answer));

/** Answers go back as bytes, which the main thread can pass on without looking at them. */
export const tasks = {
  async given(input: WithBody, stored: Stored): Promise<Uint8Array> {
    const { locale, revision, now, timeZone } = input;
    const given = validated(setRequestSchema, readJson(input), locale);
    const saved = { ...(await stored(revision)), ...(given.rules && { reservations: [] }) };
    const errors = scenarioListErrors(given, saved, locale);
    if (errors.length > 0) throw invalidInput(errors, locale);
    const time = {
      now: given.start === undefined ? now : Date.parse(given.start),
      timeZone: given.timeZone ?? timeZone,
    };
    return encoded((given.pools ? analyze : analyzeAsPolled)({ ...input, ...scenarioPolicy(given, saved), ...time }));
  },

  saved: async (context: AnalysisContext, stored: Stored): Promise<Uint8Array> =>
    encoded(await analyzeSaved(context, stored)),

  async draft(input: WithBody, stored: Stored): Promise<Uint8Array> {
    const { revision } = input;
    const { edits, focus } = validated(focusedEditsSchema, readJson(input), input.locale);
    return encoded({ ...analyzeAsPolled({ ...input, ...applyEdits(await stored(revision), edits), focus }), revision });
  },

  /** `body` holds edits that have been validated. */
  async compare({ body, ...context }: WithBody, stored: Stored): Promise<Uint8Array> {
    const { edits } = parseJson(body, context.locale) as { edits: VersionedEdit[] };
    const before = await analyzeSaved(context, stored);
    const isAffected = edits.some(({ kind }) => kind !== "check");
    const after = isAffected
      ? analyzeAsPolled({ ...context, ...applyEdits(await stored(context.revision), edits) })
      : before;
    return toJsonLines(compareFindings(before, after, edits));
  },
};
