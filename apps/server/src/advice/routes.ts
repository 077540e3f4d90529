import { renewalCsv } from "@usher/advice";
import { scenarioSchema } from "@usher/simulator";
import { Hono, type MiddlewareHandler } from "hono";
import { z } from "zod";
import type { Core } from "../core.ts";
import { type ApiContext, type ApiEnv, localeOf } from "../http/context.ts";
import { bodyOf } from "../http/input.ts";
import { route } from "../http/route.ts";
import type { PolicyService } from "../policy/service.ts";
import type { SimulationService } from "../simulation/service.ts";
import { requireWorkload } from "../simulation/workloads.ts";
import { FOLLOW_HEADERS, followTask } from "../threads/follow-task.ts";
import { transferable } from "../threads/protocol.ts";
import type { Following, TaskOptions } from "../threads/service.ts";
import { QUESTIONS, type Topic } from "./questions.ts";
import type { AdviceJob } from "./read-question.ts";
import type { tasks } from "./tasks.ts";

interface Needs extends Core {
  policy: Pick<PolicyService, "current" | "refresh">;
  simulation: Pick<SimulationService, "supplies">;
}

const LIMIT_MB = 400;

const query = z.object({
  workload: z.string().optional().describe("The id of a stored workload, in place of `scenario`"),
});

const poolsQuery = query.extend({ format: z.enum(["json", "csv"]).optional().describe("csv: for a spreadsheet") });

function declare(topic: Topic, summary: string, answer: string): MiddlewareHandler {
  return route({
    role: "viewer",
    summary: `${summary}; changes nothing`,
    query: topic === "pools" ? poolsQuery : query,
    body: QUESTIONS[topic].extend({ scenario: scenarioSchema.optional() }),
    bytes: "application/json",
    limitMb: LIMIT_MB,
    ...(topic !== "scenario" && { headers: FOLLOW_HEADERS }),
    responses: { 200: answer, 404: "No such workload", 429: "TooManyRuns" },
  });
}

function optionsFor({ body, workload }: AdviceJob, following: Following): TaskOptions {
  return { ...following, transfer: transferable(body), cacheKey: workload?.id };
}

export function adviceRoutes({ threads, simulation, policy, store, config, log, now }: Needs): Hono<ApiEnv> {
  const advice = threads.workers<typeof tasks>("advice", "long", simulation.supplies);

  async function prepareJob(c: ApiContext): Promise<AdviceJob> {
    const locale = localeOf(c);
    const id = c.req.query("workload");
    const workload = id === undefined ? undefined : await requireWorkload(store.db, id, locale);
    await policy.refresh();
    const { timeZone, overtakeMs } = config;
    const body = await bodyOf(c, LIMIT_MB);
    return { body, workload, locale, revision: policy.current().revision, timeZone, overtakeMs, now: now() };
  }

  async function search(c: ApiContext, topic: Exclude<Topic, "scenario">): Promise<Response> {
    const job = await prepareJob(c);
    return followTask(c, log, (following) => advice.run(topic, job, optionsFor(job, following)));
  }

  async function exportRenewal(c: ApiContext): Promise<Response> {
    const job = await prepareJob(c);
    const renewal = await advice.run("pools", job, optionsFor(job, { signal: c.req.raw.signal }));
    return c.body(renewalCsv(renewal, job.locale), 200, {
      "Content-Type": "text/csv; charset=utf-8",
      "Content-Disposition": 'attachment; filename="usher-renewal.csv"',
    });
  }

  return new Hono<ApiEnv>()
    .post(
      "/advice/seats",
      declare("seats", "The fewest seats on a server that meet a target for waiting", "`{seats, curve, trust}`"),
      (c) => search(c, "seats"),
    )
    .post(
      "/advice/pools",
      declare(
        "pools",
        "The renewal table: every pool's use, seats advised and saving",
        "`{pools, unasked, unknownPools, total, trust}`",
      ),
      (c) => (c.req.query("format") === "csv" ? exportRenewal(c) : search(c, "pools")),
    )
    .post(
      "/advice/rules",
      declare("rules", "Rules that would lower the cost or the waits", "`{suggestions, before, trust, revision}`"),
      (c) => search(c, "rules"),
    )
    .post(
      "/advice/scenario",
      declare("scenario", "The whole scenario that advice would replay", "A body for `POST /simulate`"),
      async (c) => {
        const job = await prepareJob(c);
        const json = await advice.run("scenario", job, optionsFor(job, { signal: c.req.raw.signal }));
        return c.body(json as Uint8Array<ArrayBuffer>, 200, { "Content-Type": "application/json" });
      },
    );
}
