import type { Edit, Locale } from "@usher/engine";
import { z } from "zod";
import type { Core } from "../core.ts";
import { type Change, countChanges, editsMaking, visibleChanges, type WritePlan } from "./changes.ts";
import { findConflicts } from "./conflicts.ts";
import { conflictSchema, madeFrom, type VersionedEdit } from "./edits.ts";
import { fingerprint } from "./fingerprint.ts";
import { describeChanges, describedChangeSchema } from "./history/describe-change.ts";
import { usersByList } from "./list-users.ts";
import { objectionsTo, type Transition } from "./override.ts";
import type { PolicyState, SavedPolicy } from "./policy-state.ts";
import { checkResultSchema } from "./run-checks.ts";
import type { PolicyService } from "./service.ts";
import { requireSound } from "./soundness.ts";
import { transition } from "./write.ts";

const count = z.coerce.number().int().min(0).optional();
export const limitSchema = count.describe("List only this many changes");

export const previewQuery = z.object({
  limit: limitSchema,
  offset: count.describe("Skip this many changes"),
  findings: z.stringbool().optional().describe("false skips the analysis"),
  edits: z.stringbool().optional().describe("Adds the edits, with their versions, to save or propose"),
});

export const countsSchema = z.object({ added: z.int(), changed: z.int(), removed: z.int() });

export const differenceSchema = z.object({
  revision: z.int(),
  fingerprint: z.string().describe("Of the saved set: in quotes it is the ETag, and a file's basedOn"),
  counts: countsSchema,
  changes: z.array(describedChangeSchema),
});

const findingSchema = z.object({
  code: z.string(),
  severity: z.enum(["error", "warning"]),
  subject: z.string(),
  ruleIds: z.array(z.string()),
  message: z.string(),
});

const findingChangesSchema = z.object({
  findings: z.array(findingSchema).describe("In the set as it would be"),
  newFindings: z.array(findingSchema),
  resolvedFindings: z.array(findingSchema),
  undecided: z.array(z.string()).describe("Rules too intricate to analyse fully"),
});

export const previewSchema = differenceSchema.extend({
  ...findingChangesSchema.shape,
  conflicts: z.array(conflictSchema),
  checkCount: z.int().describe("How many saved checks judged it"),
  brokenChecks: z.array(checkResultSchema),
  deniesEverything: z.array(z.string()),
  covers: z.string().describe("Names these objections, for an override"),
  needsApproval: z.boolean(),
  listUsers: z
    .array(z.object({ list: z.string(), kind: z.enum(["rule", "reservation"]), id: z.string() }))
    .describe("What the changed lists change"),
  edits: (z.array(z.unknown()) as z.ZodType<VersionedEdit[]>).optional(),
  poolOrder: z.array(z.string()).optional().describe("With `edits`, where the order of pools changes too"),
});

export type Difference = z.infer<typeof differenceSchema>;
export type FindingChanges = z.infer<typeof findingChangesSchema>;
export type Preview = z.infer<typeof previewSchema>;

export interface PreviewDeps extends Pick<Core, "config" | "store" | "now"> {
  policy: PolicyService;
  analysis: {
    compare(revision: number, edits: readonly Edit[], locale: Locale, signal?: AbortSignal): Promise<FindingChanges>;
  };
}

export interface PreviewOptions extends z.infer<typeof previewQuery> {
  locale: Locale;
  signal?: AbortSignal;
}

const NO_FINDINGS: FindingChanges = { findings: [], newFindings: [], resolvedFindings: [], undecided: [] };

/** Changes in words, with the saved set that they start from or have led to. */
export async function describeDifference(
  saved: PolicyState,
  changes: readonly Change[],
  { locale, offset = 0, limit = Infinity }: PreviewOptions,
): Promise<Difference> {
  const page = visibleChanges(changes).slice(offset, offset + limit);
  return {
    revision: saved.revision,
    fingerprint: await fingerprint(saved),
    counts: countChanges(changes),
    changes: await describeChanges(page, locale, saved.policy.timeZone),
  };
}

async function changedListUsers({ after, changes }: Transition): Promise<Preview["listUsers"]> {
  const lists = changes.filter(({ kind }) => kind === "list").map(({ id }) => id);
  const users = lists.length > 0 ? await usersByList(after) : undefined;
  return lists.flatMap((list) => (users?.get(list) ?? []).map((user) => ({ list, ...user })));
}

export async function previewTransition(
  { analysis, config, now }: PreviewDeps,
  planned: Transition,
  options: PreviewOptions,
): Promise<Omit<Preview, "conflicts">> {
  const { before, changes } = planned;
  const { locale, signal } = options;
  const edits = editsMaking(changes);
  const [findings, objections, difference, listUsers] = await Promise.all([
    options.findings === false ? NO_FINDINGS : analysis.compare(before.revision, edits, locale, signal),
    objectionsTo(planned, locale, now()),
    describeDifference(before, changes, options),
    changedListUsers(planned),
  ]);
  const guards = { ...objections, checkCount: before.checks.length, needsApproval: config.requireApproval };
  return { ...difference, ...guards, ...findings, listUsers };
}

/** What writing the plan would do, by the same steps as the write itself. */
export async function previewPlan(
  deps: PreviewDeps,
  saved: SavedPolicy,
  plan: WritePlan,
  options: PreviewOptions,
): Promise<Preview> {
  const planned = await transition(saved, plan);
  await requireSound(saved, planned.after, plan, options.locale);
  return {
    ...(await previewTransition(deps, planned, options)),
    conflicts: await findConflicts(deps.store.db, saved, plan.edits),
    edits: options.edits ? madeFrom(plan.edits, saved.revision) : undefined,
    poolOrder: options.edits && planned.changes.at(-1)?.kind === "poolOrder" ? plan.poolOrder : undefined,
  };
}
