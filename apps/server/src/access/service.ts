import type { Config } from "../config.ts";
import type { Core } from "../core.ts";
import type { Provider } from "./provider.ts";
import { Sessions } from "./sessions.ts";
import { SignInLimit } from "./sign-in-limit.ts";
import { Tokens } from "./tokens.ts";
import { Users } from "./users.ts";

export interface AccessService {
  users: Users;
  sessions: Sessions;
  tokens: Tokens;
  signInLimit: SignInLimit;
  /** Undefined unless OpenID Connect is set up. */
  provider: Provider | undefined;
  close(): void;
}

export type AccessDeps = Core & { access: AccessService };

export async function startAccess(core: Core): Promise<AccessService> {
  const { adminToken, schedulerToken } = core.config;
  if ([adminToken, schedulerToken].some((token) => token !== undefined && token.length < 16)) {
    core.log.warn("USHER_ADMIN_TOKEN or USHER_SCHEDULER_TOKEN is short enough to guess; use `openssl rand -hex 32`");
  }
  const tokens = new Tokens(core);
  return {
    users: new Users(core),
    sessions: new Sessions(core),
    tokens,
    signInLimit: new SignInLimit(core.now),
    provider: await loadProvider(core.config),
    close: await tokens.follow(),
  };
}

async function loadProvider(config: Config): Promise<Provider | undefined> {
  if (config.oidcIssuer === undefined || config.oidcClientId === undefined) return undefined;
  const { Provider } = await import("./provider.ts");
  return new Provider(config.oidcIssuer, config.oidcClientId, config);
}
