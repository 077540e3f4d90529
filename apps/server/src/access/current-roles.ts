import type { Database } from "../store/store.ts";
import type { Role } from "./roles.ts";
import type { AccessTables } from "./tables.ts";

/** The role that each person and token has now, by caller id. One that was removed has none. */
export async function readRoles(db: Database): Promise<Map<string, Role>> {
  const tables = db.withTables<AccessTables>();
  const users = await tables.selectFrom("users").select(["id", "subject", "role"]).execute();
  const tokens = await tables.selectFrom("api_tokens").select(["id", "role"]).execute();
  return new Map<string, Role>([
    // USHER_ADMIN_TOKEN is not stored, and may be set on another instance.
    ["admin", "admin"],
    ...users.map(({ id, subject, role }) => [subject ?? id, role] as const),
    ...tokens.map(({ id, role }) => [id, role] as const),
  ]);
}
