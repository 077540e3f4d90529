import { OpenAPIHono } from "@hono/zod-openapi";

export function policyRoutes(_services: unknown) {
  return new OpenAPIHono();
}
