import { DOCUMENT_SCHEMAS, type DocumentKind, type Documents } from "@usher/engine";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, type CallContext, localeOf } from "../http/context.ts";
import { invalidInput } from "../http/input.ts";
import { etagOf, honourIfMatch, ifMatchVersion, requireIfMatch } from "../http/preconditions.ts";
import { Problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { largeBody } from "./bodies/large-body.ts";
import { findDocument, replacing, type WritePlan } from "./changes.ts";
import { describeStale } from "./conflicts.ts";
import { messages } from "./messages.ts";
import { type SavedPolicy, savedVersion } from "./policy-state.ts";
import type { PreviewDeps } from "./preview.ts";
import { KEY_HEADER, overrideQuery, REFUSALS, readWriter, type Writer } from "./write-request.ts";

const WRITE_HEADERS = { "If-Match": "The ETag that was read", ...KEY_HEADER };
const WRITE_ANSWERS = {
  404: "NotFound: `renamedTo` is its new id, if it has one",
  409: REFUSALS,
  412: "PreconditionFailed: `current` is the saved document, and `etag` its tag",
  428: "PreconditionRequired",
};

/** Create, read, replace and delete, alike for every kind that has an id. `builtIns` are read, and never stored. */
export function documentRoutes<Kind extends Exclude<DocumentKind, "pool">>(
  { policy, store }: Pick<PreviewDeps, "policy" | "store">,
  kind: Kind,
  builtIns: readonly Documents[Kind][] = [],
) {
  const schema = DOCUMENT_SCHEMAS[kind];
  const builtIn = (id: string | undefined): Documents[Kind] | undefined => builtIns.find((each) => each.id === id);
  const tagFor = (saved: SavedPolicy, id: string): string => etagOf(savedVersion(saved, { kind, id }));

  async function stored(c: CallContext, saved: SavedPolicy, id: string): Promise<Documents[Kind]> {
    const document = findDocument(saved, kind, id);
    if (document) return document;
    const version = ifMatchVersion(c) ?? savedVersion(saved, { kind, id }) - 1;
    const [{ renamedTo } = {}] =
      version < 0 ? [] : await describeStale(store.db, saved, [{ kind, id, value: null, version }]);
    const say = messages[localeOf(c)];
    throw new Problem(404, "NotFound", renamedTo ? say.renamed(kind, id, renamedTo) : say.notFound(kind, id), {
      renamedTo,
    });
  }

  function requireFreeId(c: CallContext, saved: SavedPolicy, id: string): void {
    if (!findDocument(saved, kind, id)) return;
    const message = messages[localeOf(c)].idTaken(kind, id);
    throw new Problem(409, "IdTaken", message, { errors: [{ path: "id", message }] });
  }

  /** Gives the document's new ETag. */
  async function save(
    writer: Writer,
    id: string,
    document: Documents[Kind] | null,
    guard: (saved: SavedPolicy) => unknown,
  ): Promise<string> {
    let unchanged = "";
    async function plan(saved: SavedPolicy): Promise<WritePlan> {
      await guard(saved);
      unchanged = tagFor(saved, id);
      return { edits: replacing(kind, id, document), pathTo: () => "" };
    }
    const { state, changes } = await policy.write({ ...writer, action: "edit", plan });
    return changes.length === 0 ? unchanged : etagOf(state.revision);
  }

  function replace(c: CallContext, writer: Writer, id: string, document: Documents[Kind] | null): Promise<string> {
    return save(writer, id, document, async (saved) => {
      const current = await stored(c, saved, id);
      requireIfMatch(c);
      honourIfMatch(c, tagFor(saved, id), messages[writer.locale].itemChanged(kind, id), current);
      if (document && document.id !== id) requireFreeId(c, saved, document.id);
    });
  }

  const readDocument = (bytes: Buffer, { locale }: Writer): Promise<Documents[Kind]> =>
    policy.bodies.read(kind, bytes, locale) as Promise<unknown> as Promise<Documents[Kind]>;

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
        ...largeBody(kind),
        headers: KEY_HEADER,
        responses: { 201: schema, 409: `IdTaken. ${REFUSALS}` },
      }),
      async (c) => {
        const writer = await readWriter(c);
        const document = await readDocument(c.var.bytes, writer);
        const { id } = document;
        const ETag = await save(writer, id, document, (saved) => requireFreeId(c, saved, id));
        return c.json(document, 201, { ETag, Location: `${c.req.path}/${id}` });
      },
    )
    .get(
      "/:id",
      route({
        role: "viewer",
        summary: `A ${kind}, with its ETag`,
        responses: { 200: schema, 404: WRITE_ANSWERS[404] },
      }),
      async (c) => {
        const [id, saved] = [c.req.param("id"), policy.current()];
        return c.json(builtIn(id) ?? (await stored(c, saved, id)), 200, { ETag: tagFor(saved, id) });
      },
    )
    .put(
      "/:id",
      route({
        role: "editor",
        summary: `Replace a ${kind}`,
        query: overrideQuery.extend({ rename: z.stringbool().optional().describe("Allows a body with another id") }),
        ...largeBody(kind),
        headers: WRITE_HEADERS,
        responses: { 200: schema, ...WRITE_ANSWERS },
      }),
      async (c) => {
        const id = c.req.param("id");
        const writer = await readWriter(c);
        const document = await readDocument(c.var.bytes, writer);
        if (document.id !== id && !c.req.valid("query").rename) {
          throw invalidInput([{ path: "id", message: messages[writer.locale].idDiffers(id) }], writer.locale);
        }
        return c.json(document, 200, { ETag: await replace(c, writer, id, document) });
      },
    )
    .delete(
      "/:id",
      route({
        role: "editor",
        summary: `Delete a ${kind}`,
        query: overrideQuery,
        headers: WRITE_HEADERS,
        responses: { 204: "Deleted", ...WRITE_ANSWERS },
      }),
      async (c) => {
        await replace(c, await readWriter(c), c.req.param("id"), null);
        return c.body(null, 204);
      },
    );
}
