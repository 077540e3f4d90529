import { boundedList, conditionSchema, type Edit, editsSchema, nameSchema } from "@usher/engine";
import { type Effect, NAMED_FACTS, noEffect, scenarioListErrors } from "@usher/simulator";
import { Hono } from "hono";
import { z } from "zod";
import { type ApiContext, type ApiEnv, localeOf } from "../http/context.ts";
import { invalidInput } from "../http/input.ts";
import { route } from "../http/route.ts";
import { compareSchema, runSettingsSchema, type WorkloadInfo } from "../simulation/documents.ts";
import { planRun } from "../simulation/plan-run.ts";
import type { SimulationServices } from "../simulation/service.ts";
import type { RunJob } from "../simulation/tasks/open-run.ts";
import type { tasks } from "./tasks.ts";

/** Stands for the last four weeks of live traffic where a workload's id belongs. */
const LIVE = "recent";
const MOST_CONDITIONS = 5000;

const effectSchema = compareSchema.extend({
  focus: z
    .strictObject({ kind: z.enum(["rule", "reservation"]), id: nameSchema })
    .optional()
    .describe("Count what this one matches, and not what all the edited ones do"),
});

const countsSchema = compareSchema.extend({
  conditions: boundedList(conditionSchema, { max: MOST_CONDITIONS }),
  edits: editsSchema.default([]).describe("Of the named lists and pools that the conditions are read against"),
});

const valuesQuery = z.object({
  fact: z.enum(NAMED_FACTS),
  search: z.string().max(1000).default("").describe("Part of the value, in any case"),
  limit: z.coerce.number<string>().int().min(1).max(1000).default(50),
});

export interface EffectAnswer extends Effect {
  /** What the answer covers. Null if no workload was named and there has been no live traffic. */
  workload: Pick<WorkloadInfo, "id" | "start" | "spanMs" | "requests"> | null;
}

/** What the editor asks as a rule is typed. */
export function effectRoutes(services: SimulationServices) {
  const { simulation, policy, threads } = services;
  const workers = threads.workers<typeof tasks>("effect", "effect", simulation.supplies);
  const responses = { 404: "No such workload", 429: "TooManyRuns" };

  /** As Compare plans it. Undefined if there has been no live traffic. */
  async function plan(c: ApiContext, id = LIVE, edits?: Edit[]): Promise<RunJob | undefined> {
    const locale = localeOf(c);
    const workloadId = id === LIVE ? (await simulation.recentTraffic.workload())?.id : id;
    if (workloadId !== undefined)
      return planRun(services, { ...runSettingsSchema.parse({ workloadId }), edits }, locale);
    const errors = scenarioListErrors({ edits }, policy.current(), locale);
    if (errors.length > 0) throw invalidInput(errors, locale);
    return undefined;
  }

  return new Hono<ApiEnv>()
    .post(
      "/effect",
      route({
        role: "viewer",
        summary: "What these edits would have done to a workload: exact, and quick enough to follow typing",
        body: effectSchema,
        limitMb: 16,
        responses: { 200: "`{matched, later, sooner, refused, before, after, pools, workload, …}`", ...responses },
      }),
      async (c) => {
        const { edits, workloadId, focus } = c.req.valid("json");
        const job = await plan(c, workloadId, edits);
        if (job === undefined) return c.json<EffectAnswer, 200>({ ...noEffect(), workload: null }, 200);
        const counted = focus ? [focus] : edits.map(({ kind, id }) => ({ kind, id }));
        const effect = await workers.run("findEffect", { ...job, counted }, { signal: c.req.raw.signal });
        const { start, spanMs, requests } = job.profile;
        const workload = { id: job.plan.settings.workloadId, start, spanMs, requests };
        return c.json<EffectAnswer, 200>({ ...effect, workload }, 200);
      },
    )
    .post(
      "/effect/counts",
      route({
        role: "viewer",
        summary: "How many of a workload's jobs each condition matches, and the names in it that no request had",
        body: countsSchema,
        limitMb: 16,
        responses: { 200: "`{counts: [{jobs, desktops, unseen}]}`, in the order of the conditions", ...responses },
      }),
      async (c) => {
        const { conditions, edits, workloadId } = c.req.valid("json");
        const job = await plan(c, workloadId, edits);
        const counts = job
          ? await workers.run("countConditions", { ...job, conditions }, { signal: c.req.raw.signal })
          : conditions.map(() => ({ jobs: 0, desktops: 0, unseen: [] }));
        return c.json({ counts }, 200);
      },
    )
    .get(
      "/workloads/:id/values",
      route({
        role: "viewer",
        summary: `The values that a fact has in a workload, the commonest first; the id \`${LIVE}\` is live traffic`,
        query: valuesQuery,
        responses: { 200: "`{values: [{value, requests}]}`", ...responses },
      }),
      async (c) => {
        const job = await plan(c, c.req.param("id"));
        const values =
          job && (await workers.run("listValues", { ...job, ...c.req.valid("query") }, { signal: c.req.raw.signal }));
        return c.json({ values: values ?? [] }, 200);
      },
    );
}

export type EffectRoutes = ReturnType<typeof effectRoutes>;
