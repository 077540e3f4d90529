import type { Locale } from "@usher/engine";
import { rowFilterSchema, SIDES } from "@usher/simulator";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiContext, type ApiEnv, localeOf } from "../http/context.ts";
import { route } from "../http/route.ts";
import { FOLLOW_HEADERS, followTask, wantsLines } from "../threads/follow-task.ts";
import { compareSchema, type Run, runSettingsSchema } from "./documents.ts";
import { jsonResponse } from "./json-response.ts";
import { planRun } from "./plan-run.ts";
import { EXPORT_FORMATS } from "./row-export.ts";
import type { SimulationServices } from "./service.ts";

const whole = z.coerce.number<string>().int().min(0);
const pageQuery = rowFilterSchema.extend({ offset: whole.default(0), limit: whole.max(1000).default(50) });
const exportQuery = rowFilterSchema.extend({ format: z.enum(EXPORT_FORMATS).default("csv") });
const usageQuery = z.object({ vendor: z.string(), feature: z.string() });
const explainQuery = z.object({ index: whole, side: z.enum(SIDES).default("saved") });

const followerQuery = z.object({
  follower: z.string().min(1).max(100).optional().describe("Any name that is yours alone, by which to leave the run"),
});

const MEDIA_TYPES = { csv: "text/csv; charset=utf-8", json: "application/json" };
const responses = { 200: "OK", 404: "No such run", 409: "RunUnfinished" };

/** Replays of stored workloads, and their results a part at a time. */
export function runRoutes(services: SimulationServices) {
  const { runs, recentTraffic, workers } = services.simulation;
  const { results } = workers;
  const { log } = services;

  async function finished(c: ApiContext, id: string): Promise<{ id: string; locale: Locale }> {
    const locale = localeOf(c);
    await runs.requireDone(id, locale);
    return { id, locale };
  }

  return new Hono<ApiEnv>()
    .post(
      "/compare",
      route({
        role: "viewer",
        summary: "Replay a workload with and without these edits, and answer when that is done; changes nothing",
        body: compareSchema,
        headers: FOLLOW_HEADERS,
        limitMb: 16,
        responses: {
          200: "`{run}` with its report; null if no workload is named and there has been no live traffic",
          404: "No such workload",
          429: "TooManyRuns",
        },
      }),
      async (c) => {
        const locale = localeOf(c);
        const { edits, workloadId = (await recentTraffic.workload())?.id } = c.req.valid("json");
        const settings = workloadId && { ...runSettingsSchema.parse({ workloadId }), edits };
        const job = settings && (await planRun(services, settings, locale));
        return followTask(c, log, async (following) =>
          Buffer.from(`{"run":${job ? await runs.follow(job, following) : null}}`),
        );
      },
    )
    .post(
      "/runs",
      route({
        role: "viewer",
        summary: "Start replaying a workload under the saved policy, and with edits if any are given",
        query: followerQuery,
        body: runSettingsSchema,
        headers: FOLLOW_HEADERS,
        limitMb: 16,
        responses: { 202: "`{id}`; the same input gives the same run", 404: "No such workload", 429: "TooManyRuns" },
      }),
      async (c) => {
        const job = await planRun(services, c.req.valid("json"), localeOf(c));
        if (wantsLines(c))
          return followTask(c, log, async (following) => Buffer.from(await runs.follow(job, following)));
        return c.json({ id: await runs.start(job, c.req.valid("query").follower) }, 202);
      },
    )
    .get(
      "/runs/:id",
      route({ role: "viewer", summary: "A run's state and progress, and its report once it is done" }),
      async (c) => jsonResponse<Run>(c, (await runs.get(c.req.param("id"), localeOf(c))).json),
    )
    .post(
      "/runs/:id/cancel",
      route({
        role: "viewer",
        summary: "Stop a run that has not finished; with `follower`, only if nobody else follows it",
        query: followerQuery,
        responses: { 204: "Stopped, or finished already" },
      }),
      async (c) => {
        const { follower } = c.req.valid("query");
        await (follower ? runs.leave(c.req.param("id"), follower) : runs.cancel(c.req.param("id")));
        return c.body(null, 204);
      },
    )
    .get(
      "/runs/:id/rows",
      route({ role: "viewer", summary: "A page of a run's requests with their results", query: pageQuery, responses }),
      async (c) => {
        const { offset, limit, ...filter } = c.req.valid("query");
        return c.json(
          await results.run("readRows", { ...(await finished(c, c.req.param("id"))), filter, offset, limit }),
          200,
        );
      },
    )
    .get(
      "/runs/:id/usage",
      route({
        role: "viewer",
        summary: "Over time: seats in use on each server of a pool, and jobs waiting for it",
        query: usageQuery,
        responses,
      }),
      async (c) =>
        c.json(
          await results.run("readUsage", { ...(await finished(c, c.req.param("id"))), ...c.req.valid("query") }),
          200,
        ),
    )
    .get(
      "/runs/:id/explanation",
      route({
        role: "viewer",
        summary: "One request of a run: the trace of its first answer, and its story",
        query: explainQuery,
        responses,
      }),
      async (c) => {
        const job = { ...(await finished(c, c.req.param("id"))), ...c.req.valid("query") };
        return c.json(await results.run("explainRequest", job, { signal: c.req.raw.signal }), 200);
      },
    )
    .get(
      "/runs/:id/export",
      route({
        role: "viewer",
        summary: "A run's requests as CSV, or with its report as JSON",
        query: exportQuery,
        responses,
      }),
      async (c) => {
        const { format, ...filter } = c.req.valid("query");
        const job = { ...(await finished(c, c.req.param("id"))), format, filter };
        let offset = 0;
        const pieces = new ReadableStream<Uint8Array>({
          async pull(controller) {
            const { text, next } = await results.run("exportRows", { ...job, offset });
            controller.enqueue(Buffer.from(text));
            if (next === undefined) controller.close();
            else offset = next;
          },
        });
        const disposition = `attachment; filename="usher-simulation.${format}"`;
        return c.body(pieces, 200, { "Content-Type": MEDIA_TYPES[format], "Content-Disposition": disposition });
      },
    );
}
