import { OpenAPIHono } from "@hono/zod-openapi";

export function pollingRoutes(_services: unknown) {
  return new OpenAPIHono();
}
