import { Hono } from "hono";
import { z } from "zod";
import type { Core } from "../core.ts";
import type { ApiEnv } from "../http/context.ts";
import { route } from "../http/route.ts";
import { listQuery } from "../live/schemas.ts";
import type { PolicyService } from "../policy/service.ts";
import { rulesOfPool } from "./pool-rules.ts";

const { limit } = listQuery.shape;

export function findRoutes({ policy, now }: Core & { policy: PolicyService }) {
  return new Hono<ApiEnv>().get(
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
