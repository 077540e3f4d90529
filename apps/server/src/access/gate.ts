import type { MiddlewareHandler, Next } from "hono";
import type { Caller } from "../http/caller.ts";
import { type ApiContext, type ApiEnv, localeOf } from "../http/context.ts";
import { answerNotFound } from "../http/error-handler.ts";
import { Problem, problem } from "../http/problem.ts";
import { type RouteSpec, specOf } from "../http/route.ts";
import { isCrossOrigin, sessionSecret } from "./browser.ts";
import { type CatchUpDeps, catchUpWithOthers } from "./catch-up.ts";
import { messages } from "./messages.ts";
import { ANONYMOUS, covers } from "./roles.ts";
import type { AccessDeps } from "./service.ts";

const BEARER = /^bearer +/i;

type Refusal = Parameters<typeof problem>;

const checkedAtCommit = new WeakSet<RouteSpec>();

/**
 * For a route that does all its work in a live commit, and calls `requireToken` there. A commit learns of revoked
 * tokens and new rules as it takes its lock, so the gate need not ask the database first.
 */
export function checksAtCommit<const Spec extends RouteSpec>(spec: Spec): Spec {
  checkedAtCommit.add(spec);
  return spec;
}

function unauthenticated(c: ApiContext): Refusal {
  const text = messages[localeOf(c)];
  const { cookie, "sec-fetch-site": site } = c.env.incoming.headers;
  const detail = (cookie ?? site) === undefined ? text.unauthenticated : text.signedOut;
  return [401, "Unauthenticated", detail, undefined, { "WWW-Authenticate": "Bearer" }];
}

function refusalOf({ config }: AccessDeps, c: ApiContext, caller: Caller, spec: RouteSpec): Refusal | undefined {
  const { role, publicRead } = spec;
  if (covers(caller.role, role) || (config.publicRead && (publicRead === true || publicRead?.(c)))) {
    const forgeable = caller.via !== "token" && c.req.method !== "GET" && c.req.method !== "HEAD";
    if (!forgeable || !isCrossOrigin(c, config)) return undefined;
    return [403, "CrossSiteRequest", messages[localeOf(c)].crossSite];
  }
  if (caller === ANONYMOUS) return unauthenticated(c);
  return [403, "Forbidden", messages[localeOf(c)].forbidden(caller.role, role)];
}

/** Undefined for a call that has no bearer token. */
function tokenCaller({ access }: AccessDeps, c: ApiContext): Caller | undefined {
  const { authorization = "" } = c.env.incoming.headers;
  if (!BEARER.test(authorization)) return undefined;
  return access.tokens.callerWith(authorization.replace(BEARER, "")) ?? ANONYMOUS;
}

async function browserCaller({ access }: AccessDeps, c: ApiContext): Promise<Caller> {
  const secret = sessionSecret(c);
  return (secret && (await access.sessions.findCaller(secret))) || ANONYMOUS;
}

/** Finds out who is calling and lets them through only to a route whose declared role theirs covers. */
export function accessGate(deps: CatchUpDeps): MiddlewareHandler<ApiEnv> {
  const catchUp = catchUpWithOthers(deps);

  function admit(c: ApiContext, caller: Caller, next: Next): Promise<Response | undefined> {
    const spec = specOf(c);
    const refusal = spec ? refusalOf(deps, c, caller, spec) : caller === ANONYMOUS ? unauthenticated(c) : undefined;
    if (refusal || !spec) return Promise.resolve(refusal ? problem(...refusal) : answerNotFound(c));
    c.set("caller", caller);
    return next() as Promise<undefined>;
  }

  async function admitBrowser(c: ApiContext, next: Next): Promise<Response | undefined> {
    c.env.outgoing.setHeader("Cache-Control", "no-store").setHeader("X-Content-Type-Options", "nosniff");
    return admit(c, await browserCaller(deps, c), next);
  }

  function identify(c: ApiContext, next: Next): Promise<Response | undefined> {
    const caller = tokenCaller(deps, c);
    return caller ? admit(c, caller, next) : admitBrowser(c, next);
  }

  if (catchUp === undefined) return identify;
  return (c, next) => {
    const caller = tokenCaller(deps, c);
    if (caller !== undefined && caller !== ANONYMOUS) {
      // Metrics matter most while the database is lost, and USHER_ADMIN_TOKEN cannot have been revoked there.
      const isExempt = caller.id === "admin" && c.req.path === "/metrics";
      if (isExempt || checkedAtCommit.has(specOf(c) as RouteSpec)) return admit(c, caller, next);
    }
    return catchUp().then(() => identify(c, next));
  };
}

/** Throws a 401 if the call's token has been revoked since the gate let it in, as far as this instance knows. */
export function requireToken({ access }: AccessDeps, c: ApiContext): void {
  const caller = c.get("caller");
  if (caller.via === "token" && !access.tokens.isValid(caller.id)) throw new Problem(...unauthenticated(c));
}

/** Makes the check for a call that has waited: it throws what the gate would answer now. */
export function accessRecheck(deps: CatchUpDeps): (c: ApiContext) => Promise<void> {
  const catchUp = catchUpWithOthers(deps);
  return async (c) => {
    await catchUp?.();
    const caller = tokenCaller(deps, c) ?? (await browserCaller(deps, c));
    const refusal = refusalOf(deps, c, caller, specOf(c) as RouteSpec);
    if (refusal) throw new Problem(...refusal);
  };
}
