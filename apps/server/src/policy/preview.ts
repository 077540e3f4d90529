import type { Analysis } from "@usher/analysis";
import type { Locale } from "@usher/engine";
import { z } from "zod";
import { fingerprintOf } from "./fingerprint.ts";
import { describeChanges, describedChangeSchema, typeOf } from "./history/describe-change.ts";
import { objectionsTo } from "./override.ts";
import { type Change, changesBetween, type PolicySet, visibleChanges } from "./policy-set.ts";
import { nextState, type PolicyState } from "./policy-state.ts";
import { checkResultSchema } from "./run-checks.ts";
import type { PolicyService } from "./service.ts";

export interface PreviewDeps {
  policy: PolicyService;
  analysis: { analyzeSet(set: PolicySet, locale: Locale, signal?: AbortSignal): Promise<Analysis> };
  now(): number;
}

export const limitSchema = z.coerce.number().int().min(0).optional().describe("List only this many changes");

export const previewQuery = z.object({
  limit: limitSchema,
  findings: z.stringbool().optional().describe("false skips the analysis"),
});

export const differenceSchema = z.object({
  revision: z.int(),
  fingerprint: z.string().describe("Of the saved set: in quotes it is the ETag, and a file's basedOn"),
  counts: z.object({ added: z.int(), changed: z.int(), removed: z.int() }),
  changes: z.array(describedChangeSchema),
});

const findingSchema = z.object({
  code: z.string(),
  severity: z.enum(["error", "warning"]),
  ruleIds: z.array(z.string()),
  message: z.string(),
});

export const previewSchema = differenceSchema.extend({
  brokenChecks: z.array(checkResultSchema),
  deniesEverything: z.array(z.string()),
  findings: z.array(findingSchema).describe("In the set as it would be"),
  undecided: z.array(z.string()).describe("Rules too intricate to analyse fully"),
});

export type Difference = z.infer<typeof differenceSchema>;
export type Preview = z.infer<typeof previewSchema>;

interface Wishes {
  locale: Locale;
  limit?: number;
}

/** Changes in words, with the saved set that they start from or have led to. */
export async function differenceOf(
  saved: PolicyState,
  changes: readonly Change[],
  { locale, limit }: Wishes,
): Promise<Difference> {
  const visible = visibleChanges(changes);
  const counts = { added: 0, changed: 0, removed: 0 };
  for (const change of visible) counts[typeOf(change)]++;
  const described = await describeChanges(visible.slice(0, limit), locale, saved.policy.timeZone);
  return { revision: saved.revision, fingerprint: fingerprintOf(saved), counts, changes: described };
}

/** What writing `wanted` would do, by the same steps as the write itself. */
export async function previewOf(
  { analysis, now }: PreviewDeps,
  saved: PolicyState,
  wanted: Partial<PolicySet>,
  wishes: Wishes & { findings?: boolean; signal?: AbortSignal },
): Promise<Preview> {
  const changes = changesBetween(saved, wanted);
  const next = await nextState(saved, changes);
  const { locale } = wishes;
  const [analysed, objections, difference] = await Promise.all([
    wishes.findings === false ? undefined : analysis.analyzeSet(next, locale, wishes.signal),
    objectionsTo(saved, next, changes, { locale, now: now() }),
    differenceOf(saved, changes, wishes),
  ]);
  const findings = (analysed?.findings ?? []).map((finding) => findingSchema.parse(finding));
  return { ...difference, ...objections, findings, undecided: analysed?.undecided ?? [] };
}
