import { OpenAPIHono } from "@hono/zod-openapi";

export function importsRoutes(_services: unknown) {
  return new OpenAPIHono();
}
