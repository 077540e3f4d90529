import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { CookieOptions } from "hono/utils/cookie";
import type { Config } from "../config.ts";
import type { ApiContext } from "../http/context.ts";
import type { Pass } from "./sessions.ts";

const SESSION_COOKIE = "usher_session";

/** The address that the caller used to reach Usher. */
export function requestOrigin(c: ApiContext, config: Config): string {
  const { host, "x-forwarded-proto": protocol } = c.env.incoming.headers;
  return config.publicUrl ?? `${String(protocol).startsWith("https") ? "https" : "http"}://${host}`;
}

/** Only the last forwarded address is the proxy's own word; the caller can write the others. */
export function callerAddress(c: ApiContext, config: Pick<Config, "trustProxy">): string {
  const forwarded = config.trustProxy ? c.req.header("x-forwarded-for")?.split(",").at(-1)?.trim() : undefined;
  return forwarded || (c.env.incoming.socket.remoteAddress ?? "");
}

/** Whether a browser says that a page of another origin made this request. Programs send neither header. */
export function isCrossOrigin(c: ApiContext, config: Config): boolean {
  const { host, origin, "sec-fetch-site": site } = c.env.incoming.headers;
  if (site !== undefined && site !== "same-origin" && site !== "none") return true;
  if (site !== undefined || origin === undefined) return false;
  return ![config.publicUrl, `http://${host}`, `https://${host}`].includes(origin);
}

export function cookieOptions(c: ApiContext, config: Config): CookieOptions {
  return { path: "/", httpOnly: true, sameSite: "Lax", secure: requestOrigin(c, config).startsWith("https:") };
}

export function sessionSecret(c: ApiContext): string | undefined {
  return getCookie(c, SESSION_COOKIE);
}

export function setSessionCookie(c: ApiContext, config: Config, session: Pass, now: number): void {
  const maxAge = Math.floor((session.expiresAt - now) / 1000);
  setCookie(c, SESSION_COOKIE, session.secret, { ...cookieOptions(c, config), maxAge });
}

export function clearSessionCookie(c: ApiContext, config: Config): void {
  deleteCookie(c, SESSION_COOKIE, cookieOptions(c, config));
}
