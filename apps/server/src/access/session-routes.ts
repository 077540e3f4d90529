import { Hono } from "hono";
import { z } from "zod";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { Problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { VERSION } from "../version.ts";
import { addressOf, clearSessionCookie, sessionSecretOf, setSessionCookie } from "./browser.ts";
import { messages } from "./messages.ts";
import { USER_ROLES, type UserRole } from "./roles.ts";
import type { AccessDeps } from "./service.ts";

const sessionSchema = z.object({
  name: z.string(),
  role: z.enum(USER_ROLES),
  timeZone: z.string(),
  hookTimeoutMs: z.int(),
  version: z.string(),
});

export type Session = z.infer<typeof sessionSchema>;

export function sessionRoutes({ access, config, log, now }: AccessDeps) {
  const { timeZone, hookTimeoutMs } = config;
  return new Hono<ApiEnv>()
    .get(
      "/session",
      route({
        role: "viewer",
        summary: "Who is calling, and the server's settings",
        responses: { 200: sessionSchema },
      }),
      async (c) => {
        const { name, role, via } = c.var.caller;
        // A store that cannot be written must not keep people from reading.
        const renewed =
          via === "session" && (await access.sessions.renew(sessionSecretOf(c) ?? "").catch(() => undefined));
        if (renewed) setSessionCookie(c, config, renewed, now());
        return c.json({ name, role: role as UserRole, timeZone, hookTimeoutMs, version: VERSION }, 200);
      },
    )
    .post(
      "/session",
      route({
        role: "anyone",
        summary: "Exchange a sign-in link's token for a session cookie",
        body: z.strictObject({ token: z.string() }),
        responses: { 204: "Signed in", 401: "InvalidLink: used or expired", 429: "TooManyAttempts" },
      }),
      async (c) => {
        const text = messages[localeOf(c)];
        const address = addressOf(c, config);
        const wait = access.signInLimit.attempt(address);
        if (wait > 0)
          throw new Problem(429, "TooManyAttempts", text.tooManyAttempts(wait), {}, { "Retry-After": `${wait}` });

        const session = await access.sessions.redeemLink(c.req.valid("json").token);
        if (!session) {
          log.warn({ address }, "sign-in refused");
          throw new Problem(401, "InvalidLink", text.invalidLink);
        }
        access.signInLimit.succeeded(address);
        log.info({ address, user: (await access.sessions.callerOf(session.secret))?.name }, "signed in");
        setSessionCookie(c, config, session, now());
        return c.body(null, 204);
      },
    )
    .delete("/session", route({ role: "viewer", summary: "Sign out", responses: { 204: "Signed out" } }), async (c) => {
      await access.sessions.end(sessionSecretOf(c) ?? "");
      clearSessionCookie(c, config);
      return c.body(null, 204);
    });
}

export type SessionRoutes = ReturnType<typeof sessionRoutes>;
