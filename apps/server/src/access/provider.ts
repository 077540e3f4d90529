import * as oidc from "openid-client";
import type { Config } from "../config.ts";
import type { UserRole } from "./roles.ts";

/** What ties the provider's answer to the browser that asked for it. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
}

export interface Identity {
  /** Unique and lasting: the issuer, and its own id for the person. */
  subject: string;
  name: string;
  /** Undefined if none of the person's groups has a role. */
  role: UserRole | undefined;
}

type RoleMap = Pick<Config, "oidcAdmins" | "oidcEditors" | "oidcViewers">;

const TIMEOUT_SECONDS = 10;

/** The highest role that any of the groups is given. */
function highestRole(groups: unknown[], { oidcAdmins, oidcEditors, oidcViewers }: RoleMap): UserRole | undefined {
  const inAny = (mapped: string[]): boolean => mapped.some((group) => group === "*" || groups.includes(group));
  if (inAny(oidcAdmins)) return "admin";
  if (inAny(oidcEditors)) return "editor";
  return inAny(oidcViewers) ? "viewer" : undefined;
}

/** OpenID Connect's authorisation code flow, with PKCE. */
export class Provider {
  private configuration?: Promise<oidc.Configuration>;

  constructor(
    private readonly issuer: string,
    private readonly clientId: string,
    private readonly config: Config,
  ) {}

  async begin(redirectUri: string): Promise<{ url: URL; challenge: Challenge }> {
    const challenge = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
    const url = oidc.buildAuthorizationUrl(await this.discover(), {
      redirect_uri: redirectUri,
      scope: this.config.oidcScopes,
      state: challenge.state,
      nonce: challenge.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(challenge.verifier),
      code_challenge_method: "S256",
    });
    return { url, challenge };
  }

  async finish(callback: URL, challenge: Challenge): Promise<Identity> {
    const configuration = await this.discover();
    const tokens = await oidc.authorizationCodeGrant(configuration, callback, {
      expectedState: challenge.state,
      expectedNonce: challenge.nonce,
      pkceCodeVerifier: challenge.verifier,
    });
    // Expecting a nonce makes the library insist on an ID token.
    const idToken = tokens.claims() as oidc.IDToken;
    const { oidcGroupsClaim } = this.config;
    // Some providers put groups and names in the ID token, others only in UserInfo.
    const complete = oidcGroupsClaim in idToken && "preferred_username" in idToken;
    const askMore = !complete && configuration.serverMetadata().userinfo_endpoint !== undefined;
    const userInfo = askMore ? await oidc.fetchUserInfo(configuration, tokens.access_token, idToken.sub) : {};
    const claims: Record<string, unknown> = { ...userInfo, ...idToken };

    return {
      subject: `${idToken.iss} ${idToken.sub}`,
      name: String(claims.preferred_username || claims.email || claims.name || idToken.sub),
      role: highestRole([claims[oidcGroupsClaim]].flat(), this.config),
    };
  }

  /** On first use and not at start, so that a provider that is down never keeps jobs from their seats. */
  private discover(): Promise<oidc.Configuration> {
    const issuer = new URL(this.issuer);
    this.configuration ??= oidc
      .discovery(issuer, this.clientId, undefined, clientAuthentication(this.config.oidcClientSecret), {
        timeout: TIMEOUT_SECONDS,
        // The settings accept http only on loopback.
        execute: issuer.protocol === "http:" ? [oidc.allowInsecureRequests] : [],
      })
      .catch((error: unknown) => {
        this.configuration = undefined;
        throw error;
      });
    return this.configuration;
  }
}

/** HTTP Basic, which is the standard's default, unless the provider says that it takes only other methods. */
function clientAuthentication(secret: string | undefined): oidc.ClientAuth {
  if (secret === undefined) return oidc.None();
  return (server, ...request) => {
    const basic = server.token_endpoint_auth_methods_supported?.includes("client_secret_basic") ?? true;
    return (basic ? oidc.ClientSecretBasic : oidc.ClientSecretPost)(secret)(server, ...request);
  };
}
