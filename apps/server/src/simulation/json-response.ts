import type { Context, TypedResponse } from "hono";

/** JSON that is written already, typed for the console's client. */
export function jsonResponse<Value>(
  c: Pick<Context, "body">,
  json: string | Uint8Array,
): Response & TypedResponse<Value, 200, "json"> {
  return c.body(json as string, 200, { "Content-Type": "application/json" }) as never;
}
