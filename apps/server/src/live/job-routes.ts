import { type Pool, type PoolName, poolsNamed } from "@usher/engine";
import { Hono } from "hono";
import type { ApiEnv } from "../http/context.ts";
import { route } from "../http/route.ts";
import { isSample, SAMPLE_VENDOR } from "../policy/samples.ts";
import { granted } from "./operations/granted.ts";
import { reconcile, releaseJob } from "./operations/release.ts";
import { attemptQuery, grantedListSchema, reconcileSchema, resolveSchema } from "./schemas.ts";
import type { LiveServices } from "./service.ts";
import { isJobGrant } from "./state/caller.ts";

const withoutSamples = new WeakMap<readonly Pool[], Pool[]>();

/** A sample pool answers only to a name with its vendor, so that a real job's `matlab` never lands on one. */
function resolve(pools: readonly Pool[], name: string): PoolName[] {
  const real = withoutSamples.get(pools) ?? pools.filter((pool) => !isSample("pool", pool));
  withoutSamples.set(pools, real);
  return poolsNamed(name.toLowerCase().startsWith(SAMPLE_VENDOR) ? pools : real, name);
}

/** For scheduler hooks, which know licence names and job ids but keep no admission ids. */
export function jobRoutes({ live, policy }: LiveServices) {
  return new Hono<ApiEnv>()
    .post(
      "/admissions/resolve",
      route({ role: "scheduler", summary: "The pools that a scheduler's licence names mean", body: resolveSchema }),
      (c) => {
        const { pools } = policy.current();
        const { state } = live.view();
        const withTotal = (name: PoolName): PoolName & { total: number } => ({
          ...name,
          total: state.pool(name).ledger.servers.reduce((sum, { total }) => sum + total, 0),
        });
        return c.json({
          licences: c.req.valid("json").names.map((name) => ({ name, pools: resolve(pools, name).map(withTotal) })),
        });
      },
    )
    .get(
      "/admissions/jobs/:scheduler/:id",
      route({ role: "scheduler", summary: "The seats that a job holds", responses: { 200: grantedListSchema } }),
      async (c) => {
        const { scheduler, id } = c.req.param();
        const admissions = await live.read(({ state }) =>
          (state.names.inScheduler(scheduler).get(id)?.grants ?? [])
            .filter(isJobGrant)
            .map((held) => granted(state, held)),
        );
        return c.json({ admissions });
      },
    )
    .delete(
      "/admissions/jobs/:scheduler/:id",
      route({
        role: "scheduler",
        summary: "Release a job's seats, unless an attempt later than `attempt` holds them",
        query: attemptQuery,
        responses: { 204: "Released, now or before" },
      }),
      async (c) => {
        const job = { ...c.req.param(), attempt: c.req.valid("query").attempt ?? Infinity };
        await live.submit((group) => releaseJob(group, job));
        return c.body(null, 204);
      },
    )
    .post(
      "/admissions/jobs/:scheduler/reconcile",
      route({
        role: "scheduler",
        summary: "Release the scheduler's jobs that are not listed",
        body: reconcileSchema,
        limitMb: 16,
      }),
      async (c) => {
        const scheduler = c.req.param("scheduler");
        const running = new Set(c.req.valid("json").running);
        return c.json({ released: await live.submit((group) => reconcile(group, scheduler, running)) });
      },
    );
}
