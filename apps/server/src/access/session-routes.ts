import { Hono } from "hono";
import { z } from "zod";
import type { ApiEnv } from "../http/context.ts";
import { route } from "../http/route.ts";
import { VERSION } from "../version.ts";
import { clearSessionCookie, sessionSecret, setSessionCookie } from "./browser.ts";
import { USER_ROLES, type UserRole } from "./roles.ts";
import type { AccessDeps } from "./service.ts";

const sessionSchema = z.object({
  name: z.string(),
  role: z.enum(USER_ROLES),
  timeZone: z.string(),
  hookTimeoutMs: z.int(),
  requireApproval: z.boolean(),
  version: z.string(),
});

export type Session = z.infer<typeof sessionSchema>;

export function sessionRoutes({ access, config, now }: AccessDeps) {
  const { timeZone, hookTimeoutMs, requireApproval } = config;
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
          via === "session" && (await access.sessions.renew(sessionSecret(c) ?? "").catch(() => undefined));
        if (renewed) setSessionCookie(c, config, renewed, now());
        return c.json(
          { name, role: role as UserRole, timeZone, hookTimeoutMs, requireApproval, version: VERSION },
          200,
        );
      },
    )
    .delete("/session", route({ role: "viewer", summary: "Sign out", responses: { 204: "Signed out" } }), async (c) => {
      await access.sessions.end(sessionSecret(c) ?? "");
      clearSessionCookie(c, config);
      return c.body(null, 204);
    });
}

export type SessionRoutes = ReturnType<typeof sessionRoutes>;
