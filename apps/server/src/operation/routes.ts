import { Hono } from "hono";
import type { Core } from "../core.ts";
import type { ApiEnv } from "../http/context.ts";

export function operationRoutes(_services: Core) {
  return new Hono<ApiEnv>().get("/healthz", (c) => c.json({ status: "ok" }));
}
