import { OpenAPIHono } from "@hono/zod-openapi";

export function simulationRoutes(_services: unknown) {
  return new OpenAPIHono();
}
