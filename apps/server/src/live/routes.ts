import { Hono } from "hono";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { Problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { admissionRoutes } from "./admission-routes.ts";
import { jobRoutes } from "./job-routes.ts";
import { messages } from "./messages.ts";
import { release } from "./operations/release.ts";
import { explainDecision, findDecisions } from "./reports/decisions.ts";
import { holdersOf } from "./reports/holders.ts";
import { statsOf } from "./reports/stats.ts";
import { decisionsQuery, holdersQuery } from "./schemas.ts";
import type { LiveServices } from "./service.ts";

export function liveRoutes(services: LiveServices) {
  const { live, policy, store, now } = services;
  return new Hono<ApiEnv>()
    .route("/", admissionRoutes(services))
    .route("/", jobRoutes(services))
    .get(
      "/stats",
      route({ role: "viewer", publicRead: true, summary: "Each server's seats and health now, and decision counts" }),
      async (c) => c.json(statsOf(await live.latest(), policy.current(), now(), localeOf(c))),
    )
    .get("/live/holders", route({ role: "viewer", summary: "Who holds seats", query: holdersQuery }), async (c) =>
      c.json(holdersOf(await live.latest(), c.req.valid("query"))),
    )
    .delete(
      "/live/holders/:id",
      route({
        role: "editor",
        summary: "Release an admission's seats by hand",
        responses: { 204: "Released, now or before" },
      }),
      async (c) => {
        const id = c.req.param("id");
        await live.submit((turn) => release(turn, id, c.var.caller.name));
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
      async (c) => c.json(await findDecisions(store.db, c.req.valid("query"))),
    )
    .get(
      "/live/decisions/:id",
      route({
        role: "viewer",
        summary: "A decision, explained by the rules of its moment",
        responses: { 200: "OK", 404: "No longer kept" },
      }),
      async (c) => {
        const decision = await explainDecision(store.db, c.req.param("id"), (revision) => policy.at(revision));
        if (decision === undefined) throw new Problem(404, "NotFound", messages[localeOf(c)].noDecision);
        return c.json(decision);
      },
    );
}

export type LiveRoutes = ReturnType<typeof liveRoutes>;
