import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { invalidInput } from "../http/input.ts";
import { largeJson } from "../http/large-json.ts";
import { etagOf, honourIfMatch } from "../http/preconditions.ts";
import { Problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { largeBody } from "./bodies/large-body.ts";
import { countChanges } from "./changes.ts";
import { madeFrom } from "./edits.ts";
import { messages } from "./messages.ts";
import { countsSchema, type PreviewDeps, previewPlan, previewQuery, previewSchema } from "./preview.ts";
import type { Written } from "./write.ts";
import { KEY_HEADER, overrideQuery, REFUSALS, readWriter, writeKey } from "./write-request.ts";

const savedSchema = z.object({ revision: z.int().describe("Now the version of every edit"), counts: countsSchema });

function summarise({ state, changes }: Written): z.infer<typeof savedSchema> {
  return { revision: state.revision, counts: countChanges(changes) };
}

export function editRoutes(deps: PreviewDeps) {
  const { policy } = deps;
  return new Hono<ApiEnv>()
    .post(
      "/",
      route({
        role: "editor",
        summary: "Save a list of edits: all of them, as one revision, or none",
        query: overrideQuery,
        ...largeBody("edits"),
        headers: { ...KEY_HEADER, "If-Match": "Optional: a revision in quotes, to refuse if anything was saved since" },
        responses: {
          200: savedSchema,
          409: `Conflict: \`conflicts\` has each document that changed meanwhile. ${REFUSALS}`,
          412: "PreconditionFailed",
        },
      }),
      async (c) => {
        const writer = await readWriter(c);
        const say = messages[writer.locale];
        const { basedOn, action, restoredFrom, poolOrder, ...body } = await policy.bodies.read(
          "edits",
          c.var.bytes,
          writer.locale,
        );
        const edits = madeFrom(body.edits, basedOn);
        const blind = edits.findIndex(({ version }) => version === undefined);
        if (blind >= 0)
          throw invalidInput([{ path: `edits.${blind}.version`, message: say.versionRequired }], writer.locale);
        const written = await policy.write({
          ...writer,
          action,
          restoredFrom,
          plan({ revision }) {
            honourIfMatch(c, etagOf(revision), say.setChanged);
            return { edits, poolOrder };
          },
        });
        return c.json(summarise(written), 200);
      },
    )
    .post(
      "/preview",
      route({
        role: "viewer",
        summary: "What saving a list of edits would do; changes nothing",
        query: previewQuery,
        ...largeBody("edits"),
        responses: { 200: previewSchema, 409: "ListInUse" },
      }),
      async (c) => {
        const locale = localeOf(c);
        const { edits, basedOn, poolOrder } = await policy.bodies.read("edits", c.var.bytes, locale);
        const options = { ...c.req.valid("query"), locale, signal: c.req.raw.signal };
        return largeJson(
          c,
          await previewPlan(deps, policy.current(), { edits: madeFrom(edits, basedOn), poolOrder }, options),
        );
      },
    )
    .get(
      "/:key",
      route({
        role: "viewer",
        summary: "Whether your write with this Idempotency-Key was saved",
        responses: { 200: savedSchema, 404: "NotFound" },
      }),
      async (c) => {
        const written = await policy.lookUp(writeKey(c.var.caller, c.req.param("key")));
        if (!written) throw new Problem(404, "NotFound", messages[localeOf(c)].noWrite);
        return c.json(summarise(written), 200);
      },
    );
}
