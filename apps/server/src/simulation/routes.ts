import { type SimulationAnswer, scenarioSchema } from "@usher/simulator";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { route } from "../http/route.ts";
import { transferable } from "../threads/protocol.ts";
import { poolNow } from "./held-now.ts";
import { jsonResponse } from "./json-response.ts";
import { libraryRoutes } from "./library-routes.ts";
import { runRoutes } from "./run-routes.ts";
import type { SimulationServices } from "./service.ts";

/** A scenario is tried as a dry run if it is this small, and joins the replays if it then takes this long. */
const DRY_RUN = { bytes: 1 << 20, budgetMs: 500 };

export function simulationRoutes(services: SimulationServices) {
  const { simulation, policy, live, config, now } = services;
  return new Hono<ApiEnv>()
    .post(
      "/simulate",
      route({
        role: "viewer",
        summary: "Run a scenario in virtual time; changes nothing",
        body: scenarioSchema,
        bytes: "application/json",
        limitMb: 400,
        responses: { 200: "`{results, summary}`, with one result for each request", 429: "TooManyRuns" },
      }),
      async (c) => {
        const body = c.var.bytes;
        const { dryRuns, replays } = simulation.workers;
        const { revision } = policy.current();
        const job = {
          body,
          locale: localeOf(c),
          revision,
          timeZone: config.timeZone,
          now: now(),
          overtakeMs: config.overtakeMs,
        };
        const { signal } = c.req.raw;
        const quick =
          body.length <= DRY_RUN.bytes &&
          dryRuns.run("answerScenario", { ...job, budgetMs: DRY_RUN.budgetMs }, { signal });
        const answer =
          (await quick) || (await replays.run("answerScenario", job, { transfer: transferable(body), signal }));
        return jsonResponse<SimulationAnswer>(c, answer as Uint8Array);
      },
    )
    .get(
      "/simulate/pool",
      route({
        role: "viewer",
        summary: "A pool with the counts and health that it has now, from which to start a dry run",
        query: z.object({ vendor: z.string(), feature: z.string() }),
        responses: { 200: "`{pool}`, which is null if the inventory lacks it" },
      }),
      (c) => c.json({ pool: poolNow(live, c.req.valid("query")) ?? null }, 200),
    )
    .route("/", libraryRoutes(services))
    .route("/", runRoutes(services));
}

export type SimulationRoutes = ReturnType<typeof simulationRoutes>;
