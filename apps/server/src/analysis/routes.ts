import type { Analysis } from "@usher/analysis";
import { type Context, Hono, type TypedResponse } from "hono";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { route } from "../http/route.ts";
import { BODY_LIMIT_MB } from "../policy/size.ts";
import { focusedEditsSchema, setRequestSchema } from "./requests.ts";
import type { AnalysisService } from "./service.ts";

const ANSWER = "`{findings: [{code, severity, subject, ruleIds, message, path?, witness?, fix?}], undecided}`";

function answer<Body = Analysis>(c: Pick<Context, "body">, json: Uint8Array): TypedResponse<Body, 200, "json"> {
  return c.body(json as Uint8Array<ArrayBuffer>, 200, { "Content-Type": "application/json" }) as never;
}

export function analysisRoutes({ analysis }: { analysis: AnalysisService }) {
  return new Hono<ApiEnv>()
    .post(
      "/analyze",
      route({
        role: "viewer",
        summary: "Find what is provably wrong with a set of rules; changes nothing",
        body: setRequestSchema,
        bytes: "application/json",
        limitMb: BODY_LIMIT_MB,
        responses: { 200: ANSWER, 429: "TooManyRuns" },
      }),
      async (c) => answer(c, await analysis.analyzeSet(c.var.bytes, localeOf(c), c.req.raw.signal)),
    )
    .post(
      "/analyze/draft",
      route({
        role: "viewer",
        summary: "The findings that concern one unsaved rule or reservation, with the edits laid over the stored set",
        body: focusedEditsSchema,
        bytes: "application/json",
        limitMb: BODY_LIMIT_MB,
        responses: { 200: ANSWER, 429: "TooManyRuns" },
      }),
      async (c) => answer<Analysis & { revision: number }>(c, await analysis.analyzeDraft(c.var.bytes, localeOf(c))),
    )
    .get(
      "/findings",
      route({
        role: "viewer",
        summary: "The stored set's findings, without witnesses and fixes",
        responses: { 200: ANSWER },
      }),
      async (c) => answer(c, await analysis.savedFindings(localeOf(c))),
    );
}

export type AnalysisRoutes = ReturnType<typeof analysisRoutes>;
