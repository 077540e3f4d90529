import type { Socket } from "node:net";
import type { MiddlewareHandler, Next } from "hono";
import type { Caller } from "../http/caller.ts";
import { type ApiContext, type ApiEnv, localeOf } from "../http/context.ts";
import { answerNotFound } from "../http/error-handler.ts";
import { problem } from "../http/problem.ts";
import { type RouteSpec, specOf } from "../http/route.ts";
import { isCrossOrigin, sessionSecretOf } from "./browser.ts";
import { messages } from "./messages.ts";
import { ANONYMOUS, covers } from "./roles.ts";
import { hashSecret } from "./secrets.ts";
import type { AccessDeps } from "./service.ts";

const BEARER = /^bearer +/i;

const lastTokens = new WeakMap<Socket, { header: string; hash: string }>();

/** A connection repeats its token, so it is hashed once. The hash is looked up every time, so revoking acts at once. */
function tokenHashOf(header: string, socket: Socket): string {
  const last = lastTokens.get(socket);
  if (last?.header === header) return last.hash;
  const hash = hashSecret(header.replace(BEARER, ""));
  lastTokens.set(socket, { header, hash });
  return hash;
}

/** Finds out who is calling and lets them through only to a route whose declared role theirs covers. */
export function accessGate({ access, config }: AccessDeps): MiddlewareHandler<ApiEnv> {
  const isPublic = (c: ApiContext, { publicRead }: RouteSpec): boolean =>
    config.publicRead && (publicRead === true || (publicRead?.(c) ?? false));

  function refusalOf(c: ApiContext, caller: Caller): Response | undefined {
    const spec = specOf(c);
    if (spec && (covers(caller.role, spec.role) || isPublic(c, spec))) {
      const forgeable = caller.via !== "token" && c.req.method !== "GET" && c.req.method !== "HEAD";
      if (!forgeable || !isCrossOrigin(c, config)) return undefined;
      return problem(403, "CrossSiteRequest", messages[localeOf(c)].crossSite);
    }
    const text = messages[localeOf(c)];
    if (caller === ANONYMOUS) {
      return problem(401, "Unauthenticated", text.unauthenticated, undefined, { "WWW-Authenticate": "Bearer" });
    }
    return spec ? problem(403, "Forbidden", text.forbidden(caller.role, spec.role)) : answerNotFound(c);
  }

  async function admit(c: ApiContext, caller: Caller, next: Next): Promise<Response | undefined> {
    const refusal = refusalOf(c, caller);
    if (refusal) return refusal;
    c.set("caller", caller);
    await next();
  }

  async function admitBrowser(c: ApiContext, next: Next): Promise<Response | undefined> {
    c.env.outgoing.setHeader("Cache-Control", "no-store").setHeader("X-Content-Type-Options", "nosniff");
    const secret = sessionSecretOf(c);
    return admit(c, (secret && (await access.sessions.callerOf(secret))) || ANONYMOUS, next);
  }

  return (c, next) => {
    const { headers, socket } = c.env.incoming;
    const { authorization = "" } = headers;
    if (!BEARER.test(authorization)) return admitBrowser(c, next);
    return admit(c, access.tokens.callerWithHash(tokenHashOf(authorization, socket)) ?? ANONYMOUS, next);
  };
}
