import { Hono } from "hono";
import { z } from "zod";
import { type ApiContext, type ApiEnv, localeOf } from "../http/context.ts";
import { invalidInput } from "../http/input.ts";
import { Problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { requestOrigin } from "./browser.ts";
import { messages } from "./messages.ts";
import { isAccountName, MAX_NAME_LENGTH } from "./names.ts";
import { ROLES, USER_ROLES } from "./roles.ts";
import type { AccessDeps } from "./service.ts";
import { signInUrl } from "./sessions.ts";
import type { ApiToken } from "./tokens.ts";
import type { User, UserRefusal } from "./users.ts";

const nameSchema = z.string().trim().min(1).max(MAX_NAME_LENGTH);
const userRoleSchema = z.enum(USER_ROLES);

const userSchema = z.object({
  id: z.string(),
  name: z.string(),
  role: userRoleSchema,
  source: z.enum(["link", "provider"]),
  createdAt: z.iso.datetime(),
  signedInAt: z.iso.datetime().nullable(),
}) satisfies z.ZodType<User>;

const tokenSchema = z.object({
  id: z.string(),
  name: z.string(),
  role: z.enum(ROLES),
  createdBy: z.string(),
  createdAt: z.iso.datetime(),
}) satisfies z.ZodType<ApiToken>;

const inviteSchema = z.object({ user: userSchema, url: z.string(), expiresAt: z.iso.datetime() });

export type Invite = z.infer<typeof inviteSchema>;

/** The result, or its refusal thrown as a problem. */
function accepted<T extends object>(c: ApiContext, result: T | UserRefusal | "UnknownToken"): T {
  if (typeof result !== "string") return result;
  const detail = messages[localeOf(c)][result];
  if (result === "UnknownUser" || result === "UnknownToken") throw new Problem(404, "NotFound", detail);
  throw new Problem(409, result, detail, result === "NameTaken" ? { errors: [{ path: "name", message: detail }] } : {});
}

function checkName(c: ApiContext, name: string): void {
  const locale = localeOf(c);
  if (!isAccountName(name)) throw invalidInput([{ path: "name", message: messages[locale].invalidName }], locale);
}

export function accountRoutes({ access: { users, sessions, tokens }, config, log }: AccessDeps) {
  const audit = (c: ApiContext, { name, role }: User | ApiToken, event: string): void =>
    log.info({ by: c.var.caller.name, name, role }, event);

  async function invite(c: ApiContext, user: User): Promise<Invite> {
    const link = await sessions.invite(user.id);
    audit(c, user, "invite link created");
    return { user, url: signInUrl(requestOrigin(c, config), link), expiresAt: new Date(link.expiresAt).toISOString() };
  }

  return new Hono<ApiEnv>()
    .get(
      "/users",
      route({ role: "admin", summary: "List the users", responses: { 200: z.object({ users: z.array(userSchema) }) } }),
      async (c) => c.json({ users: await users.list() }, 200),
    )
    .post(
      "/users",
      route({
        role: "admin",
        summary: "Add a user and make their invite link",
        body: z.strictObject({ name: nameSchema, role: userRoleSchema }),
        responses: { 201: inviteSchema, 409: "NameTaken" },
      }),
      async (c) => {
        const { name, role } = c.req.valid("json");
        checkName(c, name);
        return c.json(await invite(c, accepted(c, await users.create(name, role))), 201);
      },
    )
    .post(
      "/users/:id/link",
      route({
        role: "admin",
        summary: "Make a new sign-in link, which cancels the user's earlier ones",
        responses: { 201: inviteSchema, 404: "NotFound", 409: "ManagedByProvider" },
      }),
      async (c) => c.json(await invite(c, accepted(c, await users.linkUser("id", c.req.param("id")))), 201),
    )
    .patch(
      "/users/:id",
      route({
        role: "admin",
        summary: "Change a user's role",
        body: z.strictObject({ role: userRoleSchema }),
        responses: { 200: userSchema, 404: "NotFound", 409: "LastAdmin or ManagedByProvider" },
      }),
      async (c) => {
        const user = accepted(c, await users.setRole(c.req.param("id"), c.req.valid("json").role));
        audit(c, user, "role changed");
        return c.json(user, 200);
      },
    )
    .delete(
      "/users/:id",
      route({
        role: "admin",
        summary: "Remove a user, with their sessions and links",
        responses: { 204: "Removed", 404: "NotFound", 409: "LastAdmin" },
      }),
      async (c) => {
        audit(c, accepted(c, await users.remove(c.req.param("id"))), "user removed");
        return c.body(null, 204);
      },
    )
    .get(
      "/tokens",
      route({
        role: "admin",
        summary: "List the API tokens",
        responses: { 200: z.object({ tokens: z.array(tokenSchema) }) },
      }),
      async (c) => c.json({ tokens: await tokens.list() }, 200),
    )
    .post(
      "/tokens",
      route({
        role: "admin",
        summary: "Create an API token; only this answer shows its secret",
        body: z.strictObject({ name: nameSchema, role: z.enum(ROLES) }),
        responses: { 201: tokenSchema.extend({ secret: z.string() }), 409: "NameTaken" },
      }),
      async (c) => {
        const { name, role } = c.req.valid("json");
        checkName(c, name);
        const token = accepted(c, (await tokens.create(name, role, c.var.caller.name)) ?? "NameTaken");
        audit(c, token, "token created");
        return c.json(token, 201);
      },
    )
    .delete(
      "/tokens/:id",
      route({ role: "admin", summary: "Revoke an API token", responses: { 204: "Revoked", 404: "NotFound" } }),
      async (c) => {
        audit(c, accepted(c, (await tokens.revoke(c.req.param("id"))) ?? "UnknownToken"), "token revoked");
        return c.body(null, 204);
      },
    );
}

export type AccountRoutes = ReturnType<typeof accountRoutes>;
