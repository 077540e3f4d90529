import { type Analysis, type AnalysisInput, analyze } from "@usher/analysis";
import {
  instantSchema,
  type Locale,
  type Pool,
  poolsSchema,
  reservationsSchema,
  rulesSchema,
  timeZoneSchema,
} from "@usher/engine";
import { type Draft, type RuleBook, withDraft } from "@usher/simulator";
import { z } from "zod";
import { parseJson, validated } from "../http/input.ts";

export const analysisRequestSchema = z.strictObject({
  rules: rulesSchema.optional().describe("The stored ones by default"),
  reservations: reservationsSchema.optional().describe("The stored ones by default, or none where `rules` is given"),
  pools: poolsSchema.optional().describe("The stored ones by default"),
  start: instantSchema.optional().describe("Findings speak of the time from then on; now by default"),
  timeZone: timeZoneSchema.optional(),
});

export interface Setting extends Pick<AnalysisInput, "now" | "timeZone" | "hookTimeoutMs"> {
  revision: number;
  locale: Locale;
}

export interface Stored {
  ruleBook(revision: number): Promise<RuleBook>;
  pools(revision: number): Promise<readonly Pool[]>;
}

async function storedSet(revision: number, stored: Stored): Promise<RuleBook & { pools: readonly Pool[] }> {
  return { ...(await stored.ruleBook(revision)), pools: await stored.pools(revision) };
}

/** Large answers go back as JSON, which the main thread can pass on without looking at it. */
export const tasks = {
  async given({ body, ...setting }: Setting & { body: Uint8Array }, stored: Stored): Promise<string> {
    const { locale, revision } = setting;
    const given = validated(analysisRequestSchema, body.length === 0 ? {} : parseJson(body, locale), locale);
    const book = given.rules ? { rules: given.rules, reservations: [] } : await stored.ruleBook(revision);
    return JSON.stringify(
      analyze({
        ...setting,
        rules: book.rules,
        reservations: given.reservations ?? book.reservations,
        pools: given.pools ?? (await stored.pools(revision)),
        now: given.start === undefined ? setting.now : Date.parse(given.start),
        timeZone: given.timeZone ?? setting.timeZone,
      }),
    );
  },

  async saved(setting: Setting, stored: Stored): Promise<string> {
    const { findings, undecided } = analyze({ ...setting, ...(await storedSet(setting.revision, stored)) });
    return JSON.stringify({ findings: findings.map(({ witness, fix, ...brief }) => brief), undecided });
  },

  async draft({ draft, ...setting }: Setting & { draft: Draft }, stored: Stored): Promise<Analysis> {
    const set = await storedSet(setting.revision, stored);
    const focus = {
      subject: draft.rule ? "rule" : "reservation",
      id: (draft.rule ?? draft.reservation)?.id ?? "",
    } as const;
    return analyze({ ...setting, ...set, ...withDraft(set, draft), focus });
  },
};
