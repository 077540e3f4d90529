import { STATUS_CODES } from "node:http";
import { Hono } from "hono";
import { z } from "zod";
import { VERSION } from "../version.ts";
import type { ApiEnv } from "./context.ts";
import { API_ROOT, type DeclaredRoute, declaredRoutes, type RouteSpec, route } from "./route.ts";

type Json = Record<string, unknown>;
type Answers = NonNullable<RouteSpec["responses"]>;
type Side = "input" | "output";

const PATH_PARAMETER = /:(\w+)(\{[^}]*\})?/g;

const problemSchema = z.looseObject({
  title: z.string(),
  status: z.int(),
  code: z.string().describe("Stable; test this rather than the wording"),
  detail: z.string().describe("In the language of Accept-Language"),
  errors: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
});

/** Each schema is written once under `components`, where its own recursive references can point. */
class Components {
  readonly schemas: Record<string, Json> = {};
  private readonly names = { input: new Map<z.ZodType, string>(), output: new Map<z.ZodType, string>() };

  refer(schema: z.ZodType, io: Side, suggestedName: string): Json {
    const name = this.names[io].get(schema) ?? suggestedName;
    const $ref = `#/components/schemas/${name}`;
    if (!this.names[io].has(schema)) {
      this.names[io].set(schema, name);
      const { $schema: _dialect, ...converted } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
      this.schemas[name] = JSON.parse(JSON.stringify(converted).replaceAll('"$ref":"#', `"$ref":"${$ref}`));
    }
    return { $ref };
  }
}

function describeParameters({ path, spec }: DeclaredRoute): Json[] {
  const text = { type: "string" };
  const query = spec.query && z.toJSONSchema(spec.query, { io: "input", unrepresentable: "any" });
  return [
    ...[...path.matchAll(PATH_PARAMETER)].map(([, name]) => ({ name, in: "path", required: true, schema: text })),
    ...Object.entries(query?.properties ?? {}).map(([name, schema]) => {
      return { name, in: "query", required: query?.required?.includes(name) ?? false, schema };
    }),
    ...Object.entries(spec.headers ?? {}).map(([name, description]) => {
      return { name, in: "header", description, schema: text };
    }),
  ];
}

function listAnswers({ method, path, spec }: DeclaredRoute): Answers {
  const { body, bytes, query, limitMb = 1, responses = { 200: "OK" } } = spec;
  return {
    401: "No session or token",
    403: "The role is too low",
    ...(method === "GET" && path.includes("/:") && { 404: "NotFound" }),
    ...(body && { 400: "Malformed JSON" }),
    ...((body || bytes) && { 413: `The body is larger than ${limitMb} MB` }),
    ...((body || bytes || query) && { 422: "Invalid content" }),
    ...responses,
  } as Answers;
}

function describeOperation(declared: DeclaredRoute, components: Components): Json {
  const { method, path, spec } = declared;
  const words = path.split(/\W+/).filter((word) => !["", "api", "v1"].includes(word));
  const operationId = method.toLowerCase() + words.map((word) => word[0]?.toUpperCase() + word.slice(1)).join("");

  const responses = Object.entries(listAnswers(declared)).map(([status, answer]) => {
    const content =
      typeof answer !== "string"
        ? { "application/json": { schema: components.refer(answer, "output", `${operationId}${status}`) } }
        : Number(status) >= 400
          ? { "application/problem+json": { schema: components.refer(problemSchema, "output", "Problem") } }
          : undefined;
    return [status, { description: typeof answer === "string" ? answer : STATUS_CODES[status], content }];
  });
  const schema = spec.body ? components.refer(spec.body, "input", `${operationId}Body`) : { type: "string" };

  return {
    operationId,
    tags: words.slice(0, 1),
    summary: spec.summary,
    description: `Least role: ${spec.role}.`,
    parameters: describeParameters(declared),
    requestBody: (spec.body || spec.bytes) && {
      required: !spec.optionalBody,
      content: { [spec.bytes ?? "application/json"]: { schema } },
    },
    responses: Object.fromEntries(responses),
  };
}

function openApiDocument(routes: DeclaredRoute[]): Json {
  const components = new Components();
  const paths: Record<string, Json> = {};
  for (const declared of routes) {
    const path = declared.path.replaceAll(PATH_PARAMETER, "{$1}");
    paths[path] = { ...paths[path], [declared.method.toLowerCase()]: describeOperation(declared, components) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Usher", version: VERSION },
    security: [{ token: [] }, { session: [] }],
    paths,
    components: {
      schemas: components.schemas,
      securitySchemes: {
        token: { type: "http", scheme: "bearer" },
        session: { type: "apiKey", in: "cookie", name: "usher_session" },
      },
    },
  };
}

export function openApiRoutes(app: Pick<Hono, "routes">) {
  let document: string | undefined;
  return new Hono<ApiEnv>().get("/openapi.json", route({ role: "viewer", summary: "This document" }), (c) => {
    document ??= JSON.stringify(openApiDocument(declaredRoutes(app).filter(({ path }) => path.startsWith(API_ROOT))));
    return c.body(document, 200, { "Content-Type": "application/json" });
  });
}
