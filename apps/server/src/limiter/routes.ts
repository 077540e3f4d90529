import { OpenAPIHono } from "@hono/zod-openapi";

export function limiterRoutes(_services: unknown) {
  return new OpenAPIHono();
}
