import type { Locale } from "@usher/engine";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, localeOf } from "../../http/context.ts";
import { etagOf, honourIfMatch } from "../../http/preconditions.ts";
import { Problem } from "../../http/problem.ts";
import { route } from "../../http/route.ts";
import { fingerprintOf } from "../fingerprint.ts";
import { messages } from "../messages.ts";
import { changesBetween } from "../policy-set.ts";
import {
  differenceOf,
  differenceSchema,
  limitSchema,
  type PreviewDeps,
  previewOf,
  previewQuery,
  previewSchema,
} from "../preview.ts";
import type { PolicyState } from "../service.ts";
import { NEEDS_OVERRIDE, overrideQuery, writerOf } from "../write-request.ts";
import { FILE_FORMATS, type RuleFile, ruleFileJsonSchema, ruleFileOf } from "./rule-file.ts";
import type { RuleFiles } from "./rule-files.ts";

const FILE_BODY = { bytes: "application/yaml", limitMb: 64 } as const;

const filePreviewSchema = previewSchema.extend({
  stale: z.boolean().describe("The saved set has changed since the file was exported"),
});

export type FilePreview = z.infer<typeof filePreviewSchema>;

async function fileIn(files: RuleFiles, bytes: Uint8Array, locale: Locale): Promise<RuleFile> {
  const read = await files.read(bytes, locale);
  if (read.ok) return read.file;
  const [status, code] = read.malformed ? [400, "MalformedFile"] : [422, "InvalidInput"];
  throw new Problem(status, code, messages[locale].fileInvalid, { errors: read.errors });
}

/** Whether applying the file could undo a change that its author never saw. */
function mayUndoUnseen(file: RuleFile, saved: PolicyState): boolean {
  return saved.revision > 0 && file.basedOn !== fingerprintOf(saved) && changesBetween(saved, file).length > 0;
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
        return c.body(await policy.files.write(ruleFileOf(saved), format, localeOf(c)), 200, {
          "Content-Type": `application/${format}; charset=utf-8`,
          ETag: etagOf(fingerprintOf(saved)),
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
        const file = await fileIn(policy.files, c.var.bytes, locale);
        await policy.refresh();
        const saved = policy.current();
        const stale = file.basedOn !== undefined && mayUndoUnseen(file, saved);
        const wishes = { ...c.req.valid("query"), locale, signal: c.req.raw.signal };
        return c.json({ ...(await previewOf(deps, saved, file, wishes)), stale }, 200);
      },
    )
    .put(
      "/",
      route({
        role: "editor",
        summary: "Apply a rule file (YAML or JSON): all of it, as one revision, or none",
        ...FILE_BODY,
        query: overrideQuery.extend({ limit: limitSchema }),
        headers: { "If-Match": "A fingerprint in quotes, or *. It takes the place of the file's basedOn" },
        responses: {
          200: differenceSchema.extend({ basedOn: z.string().optional().describe("The file's, now out of date") }),
          400: "MalformedFile",
          409: NEEDS_OVERRIDE,
          412: "PreconditionFailed: the saved set has changed since it was read",
          428: "PreconditionRequired: neither basedOn nor If-Match",
        },
      }),
      async (c) => {
        const locale = localeOf(c);
        const say = messages[locale];
        const file = await fileIn(policy.files, c.var.bytes, locale);
        const { state, changes } = await policy.write({
          ...writerOf(c),
          action: "apply",
          plan(saved) {
            honourIfMatch(c, etagOf(fingerprintOf(saved)), say.setChanged);
            if (c.req.header("If-Match") || !mayUndoUnseen(file, saved)) return file;
            if (file.basedOn === undefined) throw new Problem(428, "PreconditionRequired", say.basisRequired);
            throw new Problem(412, "PreconditionFailed", say.setChanged);
          },
        });
        const difference = await differenceOf(state, changes, { ...c.req.valid("query"), locale });
        return c.json({ ...difference, basedOn: file.basedOn }, 200, { ETag: etagOf(difference.fingerprint) });
      },
    );
}
