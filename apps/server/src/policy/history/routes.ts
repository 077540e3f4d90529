import { Hono } from "hono";
import { z } from "zod";
import { type ApiContext, type ApiEnv, localeOf } from "../../http/context.ts";
import { etagOf, honourIfMatch } from "../../http/preconditions.ts";
import { Problem } from "../../http/problem.ts";
import { route } from "../../http/route.ts";
import type { Store } from "../../store/store.ts";
import { fingerprintOf } from "../fingerprint.ts";
import { messages } from "../messages.ts";
import { findItem, KINDS, type PolicySet, withItem } from "../policy-set.ts";
import {
  differenceOf,
  differenceSchema,
  limitSchema,
  type PreviewDeps,
  previewOf,
  previewQuery,
  previewSchema,
} from "../preview.ts";
import { revisionSchema } from "../revision.ts";
import { readChanges, readRevisions } from "../revision-store.ts";
import { NEEDS_OVERRIDE, overrideQuery, writerOf } from "../write-request.ts";
import { describeChanges, describedChangeSchema } from "./describe-change.ts";

const CHANGES_IN_LIST = 5;
const CHANGES_IN_PAGE = 100;

const count = z.coerce
  .number()
  .int()
  .min(0)
  .max(2 ** 30);
const entrySchema = revisionSchema.extend({ changes: z.array(describedChangeSchema) });

export type HistoryEntry = z.infer<typeof entrySchema>;

const listQuery = z.object({
  before: count.optional().describe("Only revisions below this one"),
  limit: count.min(1).max(200).default(30),
  kind: z.enum(KINDS).optional().describe("Narrows `id` to one kind of item"),
  id: z.string().optional().describe("Only the changes to this item; a pool's id is vendor:feature"),
});

const restoreSchema = z.strictObject({
  kinds: z
    .array(z.enum(KINDS))
    .min(1)
    .default(["rule", "reservation", "pool"])
    .describe("Checks are left out by default, so that today's checks judge the restored rules"),
  item: z
    .strictObject({ kind: z.enum(KINDS), id: z.string() })
    .optional()
    .describe("Only this, whatever `kinds` says"),
});

function restored(
  saved: PolicySet,
  past: PolicySet,
  { kinds, item }: z.output<typeof restoreSchema>,
): Partial<PolicySet> {
  if (item) return withItem(saved, item.kind, item.id, findItem(past, item.kind, item.id) ?? null);
  return Object.fromEntries(kinds.map((kind) => [`${kind}s`, past[`${kind}s`]]));
}

export function historyRoutes(deps: PreviewDeps & { store: Store }) {
  const { policy, store } = deps;
  const { timeZone } = policy.current().policy;

  function noRevision(c: ApiContext): Problem {
    return new Problem(404, "NotFound", messages[localeOf(c)].noRevision(c.req.param("revision") ?? ""));
  }

  function revisionIn(c: ApiContext): number {
    const text = c.req.param("revision") ?? "";
    if (!/^\d{1,9}$/.test(text)) throw noRevision(c);
    return Number(text);
  }

  async function pastSet(c: ApiContext): Promise<PolicySet> {
    const past = await policy.at(revisionIn(c));
    if (!past) throw noRevision(c);
    return past;
  }

  return new Hono<ApiEnv>()
    .get(
      "/",
      route({
        role: "viewer",
        summary: "Revisions, newest first, each with its first few changes",
        query: listQuery,
        responses: {
          200: z.object({
            revision: z.int().describe("The latest"),
            entries: z.array(entrySchema),
            next: z.int().optional().describe("`before` for the next page"),
          }),
        },
      }),
      async (c) => {
        const { revision } = policy.current();
        const { before = revision + 1, limit, kind, id } = c.req.valid("query");
        const item = id === undefined ? undefined : { kind, id };
        const found = await readRevisions(store.db, before, limit + 1, item);
        const entries: HistoryEntry[] = [];
        for (const entry of found.slice(0, limit)) {
          const which = item ?? { from: 0, to: Math.min(entry.changeCount, CHANGES_IN_LIST) };
          const changes = await readChanges(store.db, entry.revision, which);
          entries.push({ ...entry, changes: await describeChanges(changes, localeOf(c), timeZone) });
        }
        return c.json({ revision, entries, next: found.length > limit ? entries.at(-1)?.revision : undefined }, 200);
      },
    )
    .get(
      "/:revision",
      route({
        role: "viewer",
        summary: `One revision, with up to ${CHANGES_IN_PAGE} of its changes`,
        query: z.object({ offset: count.default(0) }),
        responses: { 200: entrySchema, 404: "NotFound" },
      }),
      async (c) => {
        const revision = revisionIn(c);
        const [entry] = await readRevisions(store.db, revision + 1, 1);
        if (entry?.revision !== revision) throw noRevision(c);
        const { offset } = c.req.valid("query");
        const which = { from: offset, to: Math.min(entry.changeCount, offset + CHANGES_IN_PAGE) };
        const changes = await describeChanges(await readChanges(store.db, revision, which), localeOf(c), timeZone);
        return c.json({ ...entry, changes }, 200);
      },
    )
    .post(
      "/:revision/preview",
      route({
        role: "viewer",
        summary: "What restoring a revision would change; changes nothing",
        query: previewQuery,
        body: restoreSchema,
        optionalBody: true,
        responses: { 200: previewSchema, 404: "NotFound" },
      }),
      async (c) => {
        const past = await pastSet(c);
        const saved = policy.current();
        const wishes = { ...c.req.valid("query"), locale: localeOf(c), signal: c.req.raw.signal };
        return c.json(await previewOf(deps, saved, restored(saved, past, c.req.valid("json")), wishes), 200);
      },
    )
    .post(
      "/:revision/restore",
      route({
        role: "editor",
        summary: "Restore the set, or one item, as it was after a revision; this makes a new revision",
        query: overrideQuery.extend({ limit: limitSchema }),
        body: restoreSchema,
        optionalBody: true,
        headers: { "If-Match": "Optional: the preview's fingerprint, in quotes" },
        responses: { 200: differenceSchema, 404: "NotFound", 409: NEEDS_OVERRIDE, 412: "PreconditionFailed" },
      }),
      async (c) => {
        const past = await pastSet(c);
        const { state, changes } = await policy.write({
          ...writerOf(c),
          action: "restore",
          restoredFrom: revisionIn(c),
          plan(saved) {
            honourIfMatch(c, etagOf(fingerprintOf(saved)), messages[localeOf(c)].setChanged);
            return restored(saved, past, c.req.valid("json"));
          },
        });
        return c.json(await differenceOf(state, changes, { ...c.req.valid("query"), locale: localeOf(c) }), 200);
      },
    );
}
