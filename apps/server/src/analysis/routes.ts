import type { Analysis } from "@usher/analysis";
import { draftSchema } from "@usher/simulator";
import { type Context, Hono, type TypedResponse } from "hono";
import { type ApiContext, type ApiEnv, localeOf } from "../http/context.ts";
import { route } from "../http/route.ts";
import type { AnalysisService } from "./service.ts";
import { analysisRequestSchema } from "./tasks.ts";

const ANSWER = "`{findings: [{code, severity, subject, ruleIds, message, path?, witness?, fix?}], undecided}`";

function answer(c: Pick<Context, "body">, json: string): TypedResponse<Analysis, 200, "json"> {
  return c.body(json, 200, { "Content-Type": "application/json" }) as never;
}

export function analysisRoutes({ analysis }: { analysis: AnalysisService }) {
  return new Hono<ApiEnv>()
    .post(
      "/analyze",
      route({
        role: "viewer",
        summary: "Find what is provably wrong with a set of rules; changes nothing",
        body: analysisRequestSchema,
        bytes: "application/json",
        limitMb: 64,
        responses: { 200: ANSWER, 429: "TooManyRuns" },
      }),
      async (c) =>
        answer(c, await analysis.analyzeBody(c.var.bytes, localeOf(c as unknown as ApiContext), c.req.raw.signal)),
    )
    .post(
      "/analyze/draft",
      route({
        role: "viewer",
        summary: "The findings that concern one unsaved rule or reservation, among the stored ones",
        body: draftSchema,
        limitMb: 16,
        responses: { 200: ANSWER, 429: "TooManyRuns" },
      }),
      async (c) => answer(c, JSON.stringify(await analysis.analyzeDraft(c.req.valid("json"), localeOf(c)))),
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
