import type { Hono, MiddlewareHandler } from "hono";
import type { z } from "zod";
import type { Role } from "./caller.ts";
import { type ApiContext, type ApiEnv, localeOf } from "./context.ts";
import { bodyOf, parseJson, validated } from "./input.ts";

export const API_ROOT = "/api/v1";

export interface RouteSpec {
  /** The least role that may call it. Of people, only admins may call a `scheduler` route. */
  role: Role | "anyone";
  summary: string;
  /** Opened by `USHER_PUBLIC_READ`, always or for the requests that the function accepts. */
  publicRead?: true | ((c: ApiContext) => boolean);
  /** Validated into `c.req.valid("query")`. */
  query?: z.ZodObject;
  /** Read as JSON whatever the Content-Type, and validated into `c.req.valid("json")`. */
  body?: z.ZodType;
  /** No body at all counts as `{}`. */
  optionalBody?: true;
  /** The media type of a body left unparsed in `c.var.bytes`. Beside it, `body` only documents and types the route. */
  bytes?: "text/plain" | "application/json" | "application/yaml";
  /** The largest body, in megabytes; 1 by default. */
  limitMb?: number;
  /** Request headers, by name, each with its description. */
  headers?: Record<string, string>;
  /** For each status a JSON schema or a description. Those for access and bad input are added. */
  responses?: Record<number, z.ZodType | string>;
}

type Part<Target extends string, Schema, Side extends "input" | "output"> = Schema extends z.ZodType
  ? { [Key in Target]: Side extends "input" ? z.input<Schema> : z.output<Schema> }
  : unknown;

type RouteInput<Spec extends RouteSpec> = {
  in: object & Part<"json", Spec["body"], "input"> & Part<"query", Spec["query"], "input">;
  out: object &
    Part<"json", Spec extends { bytes: string } ? undefined : Spec["body"], "output"> &
    Part<"query", Spec["query"], "output">;
};

type RouteEnv<Spec> = Spec extends { bytes: string } ? ApiEnv & { Variables: { bytes: Buffer } } : ApiEnv;

const specs = new WeakMap<object, RouteSpec>();

/**
 * Declares a route: `.post("/things", route({ role, summary, body }), handler)`.
 * The access gate and the OpenAPI document both read the declaration; a route without one cannot be reached.
 */
export function route<const Spec extends RouteSpec>(
  spec: Spec,
): MiddlewareHandler<RouteEnv<Spec>, string, RouteInput<Spec>> {
  const { query, body, optionalBody, bytes, limitMb } = spec;
  const readInput: MiddlewareHandler = async (c, next) => {
    const locale = localeOf(c);
    if (query) c.req.addValidatedData("query", validated(query, c.req.query(), locale));
    if (bytes) {
      c.set("bytes", await bodyOf(c, limitMb));
    } else if (body) {
      const received = await bodyOf(c, limitMb);
      const input = optionalBody && received.length === 0 ? {} : parseJson(received, locale);
      c.req.addValidatedData("json", validated(body, input, locale) as object);
    }
    await next();
  };
  specs.set(readInput, spec);
  return readInput;
}

/** The declaration of the route that will answer this request. */
export function specOf(c: ApiContext): RouteSpec | undefined {
  for (const { handler, method } of c.req.matchedRoutes) {
    if (method !== "ALL") return specs.get(handler);
  }
  return undefined;
}

export interface DeclaredRoute {
  method: string;
  path: string;
  spec: RouteSpec;
}

export function declaredRoutes(app: Pick<Hono, "routes">): DeclaredRoute[] {
  return app.routes.flatMap(({ method, path, handler }) => {
    const spec = specs.get(handler);
    return spec ? [{ method, path, spec }] : [];
  });
}
