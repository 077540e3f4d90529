import {
  CATEGORIES,
  findConflicts,
  limiterSettingsSchema,
  limitsSchema,
  mapCategories,
  parsePolicy,
  policyTextSchema,
  printLine,
  resolvePolicy,
  textErrors,
  tokenScenarioSchema,
} from "@usher/limiter";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiContext, type ApiEnv, localeOf } from "../http/context.ts";
import { invalidInput } from "../http/input.ts";
import { etagOf, honourIfMatch, requireIfMatch } from "../http/preconditions.ts";
import { route } from "../http/route.ts";
import { transferable } from "../threads/protocol.ts";
import { messages } from "./messages.ts";
import { type LimiterRevision, revisionSchema } from "./revisions.ts";
import type { LimiterService } from "./service.ts";

const HISTORY_PAGE = 20;

const byCategory = (schema: z.ZodType): z.ZodType => z.record(z.enum(CATEGORIES), schema);
const resultSchema = z.object({ outcome: z.enum(["Granted", "Refused"]), grantedAtMs: z.int().optional() });

function checkIfMatch(c: ApiContext, current: LimiterRevision): void {
  requireIfMatch(c);
  honourIfMatch(c, etagOf(current.revision), messages[localeOf(c)].stale, current);
}

export function limiterRoutes({ limiter }: { limiter: LimiterService }) {
  return new Hono<ApiEnv>()
    .post(
      "/limiter/parse",
      route({
        role: "viewer",
        summary: "Read PROXYD_POLICIES from a value, a line or a whole lsb.params",
        body: policyTextSchema,
        limitMb: 4,
        responses: {
          200: z.object({ policy: byCategory(limitsSchema), line: z.string(), maxConcurrentQuery: z.int().optional() }),
        },
      }),
      (c) => {
        const locale = localeOf(c);
        const { stated, maxConcurrentQuery, problems } = parsePolicy(c.req.valid("json").text, locale);
        if (problems.length > 0) throw invalidInput(textErrors(problems, locale), locale);
        return c.json({ policy: resolvePolicy(stated), line: printLine(stated), maxConcurrentQuery }, 200);
      },
    )
    .post(
      "/limiter/simulate",
      route({
        role: "viewer",
        summary: "Run requests for tokens against a policy, in virtual time",
        body: tokenScenarioSchema,
        bytes: "application/json",
        limitMb: 128,
        responses: { 200: z.looseObject({ results: z.array(resultSchema) }), 429: "TooManyRuns" },
      }),
      async (c) => {
        const job = { body: c.var.bytes, locale: localeOf(c) };
        const options = { transfer: transferable(job.body), signal: c.req.raw.signal };
        const answer = await limiter.simulations.run("answerTokenScenario", job, options);
        return c.body(answer, 200, { "Content-Type": "application/json" });
      },
    )
    .get(
      "/limiter/settings",
      route({ role: "viewer", summary: "The stored limiter policy", responses: { 200: revisionSchema } }),
      async (c) => {
        const latest = await limiter.latest();
        return c.json(latest, 200, { ETag: etagOf(latest.revision) });
      },
    )
    .put(
      "/limiter/settings",
      route({
        role: "admin",
        summary: "Store the limiter policy, and switch its enforcement on or off",
        body: limiterSettingsSchema,
        headers: { "If-Match": "The ETag of the settings that were changed" },
        responses: { 200: revisionSchema, 412: "PreconditionFailed", 428: "PreconditionRequired" },
      }),
      async (c) => {
        const settings = c.req.valid("json");
        const errors = findConflicts(settings.policy, settings.maxConcurrentQuery, localeOf(c)).map(
          ({ category, attribute, message }) => ({ path: `policy.${category}.${attribute}`, message }),
        );
        if (errors.length > 0) throw invalidInput(errors, localeOf(c));
        const saved = await limiter.save(settings, c.var.caller.name, (current) => checkIfMatch(c, current));
        return c.json(saved, 200, { ETag: etagOf(saved.revision) });
      },
    )
    .get(
      "/limiter/history",
      route({
        role: "viewer",
        summary: `Earlier limiter settings, newest first, ${HISTORY_PAGE} at a time`,
        query: z.object({
          before: z
            .string()
            .regex(/^\d{1,9}$/)
            .optional(),
        }),
        responses: { 200: z.object({ revisions: z.array(revisionSchema) }) },
      }),
      async (c) => {
        const { before } = c.req.valid("query");
        return c.json(
          { revisions: await limiter.history(HISTORY_PAGE, before === undefined ? undefined : Number(before)) },
          200,
        );
      },
    )
    .get(
      "/limiter/usage",
      route({
        role: "viewer",
        summary: "This instance's tokens in use, waiting requests and refusals",
        responses: { 200: byCategory(z.object({ inUse: z.int(), waiting: z.int(), refused: z.int() })) },
      }),
      (c) => {
        const usage = mapCategories((category) => {
          const { inUse, waiting, refused } = limiter.gates[category];
          return { inUse, waiting, refused };
        });
        return c.json(usage, 200);
      },
    );
}

export type LimiterRoutes = ReturnType<typeof limiterRoutes>;
