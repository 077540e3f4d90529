import { instantSchema, MINUTE_MS } from "@usher/engine";
import { Hono, type TypedResponse } from "hono";
import type { JSONParsed } from "hono/utils/types";
import { z } from "zod";
import { covers } from "../access/roles.ts";
import { type ApiEnv, type CallContext, localeOf } from "../http/context.ts";
import { invalidInput } from "../http/input.ts";
import { jsonInSlices, largeJson } from "../http/large-json.ts";
import { etagOf, honourIfMatch, requireIfMatch } from "../http/preconditions.ts";
import { Problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { largeBody } from "../policy/bodies/large-body.ts";
import { proseSchema } from "../policy/bodies/schemas.ts";
import { type PreviewDeps, previewQuery } from "../policy/preview.ts";
import { KEY_HEADER, overrideQuery, REFUSALS, readWriter } from "../policy/write-request.ts";
import { messages } from "./messages.ts";
import {
  ACTIVE_STATES,
  type Proposal,
  type ProposalDetail,
  proposalDetailSchema,
  proposalSchema,
  STATES,
} from "./proposal.ts";
import { requireActive } from "./proposals.ts";
import { approved, hasApproved, hasEnded, hasWritten, type ProposalRecord, rewritten } from "./record.ts";
import { reviewProposal, reviewSchema } from "./review.ts";
import type { ProposalService } from "./service.ts";
import { addComment, readComments } from "./store.ts";

const MOST_COMMENTS = 1000;
/** An instant that passed on its way here means now. An older one is more likely a slip of the date. */
const LATE_MS = MINUTE_MS;

const IF_MATCH = { "If-Match": "The ETag that was read" };
const ANSWERS = { 200: proposalDetailSchema, 404: "NotFound", 409: "ProposalEnded" };
const GUARDED_ANSWERS = { ...ANSWERS, 412: "PreconditionFailed", 428: "PreconditionRequired" };

const listQuery = z.object({
  state: z
    .enum(["active", ...STATES])
    .optional()
    .describe("`active` is open, approved or scheduled"),
  before: z.coerce
    .number()
    .int()
    .min(0)
    .max(2 ** 30)
    .optional()
    .describe("Only ids below this one"),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});

export function proposalRoutes(deps: PreviewDeps & { proposals: ProposalService }) {
  const { policy, store, now } = deps;
  const { records, tell } = deps.proposals;

  const find = (c: CallContext): Promise<ProposalRecord> => records.find(c.req.param("id") ?? "", localeOf(c));

  function requireAsRead(c: CallContext, { version }: ProposalRecord): void {
    honourIfMatch(c, etagOf(version), messages[localeOf(c)].rewritten);
  }

  /** Changes a proposal that is under way, as the caller last read it. */
  function change(c: CallContext, to: (record: ProposalRecord, at: string) => ProposalRecord): Promise<ProposalRecord> {
    return records.update(c.req.param("id") ?? "", localeOf(c), (record, at) => {
      requireActive(record, localeOf(c));
      requireAsRead(c, record);
      return to(record, at);
    });
  }

  function refuseOwn(c: CallContext, record: ProposalRecord): void {
    if (hasWritten(record, c.var.caller)) throw new Problem(403, "OwnProposal", messages[localeOf(c)].ownProposal);
  }

  async function answer<Status extends 200 | 201 = 200>(
    c: CallContext,
    record: ProposalRecord,
    status?: Status,
  ): Promise<Response & TypedResponse<JSONParsed<ProposalDetail>, Status, "json">> {
    const { caller } = c.var;
    const [proposal] = await records.describe([record], localeOf(c));
    const detail: ProposalDetail = {
      ...(proposal as Proposal),
      edits: await records.edits(record),
      comments: await readComments(store.db, record.id),
      mayApprove:
        covers(caller.role, "editor") &&
        !hasEnded(record) &&
        !hasWritten(record, caller) &&
        !hasApproved(record, caller),
      isApprovedForCaller: records.approvalsFor(record, caller).length > 0,
    };
    const headers = { "Content-Type": "application/json", ETag: etagOf(record.version) };
    return c.body(await jsonInSlices(detail), status ?? 200, headers) as never;
  }

  return new Hono<ApiEnv>()
    .get(
      "/proposals",
      route({
        role: "viewer",
        summary: "Proposals, newest first",
        query: listQuery,
        responses: {
          200: z.object({
            proposals: z.array(proposalSchema),
            next: z.int().optional().describe("`before` for the next page"),
          }),
        },
      }),
      async (c) => {
        const { state, before, limit } = c.req.valid("query");
        const states = state === undefined ? STATES : state === "active" ? ACTIVE_STATES : [state];
        const found = await records.list({ states, before, limit: limit + 1 });
        const proposals = await records.describe(found.slice(0, limit), localeOf(c));
        return c.json({ proposals, next: found.length > limit ? Number(proposals.at(-1)?.id) : undefined }, 200);
      },
    )
    .post(
      "/proposals",
      route({
        role: "editor",
        summary: "Open a proposal",
        ...largeBody("proposal"),
        headers: KEY_HEADER,
        responses: { 201: proposalDetailSchema },
      }),
      async (c) => {
        const locale = localeOf(c);
        const writer = await readWriter(c);
        const content = await records.compose(await policy.bodies.read("proposal", c.var.bytes, locale), locale);
        const { record, isNew } = await records.open(content, c.var.caller, writer);
        if (isNew) await tell();
        c.header("Location", `${c.req.path}/${record.id}`);
        return answer(c, record, 201);
      },
    )
    .get(
      "/proposals/:id",
      route({
        role: "viewer",
        summary: "A proposal, with its edits, comments and ETag",
        responses: { 200: proposalDetailSchema, 404: "NotFound" },
      }),
      async (c) => answer(c, await find(c)),
    )
    .put(
      "/proposals/:id",
      route({
        role: "editor",
        summary: "Rewrite a proposal, which voids its approvals and its schedule unless nothing is new",
        ...largeBody("proposal"),
        headers: IF_MATCH,
        responses: GUARDED_ANSWERS,
      }),
      async (c) => {
        const locale = localeOf(c);
        const seen = await find(c);
        requireActive(seen, locale);
        requireIfMatch(c);
        requireAsRead(c, seen);
        const body = await policy.bodies.read("proposal", c.var.bytes, locale);
        const content = await records.compose(body, locale, seen);
        if (content === seen) return answer(c, seen);
        return answer(c, await change(c, (record) => rewritten(record, content, c.var.caller)));
      },
    )
    .get(
      "/proposals/:id/review",
      route({
        role: "viewer",
        summary: "A proposal's changes as sentences, with its findings, checks and conflicts",
        query: previewQuery.omit({ edits: true }),
        responses: { 200: reviewSchema, 404: "NotFound" },
      }),
      async (c) => {
        const record = await find(c);
        const options = { ...c.req.valid("query"), locale: localeOf(c), signal: c.req.raw.signal };
        return largeJson(c, await reviewProposal(deps, record, await records.edits(record), options));
      },
    )
    .post(
      "/proposals/:id/approve",
      route({
        role: "editor",
        summary: "Approve a proposal, as it was read",
        headers: IF_MATCH,
        responses: { ...GUARDED_ANSWERS, 403: "OwnProposal: the caller wrote or edited it. Forbidden" },
      }),
      async (c) => {
        const seen = await find(c);
        refuseOwn(c, seen);
        // If-Match: * names no version, and so nothing that was read.
        requireIfMatch(c, { allowsAny: false });
        const record = await change(c, (latest, at) => {
          refuseOwn(c, latest);
          return approved(latest, c.var.caller, at);
        });
        return answer(c, record);
      },
    )
    .post(
      "/proposals/:id/apply",
      route({
        role: "editor",
        summary: "Apply a proposal as one revision, now or at an instant",
        query: overrideQuery,
        body: z.strictObject({ at: instantSchema.optional() }),
        optionalBody: true,
        headers: { "If-Match": "Optional: the ETag that was read", ...KEY_HEADER },
        responses: {
          ...ANSWERS,
          409: `Conflict. ProposalEnded. ProposalChanged. ${REFUSALS}`,
          412: "PreconditionFailed",
        },
      }),
      async (c) => {
        const writer = await readWriter(c);
        const record = await find(c);
        requireAsRead(c, record);
        const { at } = c.req.valid("json");
        const waitMs = at === undefined ? 0 : Date.parse(at) - now();
        if (waitMs < -LATE_MS)
          throw invalidInput([{ path: "at", message: messages[writer.locale].pastInstant }], writer.locale);
        const later = at !== undefined && waitMs > 0 ? new Date(at).toISOString() : undefined;
        await records.request(record, c.var.caller, writer, later);
        return answer(c, await find(c));
      },
    )
    .post(
      "/proposals/:id/unschedule",
      route({
        role: "editor",
        summary:
          "Cancel a proposal's schedule. Where approval is required, only an approver's call keeps the approvals",
        responses: ANSWERS,
      }),
      async (c) => {
        const unscheduled = await change(c, (record) => ({
          ...record,
          scheduled: undefined,
          approvals: records.approvalsFor(record, c.var.caller),
        }));
        return answer(c, unscheduled);
      },
    )
    .post(
      "/proposals/:id/close",
      route({ role: "editor", summary: "Close a proposal without applying it", responses: ANSWERS }),
      async (c) => {
        const by = c.var.caller.name;
        return answer(c, await change(c, (record, at) => ({ ...record, scheduled: undefined, closed: { by, at } })));
      },
    )
    .post(
      "/proposals/:id/comments",
      route({
        role: "editor",
        summary: "Comment on a proposal",
        body: z.strictObject({ text: proseSchema.min(1) }),
        responses: { 201: proposalDetailSchema, 404: "NotFound" },
      }),
      async (c) => {
        const locale = localeOf(c);
        const record = await records.update(c.req.param("id"), locale, async (latest, at, db) => {
          if (latest.commentCount >= MOST_COMMENTS) {
            throw invalidInput([{ path: "", message: messages[locale].tooManyComments(MOST_COMMENTS) }], locale);
          }
          await addComment(db, latest, { by: c.var.caller.name, at, ...c.req.valid("json") });
          return { ...latest, commentCount: latest.commentCount + 1 };
        });
        return answer(c, record, 201);
      },
    );
}

export type ProposalRoutes = ReturnType<typeof proposalRoutes>;
