import { OpenAPIHono } from "@hono/zod-openapi";

export function analysisRoutes(_services: unknown) {
  return new OpenAPIHono();
}
