import type { Logger } from "pino";
import type { Config } from "../config.ts";
import { localUrl } from "../http/listen.ts";
import { OperatorError } from "../operator-error.ts";
import { withExistingStore } from "../store/open-store.ts";
import type { Store } from "../store/store.ts";
import { LIFETIME_MS, Sessions, signInUrl } from "./sessions.ts";
import type { AccessTables } from "./tables.ts";
import { type User, Users } from "./users.ts";

export interface HostLink {
  user: User;
  url: string;
}

/** A sign-in link for whoever runs commands on the host: as the named user, or else as the host's own admin. */
export async function createHostLink(
  { users, sessions }: { users: Users; sessions: Sessions },
  origin: string,
  name?: string,
): Promise<HostLink> {
  const user = name === undefined ? await users.hostAdmin() : await users.linkUser("name", name);
  if (user === "ManagedByProvider") throw new OperatorError(`${name} signs in through the identity provider.`);
  if (typeof user === "string")
    throw new OperatorError(`There is no user "${name}". Leave the name out for an admin's link.`);
  return { user, url: signInUrl(origin, await sessions.createLink(user.id, LIFETIME_MS.printedLink)) };
}

export function recordOrigin(store: Store, origin: string): Promise<void> {
  return store.transaction("accounts", async (trx) => {
    const db = trx.withTables<AccessTables>();
    await db.deleteFrom("server_address").execute();
    await db.insertInto("server_address").values({ origin }).execute();
  });
}

export function createLinkBesideServer(config: Config, log: Logger, name?: string): Promise<HostLink> {
  return withExistingStore(config, log, async (store) => {
    const core = { store, now: Date.now };
    const recorded = await store.db
      .withTables<AccessTables>()
      .selectFrom("server_address")
      .selectAll()
      .executeTakeFirst();
    const origin = config.publicUrl ?? recorded?.origin ?? localUrl(config.host, config.port);
    return createHostLink({ users: new Users(core), sessions: new Sessions(core) }, origin, name);
  });
}

export function describeHostLink({ user, url }: HostLink): string {
  return `Sign in as ${user.name} (the link works once, within an hour):\n\n  ${url}\n`;
}
