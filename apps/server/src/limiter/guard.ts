import { setImmediate as nextTurn } from "node:timers/promises";
import type { Category } from "@usher/limiter";
import type { MiddlewareHandler, Next } from "hono";
import type { CatchUpDeps } from "../access/catch-up.ts";
import { accessRecheck } from "../access/gate.ts";
import { type ApiContext, type ApiEnv, localeOf } from "../http/context.ts";
import { bodyOf, parseJson } from "../http/input.ts";
import { problem } from "../http/problem.ts";
import { API_ROOT, specOf } from "../http/route.ts";
import { messages } from "./messages.ts";
import type { LimiterService } from "./service.ts";

interface GuardDeps extends CatchUpDeps {
  limiter: LimiterService;
  live: { userOf(admissionId: string): string | undefined };
}

const ADMISSIONS = `${API_ROOT}/admissions`;
const RELEASING = /\/(reconcile|round)$/;
const DISPATCH = /\/admissions\/([^/]+)\/dispatch$/;

/** Makes each call take a token first, once an admin has switched enforcement on. It runs after the access gate. */
export function limiterGuard(deps: GuardDeps): MiddlewareHandler<ApiEnv> {
  const { limiter, live } = deps;
  const recheck = accessRecheck(deps);

  async function guard(c: ApiContext, next: Next, privileged: ReadonlySet<string>): Promise<Response | undefined> {
    const { caller } = c.var;
    const category = categorise(c);
    const isRelease = category === "SUBMISSION" && (c.req.method === "DELETE" || RELEASING.test(c.req.path));
    const dispatched = category === "SUBMISSION" ? DISPATCH.exec(c.req.path)?.[1] : undefined;
    let user = caller.name;
    if (dispatched !== undefined) user = live.userOf(dispatched) ?? user;
    else if (category === "SUBMISSION" && !isRelease) user = (await findJobUser(c)) ?? user;

    const claim = limiter.gates[category].claim(user, isRelease || caller.role === "admin" || privileged.has(user));
    c.env.outgoing.once("close", claim.finish);
    try {
      if (!(await claim.answer)) {
        return problem(
          429,
          "TooManyRequests",
          messages[localeOf(c)].noToken(category),
          { category },
          { "Retry-After": "1" },
        );
      }
      c.env.outgoing.off("close", claim.finish);
      // Most handlers finish without yielding. Without this turn the count would never pass one, and a flood would
      // queue in the sockets, where nobody takes turns.
      await nextTurn();
      // Its caller may have lost its access while it waited for a token.
      await recheck(c);
      if (category === "SUBMISSION" && mayBeHeld(c)) claim.finish();
      await next();
    } finally {
      claim.finish();
    }
  }

  return (c, next) => {
    const privileged = limiter.privileged();
    // Signing in has a limit of its own, and an admin must be able to get in during a flood.
    return privileged === undefined || specOf(c)?.role === "anyone" ? next() : guard(c, next, privileged);
  };
}

/** A throttled start, or a caller who waits on the line for seats, costs nothing meanwhile. */
function mayBeHeld({ req }: ApiContext): boolean {
  return DISPATCH.test(req.path) || req.path.endsWith("/start") || /\bwait=/i.test(req.header("Prefer") ?? "");
}

function categorise(c: ApiContext): Category {
  if (c.req.method === "GET" || c.req.method === "HEAD") return "QUERY";
  return c.req.path.startsWith(ADMISSIONS) ? "SUBMISSION" : "OTHER";
}

/** The user of a request, or of a batch's first. The route itself reports what is wrong with a bad body. */
async function findJobUser(c: ApiContext): Promise<string | undefined> {
  type Body = { user?: unknown; requests?: { user?: unknown }[] } | null;
  const bytes = await bodyOf(c, specOf(c)?.limitMb);
  try {
    const body = parseJson(bytes, "en") as Body;
    const user = body?.user ?? body?.requests?.[0]?.user;
    return typeof user === "string" ? user : undefined;
  } catch {
    return undefined;
  }
}
