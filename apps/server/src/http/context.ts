import type { HttpBindings } from "@hono/node-server";
import type { Locale } from "@usher/engine";
import type { Context } from "hono";
import { parseAccept } from "hono/utils/accept";
import type { Caller } from "./caller.ts";

export interface ApiEnv {
  Bindings: HttpBindings;
  Variables: {
    caller: Caller;
    receivedBody?: Promise<Buffer>;
  };
}

export type ApiContext = Context<ApiEnv>;

/** The part of a context that every route has, whatever its body. */
export type CallContext = Pick<ApiContext, "env" | "req" | "body"> & { var: ApiEnv["Variables"] };

/** The first of the caller's languages that Usher speaks. */
export function localeOf(c: Pick<ApiContext, "env">): Locale {
  const header = c.env.incoming.headers["accept-language"];
  if (header === undefined || !/ja/i.test(header)) return "en";
  const spoken = parseAccept(header).find(({ type, q }) => q > 0 && /^(en|ja)(-|$)/i.test(type));
  return spoken?.type.toLowerCase().startsWith("ja") ? "ja" : "en";
}
