import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { atEnd } from "./scratch.ts";

export const CLIENT = { oidcClientId: "usher", oidcClientSecret: "a secret: with + signs" };

type People = Record<string, { preferred_username: string; groups?: string[] }>;

/** A real OpenID provider on loopback. Its sign-in page takes any password for the logins in `people`. */
export async function startIdentityProvider(issuer: string, usherUrl: string, people: People, claimsInIdToken = false) {
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: CLIENT.oidcClientId,
        client_secret: CLIENT.oidcClientSecret,
        redirect_uris: [`${usherUrl}/auth/callback`],
      },
    ],
    claims: { openid: ["sub"], profile: ["preferred_username", "groups"] },
    conformIdTokenClaims: !claimsInIdToken,
    pkce: { required: () => true },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
  });
  const server = createServer(provider.callback()).listen(Number(new URL(issuer).port), "127.0.0.1");
  await once(server, "listening");
  atEnd(() => server.close().closeAllConnections());
}

/** Keeps cookies, follows redirects and fills in the provider's forms. */
export class FormBrowser {
  private readonly cookies = new Map<string, string>();

  constructor(private readonly login: string) {}

  get cookie(): string {
    return [...this.cookies].map(([name, value]) => `${name}=${value}`).join("; ");
  }

  /** Where the address redirects to, or undefined if it shows a page. */
  async visit(url: URL, form?: Record<string, string>): Promise<URL | undefined> {
    const request = form && { method: "POST", body: new URLSearchParams(form) };
    const response = await fetch(url, { ...request, headers: { cookie: this.cookie }, redirect: "manual" });
    for (const header of response.headers.getSetCookie()) {
      const [, name = "", value = ""] = /^([^=]*)=([^;]*)/.exec(header) ?? [];
      this.cookies.set(name, value);
    }
    const page = await response.text();
    const location = response.headers.get("location");
    if (location) return new URL(location, url);
    const prompt = /name="prompt" value="(\w+)"/.exec(page)?.[1];
    return prompt ? this.visit(url, { prompt, login: this.login, password: "any" }) : undefined;
  }

  /** Goes from Usher through the provider, and stops short of the callback. */
  async authorise(start: string): Promise<URL> {
    let url: URL | undefined = new URL(start);
    while (url && url.pathname !== "/auth/callback") url = await this.visit(url);
    if (!url) throw new Error("the provider did not send the browser back");
    return url;
  }
}
