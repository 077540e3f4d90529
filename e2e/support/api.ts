import { ADMIN_TOKEN } from "./product.ts";

export const RULES = "/rules/router-admission";

// biome-ignore lint/suspicious/noExplicitAny: tests read whatever shape came back
type Body = any;

/** The API as an admin. Paths are under /api/v1; each call gives the body, and throws unless it succeeded. */
export interface Api {
  get(path: string): Promise<Body>;
  post(path: string, body?: unknown): Promise<Body>;
  /** Overwrites whatever version is stored, as `delete` does. */
  put(path: string, body: unknown): Promise<Body>;
  patch(path: string, body: unknown): Promise<Body>;
  delete(path: string): Promise<Body>;
}

export function createApi(origin: string): Api {
  async function call(method: string, path: string, body?: unknown): Promise<Body> {
    const url = `${origin}/api/v1${path}`;
    const headers = new Headers({ Authorization: `Bearer ${ADMIN_TOKEN}` });
    if (method === "PUT" || method === "DELETE") {
      const etag = (await fetch(url, { headers })).headers.get("ETag");
      if (etag) headers.set("If-Match", etag);
    }
    const isText = typeof body === "string";
    if (body !== undefined) headers.set("Content-Type", isText ? "text/plain" : "application/json");
    const response = await fetch(url, { method, headers, body: isText ? body : JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : text;
  }
  return {
    get: (path) => call("GET", path),
    post: (path, body) => call("POST", path, body),
    put: (path, body) => call("PUT", path, body),
    patch: (path, body) => call("PATCH", path, body),
    delete: (path) => call("DELETE", path),
  };
}
