import { OpenAPIHono } from "@hono/zod-openapi";

export function liveRoutes(_services: unknown) {
  return new OpenAPIHono();
}
