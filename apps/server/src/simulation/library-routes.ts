import type { Locale } from "@usher/engine";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { Problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { generateSchema, recordSchema, savedScenarioSchema, type WorkloadInfo } from "./documents.ts";
import { messages } from "./messages.ts";
import { SAMPLE_WEEK_ID } from "./sample-week.ts";
import type { SimulationServices } from "./service.ts";
import { packWorkload } from "./workload-codec.ts";

const recentQuery = z.object({
  days: z.coerce.number<string>().int().min(1).max(400).optional().describe("28 if left out"),
});

/** The workloads that Usher names itself are named in the reader's language. */
function translateName(info: WorkloadInfo, locale: Locale): WorkloadInfo {
  const { source } = info;
  return source === "sample" || source === "recent" ? { ...info, name: messages[locale].ownNames[source] } : info;
}

/** Stored workloads and saved scenarios. */
export function libraryRoutes({ simulation, history, policy, config }: SimulationServices) {
  const { workloads, recentTraffic, scenarios, workers } = simulation;
  const created = { 201: "The workload, without its requests", 409: "TooManyWorkloads" };
  return new Hono<ApiEnv>()
    .get("/workloads", route({ role: "viewer", summary: "The stored workloads, the newest first" }), async (c) => {
      await simulation.samplesSettled();
      const listed = (await workloads.list()).map((info) => translateName(info, localeOf(c)));
      // A sample week that a scenario has kept beyond the other samples is a workload like any other.
      for (const info of listed) if (info.source === "sample" && !policy.hasSamples()) info.source = "generated";
      return c.json({ workloads: listed }, 200);
    })
    .get("/workloads/:id", route({ role: "viewer", summary: "A workload, without its requests" }), async (c) =>
      c.json(translateName(await workloads.get(c.req.param("id"), localeOf(c)), localeOf(c)), 200),
    )
    .post(
      "/workloads/recent",
      route({
        role: "viewer",
        summary: "The last days of live traffic, as a workload that is kept for a while and not listed",
        query: recentQuery,
        responses: { 200: "`{workload}`, which is null if there has been no traffic" },
      }),
      async (c) => {
        const workload = await recentTraffic.workload(c.req.valid("query").days);
        return c.json({ workload: workload ? translateName(workload, localeOf(c)) : null }, 200);
      },
    )
    .post(
      "/workloads/generated",
      route({ role: "editor", summary: "Generate and store a workload", body: generateSchema, responses: created }),
      async (c) => {
        const { name, recipe } = c.req.valid("json");
        const locale = localeOf(c);
        const packed = await workers.replays.run(
          "generateWorkload",
          { recipe, timeZone: config.timeZone, locale },
          { signal: c.req.raw.signal },
        );
        const origin = { name, source: "generated", createdBy: c.var.caller.name, recipe } as const;
        return c.json(await workloads.add(origin, packed, locale), 201);
      },
    )
    .post(
      "/workloads/recorded",
      route({
        role: "editor",
        summary: "Store a period of live traffic as a workload",
        body: recordSchema,
        responses: created,
      }),
      async (c) => {
        const { name, from, to } = c.req.valid("json");
        const locale = localeOf(c);
        const traffic = await history.traffic({ from: Date.parse(from), to: Date.parse(to) });
        if (traffic.requests.length === 0) throw new Problem(422, "NoTraffic", messages[locale].noTraffic);
        const packed = await packWorkload(traffic);
        return c.json(
          await workloads.add({ name, source: "recorded", createdBy: c.var.caller.name }, packed, locale),
          201,
        );
      },
    )
    .delete(
      "/workloads/:id",
      route({
        role: "editor",
        summary: "Delete a workload with its scenarios and runs",
        responses: { 204: "Gone", 409: "SampleWorkload" },
      }),
      async (c) => {
        const id = c.req.param("id");
        if (id === SAMPLE_WEEK_ID && policy.hasSamples()) {
          throw new Problem(409, "SampleWorkload", messages[localeOf(c)].sampleStays);
        }
        await workloads.remove(id);
        return c.body(null, 204);
      },
    )
    .get("/scenarios", route({ role: "viewer", summary: "The saved scenarios, the newest first" }), async (c) =>
      c.json({ scenarios: await scenarios.list() }, 200),
    )
    .post(
      "/scenarios",
      route({
        role: "editor",
        summary: "Save a run's settings under a name",
        body: savedScenarioSchema,
        limitMb: 16,
        responses: { 201: "The scenario", 404: "No such workload", 409: "TooManyScenarios" },
      }),
      async (c) =>
        c.json(await scenarios.add({ ...c.req.valid("json"), createdBy: c.var.caller.name }, localeOf(c)), 201),
    )
    .get("/scenarios/:id", route({ role: "viewer", summary: "A saved scenario" }), async (c) =>
      c.json(await scenarios.get(c.req.param("id"), localeOf(c)), 200),
    )
    .post(
      "/scenarios/:id/restore",
      route({
        role: "editor",
        summary: "Bring back a scenario that was deleted within the last day",
        responses: { 200: "The scenario", 404: "No such scenario", 409: "TooManyScenarios" },
      }),
      async (c) => c.json(await scenarios.restore(c.req.param("id"), localeOf(c)), 200),
    )
    .delete(
      "/scenarios/:id",
      route({ role: "editor", summary: "Delete a scenario", responses: { 204: "Gone" } }),
      async (c) => {
        await scenarios.remove(c.req.param("id"));
        return c.body(null, 204);
      },
    );
}
