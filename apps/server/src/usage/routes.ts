import { chooseDays, daySchema, GROUPINGS } from "@usher/advice";
import type { Locale } from "@usher/engine";
import { SIDES } from "@usher/simulator";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { invalidInput } from "../http/input.ts";
import { largeJson } from "../http/large-json.ts";
import { route } from "../http/route.ts";
import { messages } from "./messages.ts";
import { readRuleStats, ruleStatsSchema } from "./rule-stats.ts";
import { USAGE_DAYS, type UsageServices } from "./service.ts";
import type { UsageJob } from "./tasks.ts";

const DEFAULT_DAYS = 30;

const usageQuery = z.object({
  from: daySchema.describe(
    "The first day, in the server's time zone. By default a replay is whole, and live traffic has 30 days",
  ),
  to: daySchema.describe("The last day"),
  run: z.string().optional().describe("Report on this finished replay in place of live traffic"),
  side: z.enum(SIDES).default("saved"),
  project: z.string().optional(),
  user: z.string().optional(),
  group: z.string().optional(),
  pool: z.string().optional().describe("As vendor:feature"),
  server: z.string().optional().describe("As host:port"),
});

const responses = { 200: "OK", 404: "No such run", 409: "RunUnfinished" };

export function usageRoutes({ usage, simulation, history, policy, store }: UsageServices) {
  async function prepareJob(query: z.output<typeof usageQuery>, locale: Locale): Promise<UsageJob> {
    const { from, to, run, side, ...filter } = query;
    const days = chooseDays(from, to);
    const lastDay = days.to ?? (run === undefined ? usage.today() : Infinity);
    const askedDay = days.from ?? lastDay - DEFAULT_DAYS + 1;
    if (askedDay > lastDay) throw invalidInput([{ path: "to", message: messages[locale].backwards }], locale);
    if (run !== undefined) {
      await simulation.runs.requireDone(run, locale);
      return { source: { run, side, days }, filter, locale };
    }

    const firstDay = Math.min(lastDay, Math.max(askedDay, usage.today() - USAGE_DAYS));
    await policy.refresh();
    return { source: await usage.prepare({ from: firstDay, to: lastDay }), filter, locale };
  }

  return new Hono<ApiEnv>()
    .get(
      "/stats/rules",
      route({
        role: "viewer",
        summary: "How often each rule and reservation acted on live requests in the last seven days",
        query: z.object({ fired: z.enum(["true", "false"]).optional().describe("Leave out those that never did") }),
        responses: { 200: ruleStatsSchema },
      }),
      async (c) => {
        await Promise.all([history.catchUp(), policy.refresh()]);
        const onlyFired = c.req.valid("query").fired === "true";
        return largeJson(c, await readRuleStats(store.db, policy.current(), usage.today(), onlyFired));
      },
    )
    .get(
      "/usage",
      route({
        role: "viewer",
        summary:
          "Seat-hours, cost, jobs and waits of jobs and outside checkouts, by project, user, group, pool, server and day",
        query: usageQuery.extend({
          limit: z.coerce.number<string>().int().min(1).max(10_000).default(1000).describe("Rows of each grouping"),
        }),
        responses,
      }),
      async (c) => {
        const { limit, ...query } = c.req.valid("query");
        const job = { ...(await prepareJob(query, localeOf(c))), limit };
        return c.json(await usage.workers.run("reportUsage", job, { signal: c.req.raw.signal }), 200);
      },
    )
    .get(
      "/usage/export",
      route({
        role: "viewer",
        summary: "Every row of one grouping of the usage, as CSV",
        query: usageQuery.extend({ by: z.enum(GROUPINGS).default("project") }),
        responses,
      }),
      async (c) => {
        const { by, ...query } = c.req.valid("query");
        const job = { ...(await prepareJob(query, localeOf(c))), by };
        return c.body(await usage.workers.run("exportUsage", job, { signal: c.req.raw.signal }), 200, {
          "Content-Type": "text/csv; charset=utf-8",
          "Content-Disposition": `attachment; filename="usher-usage-by-${by}.csv"`,
        });
      },
    );
}

export type UsageRoutes = ReturnType<typeof usageRoutes>;
