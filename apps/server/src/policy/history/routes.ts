import { DOCUMENT_KINDS, type DocumentKind, type Locale, textSchema } from "@usher/engine";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiContext, type ApiEnv, localeOf } from "../../http/context.ts";
import { largeJson } from "../../http/large-json.ts";
import { paced } from "../../http/pace.ts";
import { etagOf, honourIfMatch } from "../../http/preconditions.ts";
import { Problem } from "../../http/problem.ts";
import { route } from "../../http/route.ts";
import type { WritePlan } from "../changes.ts";
import { fingerprint } from "../fingerprint.ts";
import { messages } from "../messages.ts";
import { type SavedPolicy, savedVersion } from "../policy-state.ts";
import {
  describeDifference,
  differenceSchema,
  limitSchema,
  type PreviewDeps,
  previewPlan,
  previewQuery,
  previewSchema,
} from "../preview.ts";
import { type Revision, revisionSchema } from "../revision.ts";
import { KEY_HEADER, overrideQuery, REFUSALS, readWriter } from "../write-request.ts";
import { describeChanges, describedChangeSchema } from "./describe-change.ts";
import { type HistoryFilter, readChanges, readRevision, readRevisions } from "./read-history.ts";
import { Renames, type Tenure } from "./renames.ts";
import { restorePlan, restoreSchema, undoPlan, withDeletedLists } from "./restore.ts";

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
  kind: z.enum(DOCUMENT_KINDS).optional().describe("Narrows `id` to one kind of document"),
  id: z
    .string()
    .optional()
    .describe("Only the changes to this document, through its renames; a pool's id is vendor:feature"),
  q: textSchema.trim().optional().describe("Only revisions with this text in a person's name or in an id"),
});

export function historyRoutes(deps: PreviewDeps) {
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

  async function entryIn(c: ApiContext): Promise<Revision> {
    const entry = await readRevision(store.db, revisionIn(c));
    if (!entry) throw noRevision(c);
    return entry;
  }

  async function planAsAsked(
    c: ApiContext,
    saved: SavedPolicy,
    body: z.output<typeof restoreSchema>,
  ): Promise<WritePlan> {
    if (body.undo) return undoPlan(revisionIn(c), await readChanges(store.db, await entryIn(c)), body.item);
    const past = await policy.documentsAt(revisionIn(c));
    if (!past) throw noRevision(c);
    return restorePlan(saved, { ...past, revision: revisionIn(c) }, body, await Renames.read(store.db, saved.revision));
  }

  async function planRestore(
    c: ApiContext,
    saved: SavedPolicy,
    body: z.output<typeof restoreSchema>,
  ): Promise<WritePlan> {
    const plan = await planAsAsked(c, saved, body);
    return body.withLists ? withDeletedLists(plan, saved, policy) : plan;
  }

  /** An id that was given up in a rename still finds its document. */
  async function findTenures(saved: SavedPolicy, id: string, kinds: readonly DocumentKind[]): Promise<Tenure[]> {
    const renames = await Renames.read(store.db, saved.revision);
    return kinds.flatMap((kind) =>
      renames.tenures({ kind, id: renames.idNow({ kind, id }, savedVersion(saved, { kind, id }) - 1) }),
    );
  }

  /** With its first few changes: those that the filter finds, or any where it found the author. */
  async function describeEntry(entry: Revision, filter: HistoryFilter, locale: Locale): Promise<HistoryEntry> {
    const found = await readChanges(store.db, entry, { ...filter, limit: CHANGES_IN_LIST });
    const changes =
      found.length > 0
        ? found
        : await readChanges(store.db, entry, { tenures: filter.tenures, limit: CHANGES_IN_LIST });
    return { ...entry, changes: await describeChanges(changes, locale, timeZone) };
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
        const saved = policy.current();
        const { revision } = saved;
        const { before = revision + 1, limit, kind, id, q: text } = c.req.valid("query");
        const tenures = id === undefined ? undefined : await findTenures(saved, id, kind ? [kind] : DOCUMENT_KINDS);
        const found = await readRevisions(store.db, before, limit + 1, { tenures, text });
        const entries: HistoryEntry[] = [];
        for await (const entry of paced(found.slice(0, limit)))
          entries.push(await describeEntry(entry, { tenures, text }, localeOf(c)));
        return largeJson(c, { revision, entries, next: found.length > limit ? entries.at(-1)?.revision : undefined });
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
        const entry = await entryIn(c);
        const changes = await readChanges(store.db, entry, { ...c.req.valid("query"), limit: CHANGES_IN_PAGE });
        return largeJson(c, { ...entry, changes: await describeChanges(changes, localeOf(c), timeZone) });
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
        const saved = policy.current();
        const options = { ...c.req.valid("query"), locale: localeOf(c), signal: c.req.raw.signal };
        return largeJson(c, await previewPlan(deps, saved, await planRestore(c, saved, c.req.valid("json")), options));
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
        headers: { "If-Match": "Optional: the preview's fingerprint, in quotes", ...KEY_HEADER },
        responses: { 200: differenceSchema, 404: "NotFound", 409: `Conflict. ${REFUSALS}`, 412: "PreconditionFailed" },
      }),
      async (c) => {
        const writer = await readWriter(c);
        const { locale } = writer;
        const body = c.req.valid("json");
        const { state, changes } = await policy.write({
          ...writer,
          action: "restore",
          restoredFrom: revisionIn(c) - (body.undo ? 1 : 0),
          async plan(saved) {
            honourIfMatch(c, etagOf(await fingerprint(saved)), messages[locale].setChanged);
            return planRestore(c, saved, body);
          },
        });
        return largeJson(c, await describeDifference(state, changes, { ...c.req.valid("query"), locale }));
      },
    );
}
