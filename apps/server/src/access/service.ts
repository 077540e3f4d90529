import type { Core } from "../core.ts";
import { Sessions } from "./sessions.ts";
import { SignInLimit } from "./sign-in-limit.ts";
import { Tokens } from "./tokens.ts";
import { Users } from "./users.ts";

export interface AccessService {
  users: Users;
  sessions: Sessions;
  tokens: Tokens;
  signInLimit: SignInLimit;
  close(): void;
}

export type AccessDeps = Core & { access: AccessService };

export async function startAccess(core: Core): Promise<AccessService> {
  const tokens = new Tokens(core);
  return {
    users: new Users(core),
    sessions: new Sessions(core),
    tokens,
    signInLimit: new SignInLimit(core.now),
    close: await tokens.follow(),
  };
}
