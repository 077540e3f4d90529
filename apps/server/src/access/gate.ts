import type { MiddlewareHandler, Next } from "hono";
import type { Caller } from "../http/caller.ts";
import { type ApiContext, type ApiEnv, localeOf } from "../http/context.ts";
import { answerNotFound } from "../http/error-handler.ts";
import { problem } from "../http/problem.ts";
import { type RouteSpec, specOf } from "../http/route.ts";
import { isCrossOrigin, sessionSecret } from "./browser.ts";
import { type CatchUpDeps, catchUpWithOthers } from "./catch-up.ts";
import { messages } from "./messages.ts";
import { ANONYMOUS, covers } from "./roles.ts";

const BEARER = /^bearer +/i;

/** Finds out who is calling and lets them through only to a route whose declared role theirs covers. */
export function accessGate(deps: CatchUpDeps): MiddlewareHandler<ApiEnv> {
  const { access, config } = deps;
  const catchUp = catchUpWithOthers(deps);
  const isPublic = (c: ApiContext, { publicRead }: RouteSpec): boolean =>
    config.publicRead && (publicRead === true || (publicRead?.(c) ?? false));

  function refuse(c: ApiContext, caller: Caller): Response | undefined {
    const spec = specOf(c);
    if (spec && (covers(caller.role, spec.role) || isPublic(c, spec))) {
      const forgeable = caller.via !== "token" && c.req.method !== "GET" && c.req.method !== "HEAD";
      if (!forgeable || !isCrossOrigin(c, config)) return undefined;
      return problem(403, "CrossSiteRequest", messages[localeOf(c)].crossSite);
    }
    const text = messages[localeOf(c)];
    if (caller === ANONYMOUS) {
      const { cookie, "sec-fetch-site": site } = c.env.incoming.headers;
      const detail = (cookie ?? site) === undefined ? text.unauthenticated : text.signedOut;
      return problem(401, "Unauthenticated", detail, undefined, { "WWW-Authenticate": "Bearer" });
    }
    return spec ? problem(403, "Forbidden", text.forbidden(caller.role, spec.role)) : answerNotFound(c);
  }

  async function admit(c: ApiContext, caller: Caller, next: Next): Promise<Response | undefined> {
    const refusal = refuse(c, caller);
    if (refusal) return refusal;
    c.set("caller", caller);
    await next();
  }

  async function admitBrowser(c: ApiContext, next: Next): Promise<Response | undefined> {
    c.env.outgoing.setHeader("Cache-Control", "no-store").setHeader("X-Content-Type-Options", "nosniff");
    const secret = sessionSecret(c);
    return admit(c, (secret && (await access.sessions.findCaller(secret))) || ANONYMOUS, next);
  }

  function identify(c: ApiContext, next: Next): Promise<Response | undefined> {
    const { authorization = "" } = c.env.incoming.headers;
    if (!BEARER.test(authorization)) return admitBrowser(c, next);
    return admit(c, access.tokens.callerWith(authorization.replace(BEARER, "")) ?? ANONYMOUS, next);
  }

  if (catchUp === undefined) return identify;
  return async (c, next) => {
    // Metrics matter most while the database is lost, and USHER_ADMIN_TOKEN cannot have been revoked there.
    const secret = c.req.path === "/metrics" && c.req.header("Authorization")?.replace(BEARER, "");
    if (!secret || access.tokens.callerWith(secret)?.id !== "admin") await catchUp();
    return identify(c, next);
  };
}
