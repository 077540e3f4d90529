import type { Role, UserRole } from "./roles.ts";

interface Pass {
  hash: string;
  user_id: string;
  expires_at: number;
}

export type AccessTables = {
  users: {
    id: string;
    name: string;
    role: UserRole;
    /** The issuer and subject of someone who signs in through OpenID Connect. */
    subject: string | null;
    created_at: number;
    signed_in_at: number | null;
  };
  sessions: Pass;
  sign_in_links: Pass;
  /** One row: where the server that started last is reached, for `usher link`. */
  server_address: { origin: string };
  api_tokens: { id: string; name: string; role: Role; hash: string; created_by: string; created_at: number };
};
