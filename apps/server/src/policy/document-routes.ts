import { Hono } from "hono";
import { z } from "zod";
import { type ApiContext, type ApiEnv, localeOf } from "../http/context.ts";
import { invalidInput } from "../http/input.ts";
import { etagOf, honourIfMatch, requireIfMatch } from "../http/preconditions.ts";
import { Problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { messages } from "./messages.ts";
import { type Documents, findItem, withItem } from "./policy-set.ts";
import type { PolicyService, PolicyState } from "./service.ts";
import { NEEDS_OVERRIDE, overrideQuery, writerOf } from "./write-request.ts";

type NamedKind = "rule" | "reservation" | "check";

interface Collection<K extends NamedKind, Input> {
  kind: K;
  schema: z.ZodType<Documents[K], Input>;
  /** Read like the others; never stored. */
  builtIns?: readonly Documents[K][];
}

const LIMIT_MB = 16;
const IF_MATCH = { "If-Match": "The ETag that was read" };
const WRITE_ANSWERS = {
  404: "NotFound",
  409: NEEDS_OVERRIDE,
  412: "PreconditionFailed: `current` is the saved document, and `etag` its tag",
  428: "PreconditionRequired",
};

/** Create, read, replace and delete, alike for rules, reservations and checks. */
export function documentRoutes<K extends NamedKind, Input>(policy: PolicyService, collection: Collection<K, Input>) {
  const { kind, schema, builtIns = [] } = collection;
  const builtIn = (id: string | undefined): Documents[K] | undefined => builtIns.find((item) => item.id === id);
  const tagOf = (document: object): string => etagOf(policy.revisionOf(document));

  function stored(c: ApiContext, state: PolicyState, id: string): Documents[K] {
    const document = findItem(state, kind, id);
    if (!document) throw new Problem(404, "NotFound", messages[localeOf(c)].notFound(kind, id));
    return document;
  }

  function requireFreeId(c: ApiContext, state: PolicyState, id: string): void {
    if (!findItem(state, kind, id)) return;
    const message = messages[localeOf(c)].idTaken(kind, id);
    throw new Problem(409, "IdTaken", message, { errors: [{ path: "id", message }] });
  }

  async function replace(c: ApiContext, id: string, document: Documents[K] | null): Promise<PolicyState> {
    const { state } = await policy.write({
      ...writerOf(c),
      action: "edit",
      plan(state) {
        const current = stored(c, state, id);
        requireIfMatch(c);
        honourIfMatch(c, tagOf(current), messages[localeOf(c)].itemChanged(kind, id), current);
        if (document && document.id !== id) requireFreeId(c, state, document.id);
        return withItem(state, kind, id, document);
      },
    });
    return state;
  }

  return new Hono<ApiEnv>()
    .use("/:id", async (c, next) => {
      const id = c.req.param("id");
      // Ahead of validation, which would refuse the id first and hide the real reason.
      if (builtIn(id) && ["PUT", "DELETE"].includes(c.req.method)) {
        throw new Problem(403, "BuiltIn", messages[localeOf(c)].builtIn(id));
      }
      await next();
    })
    .post(
      "/",
      route({
        role: "editor",
        summary: `Create a ${kind}`,
        query: overrideQuery,
        body: schema,
        limitMb: LIMIT_MB,
        responses: { 201: schema, 409: `IdTaken, or ${NEEDS_OVERRIDE}` },
      }),
      async (c) => {
        const document = c.req.valid("json" as never) as Documents[K];
        await policy.write({
          ...writerOf(c),
          action: "edit",
          plan(state) {
            requireFreeId(c, state, document.id);
            return withItem(state, kind, document.id, document);
          },
        });
        return c.json(document, 201, { ETag: tagOf(document), Location: `${c.req.path}/${document.id}` });
      },
    )
    .get(
      "/:id",
      route({ role: "viewer", summary: `A ${kind}, with its ETag`, responses: { 200: schema, 404: "NotFound" } }),
      (c) => {
        const id = c.req.param("id");
        const document = builtIn(id) ?? stored(c, policy.current(), id);
        return c.json(document, 200, { ETag: tagOf(document) });
      },
    )
    .put(
      "/:id",
      route({
        role: "editor",
        summary: `Replace a ${kind}`,
        query: overrideQuery.extend({ rename: z.stringbool().optional().describe("Allows a body with another id") }),
        body: schema,
        limitMb: LIMIT_MB,
        headers: IF_MATCH,
        responses: { 200: schema, ...WRITE_ANSWERS },
      }),
      async (c) => {
        const id = c.req.param("id");
        const document = c.req.valid("json" as never) as Documents[K];
        if (document.id !== id && !c.req.valid("query").rename) {
          throw invalidInput([{ path: "id", message: messages[localeOf(c)].idDiffers(id) }], localeOf(c));
        }
        const saved = stored(c, await replace(c, id, document), document.id);
        return c.json(saved, 200, { ETag: tagOf(saved) });
      },
    )
    .delete(
      "/:id",
      route({
        role: "editor",
        summary: `Delete a ${kind}`,
        query: overrideQuery,
        headers: IF_MATCH,
        responses: { 204: "Deleted", ...WRITE_ANSWERS },
      }),
      async (c) => {
        await replace(c, c.req.param("id"), null);
        return c.body(null, 204);
      },
    );
}
