import { poolLabel } from "@usher/engine";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, localeOf } from "../../http/context.ts";
import { largeJson } from "../../http/large-json.ts";
import { etagOf, honourIfMatch } from "../../http/preconditions.ts";
import { Problem } from "../../http/problem.ts";
import { route } from "../../http/route.ts";
import { replaceSections, type WritePlan } from "../changes.ts";
import { fingerprint } from "../fingerprint.ts";
import { messages } from "../messages.ts";
import type { PolicyState } from "../policy-state.ts";
import {
  describeDifference,
  differenceSchema,
  limitSchema,
  type PreviewDeps,
  previewPlan,
  previewQuery,
  previewSchema,
} from "../preview.ts";
import { BODY_LIMIT_MB } from "../size.ts";
import { KEY_HEADER, overrideQuery, REFUSALS, readWriter } from "../write-request.ts";
import { FILE_FORMATS, type RuleFile, ruleFileJsonSchema, toRuleFile } from "./rule-file.ts";

const FILE_BODY = { bytes: "application/yaml", limitMb: BODY_LIMIT_MB } as const;

const filePreviewSchema = previewSchema.extend({
  stale: z.boolean().describe("The saved set has changed since the file was exported"),
  basedOn: z.string().optional().describe("The file's"),
});

export type FilePreview = z.infer<typeof filePreviewSchema>;

/** Whether applying the file could undo a change that its author never saw. */
async function mayUndoUnseen(file: RuleFile, { edits, poolOrder }: WritePlan, saved: PolicyState): Promise<boolean> {
  const changesSomething =
    edits.length > 0 || saved.pools.some((pool, place) => poolOrder && poolOrder[place] !== poolLabel(pool));
  return saved.revision > 0 && changesSomething && file.basedOn !== (await fingerprint(saved));
}

export function fileRoutes(deps: PreviewDeps) {
  const { policy } = deps;
  return new Hono<ApiEnv>()
    .get(
      "/",
      route({
        role: "viewer",
        summary: "Export the whole set as a rule file",
        query: z.object({ format: z.enum(FILE_FORMATS).default("json") }),
        responses: { 200: "The file; see /policy/schema.json" },
      }),
      async (c) => {
        const { format } = c.req.valid("query");
        const saved = policy.current();
        return c.body(await policy.bodies.writeFile(await toRuleFile(saved), format, localeOf(c)), 200, {
          "Content-Type": `application/${format}; charset=utf-8`,
          ETag: etagOf(await fingerprint(saved)),
        });
      },
    )
    .get("/schema.json", route({ role: "viewer", summary: "The JSON Schema of a rule file" }), (c) =>
      c.body(ruleFileJsonSchema(), 200, { "Content-Type": "application/schema+json" }),
    )
    .post(
      "/preview",
      route({
        role: "viewer",
        summary: "What applying a rule file (YAML or JSON) would change; changes nothing",
        ...FILE_BODY,
        query: previewQuery,
        responses: { 200: filePreviewSchema, 400: "MalformedFile" },
      }),
      async (c) => {
        const locale = localeOf(c);
        return policy.bodies.withFile(c.var.bytes, locale, async (file) => {
          const saved = policy.current();
          const plan = await replaceSections(saved, file);
          const stale = file.basedOn !== undefined && (await mayUndoUnseen(file, plan, saved));
          const options = { ...c.req.valid("query"), locale, signal: c.req.raw.signal };
          return largeJson(c, { ...(await previewPlan(deps, saved, plan, options)), stale, basedOn: file.basedOn });
        });
      },
    )
    .put(
      "/",
      route({
        role: "editor",
        summary: "Apply a rule file (YAML or JSON): all of it, as one revision, or none",
        ...FILE_BODY,
        query: overrideQuery.extend({ limit: limitSchema }),
        headers: {
          "If-Match": "A fingerprint in quotes, or *. It takes the place of the file's basedOn",
          ...KEY_HEADER,
        },
        responses: {
          200: differenceSchema.extend({ basedOn: z.string().optional().describe("The file's, now out of date") }),
          400: "MalformedFile",
          409: REFUSALS,
          412: "PreconditionFailed: the saved set has changed since it was read",
          428: "PreconditionRequired: neither basedOn nor If-Match",
        },
      }),
      async (c) => {
        const writer = await readWriter(c);
        const { locale } = writer;
        const say = messages[locale];
        return policy.bodies.withFile(c.var.bytes, locale, async (file) => {
          const { state, changes } = await policy.write({
            ...writer,
            action: "apply",
            async plan(saved) {
              honourIfMatch(c, etagOf(await fingerprint(saved)), say.setChanged);
              const plan = await replaceSections(saved, file);
              if (c.req.header("If-Match") || !(await mayUndoUnseen(file, plan, saved))) return plan;
              if (file.basedOn === undefined) throw new Problem(428, "PreconditionRequired", say.basisRequired);
              throw new Problem(412, "PreconditionFailed", say.setChanged);
            },
          });
          const difference = await describeDifference(state, changes, { ...c.req.valid("query"), locale });
          return largeJson(c, { ...difference, basedOn: file.basedOn }, { ETag: etagOf(difference.fingerprint) });
        });
      },
    );
}
