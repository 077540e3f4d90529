import type { UserRole } from "../access/roles.ts";
import { type ApiAnswer, callApi } from "./call-api.ts";
import type { TestServer } from "./test-server.ts";

/** Does what the sign-in page does with a link. */
export function redeem(origin: string, link: string, headers?: Record<string, string>): Promise<ApiAnswer> {
  return callApi("POST", `${origin}/auth/link`, { body: { token: new URL(link).hash.slice(1) }, headers });
}

export function cookieOf(answer: ApiAnswer): string {
  return answer.headers.get("set-cookie")?.split(";")[0] ?? "";
}

/** Invites someone and signs them in. `options` makes a `server.call` theirs. */
export async function signedInUser(server: TestServer, name: string, role: UserRole) {
  const invite = await server.call("POST", "/users", { body: { name, role } });
  const cookie = cookieOf(await redeem(server.url, invite.body.url));
  return { id: invite.body.user.id as string, cookie, options: { as: "anyone" as const, headers: { cookie } } };
}
