import { Hono } from "hono";
import pLimit from "p-limit";
import type { HistoryService } from "../history/service.ts";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { largeJson } from "../http/large-json.ts";
import { Problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { admissionRoutes } from "./admission-routes.ts";
import { jobRoutes } from "./job-routes.ts";
import { messages } from "./messages.ts";
import { release } from "./operations/release.ts";
import { findHolders } from "./reports/holders.ts";
import { listQueue } from "./reports/queue.ts";
import { allStats, findPools } from "./reports/stats.ts";
import { schedulerRoutes } from "./schedulers/routes.ts";
import { decisionsQuery, historyQuery, holdersQuery, poolsQuery, queueQuery } from "./schemas.ts";
import type { LiveService, LiveServices } from "./service.ts";

export function liveRoutes(services: LiveServices & { history: HistoryService }) {
  const { live, history } = services;
  // Each report that runs takes a slice of every turn of the event loop, so many at once would hold admissions up.
  const oneAtATime = pLimit(1);
  const report: LiveService["read"] = (look) => oneAtATime(() => live.read(look));
  // A forecast can take a second, for which the other reports should not wait.
  const oneQueueAtATime = pLimit(1);
  return new Hono<ApiEnv>()
    .route("/", admissionRoutes(services))
    .route("/", jobRoutes(services))
    .route("/", schedulerRoutes(services))
    .get(
      "/stats",
      route({ role: "viewer", publicRead: true, summary: "Each server's seats and health now, and decision counts" }),
      async (c) => largeJson(c, await report((view) => allStats(view, live.waitingCount(), localeOf(c)))),
    )
    .get(
      "/live/pools",
      route({ role: "viewer", summary: "Pools by name or server, those that need attention first", query: poolsQuery }),
      async (c) =>
        c.json(await report((view) => findPools(view, live.waitingCount(), c.req.valid("query"), localeOf(c)))),
    )
    .get(
      "/live/history",
      route({
        role: "viewer",
        summary: "Seats in use and jobs waiting over the last day or month",
        query: historyQuery,
      }),
      async (c) => {
        const { span, pool } = c.req.valid("query");
        return c.json(await report((view) => live.load.history(view, live.waitingCount(), span, pool)));
      },
    )
    .get(
      "/queue",
      route({ role: "viewer", summary: "The jobs that wait, in order, and why", query: queueQuery }),
      async (c) => {
        const page = await oneQueueAtATime(async () => {
          const plannedQueue = await live.schedulers.plannedQueue();
          return live.read((view) => listQueue(view, plannedQueue, c.req.valid("query"), localeOf(c)));
        });
        return c.json(page);
      },
    )
    .get("/live/holders", route({ role: "viewer", summary: "Who holds seats", query: holdersQuery }), async (c) =>
      c.json(await report(({ state }) => findHolders(state, c.req.valid("query")))),
    )
    .delete(
      "/live/holders/:id",
      route({
        role: "editor",
        summary: "Release an admission's seats by hand, or take a job out of the queue",
        responses: { 204: "Released, now or before" },
      }),
      async (c) => {
        const id = c.req.param("id");
        await live.submit((group) => release(group, id, c.var.caller.name));
        return c.body(null, 204);
      },
    )
    .delete(
      "/live/polls/:server",
      route({
        role: "editor",
        summary: "Go back to the inventory's figures for a server until its next poll",
        responses: { 204: "Forgotten" },
      }),
      async (c) => {
        await live.forgetPolls([c.req.param("server")]);
        return c.body(null, 204);
      },
    )
    .get(
      "/live/decisions",
      route({ role: "viewer", summary: "Recent decisions, latest first", query: decisionsQuery }),
      async (c) => c.json(await history.findDecisions(c.req.valid("query"))),
    )
    .get(
      "/live/decisions/:id",
      route({
        role: "viewer",
        summary: "A decision, explained by the rules of its moment",
        responses: { 200: "OK", 404: "No longer kept" },
      }),
      async (c) => {
        const decision = await history.explainDecision(c.req.param("id"));
        if (decision === undefined) throw new Problem(404, "NotFound", messages[localeOf(c)].noDecision);
        return c.json(decision);
      },
    );
}

export type LiveRoutes = ReturnType<typeof liveRoutes>;
