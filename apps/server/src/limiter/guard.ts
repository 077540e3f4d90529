import type { MiddlewareHandler } from "hono";

export function limiterGuard(_services: unknown): MiddlewareHandler {
  return (_c, next) => next();
}
