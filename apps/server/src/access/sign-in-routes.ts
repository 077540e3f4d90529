import { Hono } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { z } from "zod";
import { type ApiContext, type ApiEnv, localeOf } from "../http/context.ts";
import { Problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { callerAddress, cookieOptions, requestOrigin, setSessionCookie } from "./browser.ts";
import { messages } from "./messages.ts";
import type { Challenge, Identity, Provider } from "./provider.ts";
import type { AccessDeps } from "./service.ts";
import { LIFETIME_MS, type Pass } from "./sessions.ts";

export const SIGN_IN_ROOT = "/auth";

const CALLBACK = `${SIGN_IN_ROOT}/callback`;
const CHALLENGE_COOKIE = "usher_challenge";
const CHALLENGE_SECONDS = 600;
/** A path of this site. Browsers read `//host` and `/\host` as another site. */
const LOCAL_PATH = /^\/(?![/\\])[!-~]{0,2000}$/;

type ProviderFailure = "NoRole" | "ProviderFailed" | "TooManyAttempts";

/** The only routes that need no session or token, which is why they stand outside the API. */
export function signInRoutes({ access, config, log, now }: AccessDeps) {
  const { provider, sessions, signInLimit, users } = access;
  const backToSignIn = (c: ApiContext, error: ProviderFailure): Response => c.redirect(`/sign-in?error=${error}`);

  async function welcome(c: ApiContext, session: Pass): Promise<void> {
    const address = callerAddress(c, config);
    signInLimit.succeeded(address);
    log.info({ address, user: (await sessions.findCaller(session.secret))?.name }, "signed in");
    setSessionCookie(c, config, session, now());
  }

  function logProviderFailure(failure: unknown): undefined {
    // Only the wording: the library's errors carry the provider's whole answer, tokens included.
    const { message, error, cause } = failure as Error & { error?: string };
    log.warn({ reason: message, error, cause: (cause as Error | undefined)?.message }, "single sign-on failed");
  }

  async function identify(c: ApiContext, using: Provider): Promise<Identity & { next: string }> {
    const saved = getCookie(c, CHALLENGE_COOKIE);
    deleteCookie(c, CHALLENGE_COOKIE, { ...cookieOptions(c, config), path: CALLBACK });
    const [state, nonce, verifier, next = ""] = saved?.split(" ") ?? [];
    if (!state || !nonce || !verifier)
      throw new Error("the browser began no sign-in at this address, or took too long");
    const challenge: Challenge = { state, nonce, verifier };
    const callback = new URL(CALLBACK + new URL(c.req.url).search, requestOrigin(c, config));
    return { ...(await using.finish(callback, challenge)), next: LOCAL_PATH.test(next) ? next : "/" };
  }

  return new Hono<ApiEnv>()
    .get("/methods", route({ role: "anyone", summary: "Whether single sign-on is set up" }), (c) =>
      c.json({ provider: provider !== undefined }, 200),
    )
    .post(
      "/link",
      route({
        role: "anyone",
        summary: "Exchange a sign-in link's token for a session cookie",
        body: z.strictObject({ token: z.string() }),
      }),
      async (c) => {
        const text = messages[localeOf(c)];
        const address = callerAddress(c, config);
        const wait = signInLimit.attempt(address);
        if (wait > 0)
          throw new Problem(429, "TooManyAttempts", text.tooManyAttempts(wait), {}, { "Retry-After": `${wait}` });

        const session = await sessions.redeemLink(c.req.valid("json").token);
        if (!session) {
          log.warn({ address }, "sign-in refused: the link is unknown, used or expired");
          throw new Problem(401, "InvalidLink", text.invalidLink);
        }
        await welcome(c, session);
        return c.body(null, 204);
      },
    )
    .get("/provider", route({ role: "anyone", summary: "Go to the identity provider" }), async (c) => {
      const begun = await provider?.begin(requestOrigin(c, config) + CALLBACK).catch(logProviderFailure);
      if (!begun) return backToSignIn(c, "ProviderFailed");
      const { state, nonce, verifier } = begun.challenge;
      const next = c.req.query("next")?.match(LOCAL_PATH)?.[0] ?? "/";
      const options = { ...cookieOptions(c, config), path: CALLBACK, maxAge: CHALLENGE_SECONDS };
      setCookie(c, CHALLENGE_COOKIE, [state, nonce, verifier, next].join(" "), options);
      return c.redirect(begun.url);
    })
    .get("/callback", route({ role: "anyone", summary: "Come back from the identity provider" }), async (c) => {
      if (signInLimit.attempt(callerAddress(c, config)) > 0) return backToSignIn(c, "TooManyAttempts");
      const identity = provider && (await identify(c, provider).catch(logProviderFailure));
      if (!identity) return backToSignIn(c, "ProviderFailed");

      const { subject, name, role, next } = identity;
      if (role === undefined) {
        await users.forget(subject);
        log.warn({ user: name, claim: config.oidcGroupsClaim }, "sign-in refused: no group in the claim has a role");
        return backToSignIn(c, "NoRole");
      }
      const user = await users.fromProvider(subject, name, role);
      await welcome(c, await sessions.open(user.id, LIFETIME_MS.providerSession));
      return c.redirect(next);
    });
}

export type SignInRoutes = ReturnType<typeof signInRoutes>;
