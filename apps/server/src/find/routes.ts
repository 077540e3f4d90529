import { nameSchema } from "@usher/engine";
import { Hono } from "hono";
import pLimit from "p-limit";
import { z } from "zod";
import type { Core } from "../core.ts";
import type { ApiEnv } from "../http/context.ts";
import { runPaced } from "../http/pace.ts";
import { route } from "../http/route.ts";
import { listQuery } from "../live/schemas.ts";
import type { LiveService } from "../live/service.ts";
import type { PolicyService } from "../policy/service.ts";
import { rulesOfPool } from "./pool-rules.ts";
import { type Found, findAnything } from "./search.ts";
import { rulesNaming } from "./user-rules.ts";

const { limit } = listQuery.shape;

export function findRoutes({ policy, live, config, now }: Core & { policy: PolicyService; live: LiveService }) {
  const { recordNames } = config;
  // Each search that runs takes a slice of every turn of the event loop.
  const oneAtATime = pLimit(1);

  async function find(search: string): Promise<Found> {
    const { agentReports } = live.schedulers;
    await agentReports.refresh();
    return live.readSeats(({ state }) =>
      runPaced(
        findAnything({ saved: policy.current(), state, schedulers: agentReports.active(), recordNames }, search),
      ),
    );
  }

  return new Hono<ApiEnv>()
    .get(
      "/find",
      route({
        role: "viewer",
        summary: "The pools, users, jobs, rules, reservations, lists and servers whose names best match a text",
        query: z.strictObject({ search: nameSchema }),
        responses: { 200: "For each kind, `{items, more}`" },
      }),
      async (c) => c.json(await oneAtATime(() => find(c.req.valid("query").search)), 200),
    )
    .get(
      "/find/user-rules",
      route({
        role: "viewer",
        summary: "The rules and reservations that name a user: outright, by a pattern or through a named list",
        query: z.strictObject({ user: nameSchema, limit }),
        responses: { 200: "`{total, namings}`, and the `recordNames` setting" },
      }),
      async (c) => {
        const query = c.req.valid("query");
        const found = await oneAtATime(() => runPaced(rulesNaming(policy.current(), query.user, query.limit)));
        return c.json({ ...found, recordNames }, 200);
      },
    )
    .get(
      "/find/pool-rules",
      route({
        role: "viewer",
        summary: "The rules and reservations that can reach a pool, and each pool that it draws on, in running order",
        query: z.strictObject({ pool: z.string().describe("vendor:feature"), limit }),
        responses: { 200: "`{pools}`, empty if the inventory lacks the pool" },
      }),
      async (c) => c.json({ pools: await rulesOfPool(policy.current(), c.req.valid("query"), now()) }, 200),
    );
}

export type FindRoutes = ReturnType<typeof findRoutes>;
