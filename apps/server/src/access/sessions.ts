import type { Kysely } from "kysely";
import type { Core } from "../core.ts";
import type { Caller } from "./roles.ts";
import { hashSecret, newSecret } from "./secrets.ts";
import type { AccessTables } from "./tables.ts";

const HOUR = 3_600_000;

export const LIFETIME_MS = {
  /** Printed on a terminal, for someone who is sitting at it. */
  printedLink: HOUR,
  /** Sent to someone, who may be away for a few days. */
  invite: 7 * 24 * HOUR,
  /** Signing in again takes a new link from an admin, so this is long. */
  linkSession: 30 * 24 * HOUR,
  /** The provider's groups are read at sign-in, so this bounds how long a withdrawn role lasts. */
  providerSession: 12 * HOUR,
};

export interface Pass {
  secret: string;
  expiresAt: number;
}

/** The secret is in the fragment, which browsers send to no server, proxy or mail scanner. */
export function signInUrl(origin: string, link: Pass): string {
  return `${origin}/sign-in#${link.secret}`;
}

/** Sign-in links, and the sessions that they are exchanged for. */
export class Sessions {
  private readonly db: Kysely<AccessTables>;

  constructor(private readonly core: Pick<Core, "store" | "now">) {
    this.db = core.store.db.withTables<AccessTables>();
  }

  createLink(userId: string, lifetimeMs: number): Promise<Pass> {
    return this.write((db) => this.issue(db, "sign_in_links", userId, lifetimeMs));
  }

  /** Spends the link. Undefined if it is unknown, used or out of date. */
  redeemLink(secret: string): Promise<Pass | undefined> {
    return this.write(async (db) => {
      const link = await db
        .deleteFrom("sign_in_links")
        .where("hash", "=", hashSecret(secret))
        .where("expires_at", ">", this.core.now())
        .returning("user_id")
        .executeTakeFirst();
      return link && this.signIn(db, link.user_id, LIFETIME_MS.linkSession);
    });
  }

  open(userId: string, lifetimeMs: number): Promise<Pass> {
    return this.write((db) => this.signIn(db, userId, lifetimeMs));
  }

  async callerOf(secret: string): Promise<Caller | undefined> {
    const user = await this.db
      .selectFrom("sessions")
      .innerJoin("users", "users.id", "sessions.user_id")
      .select(["name", "role"])
      .where("hash", "=", hashSecret(secret))
      .where("expires_at", ">", this.core.now())
      .executeTakeFirst();
    return user && { ...user, via: "session" };
  }

  async end(secret: string): Promise<void> {
    await this.db.deleteFrom("sessions").where("hash", "=", hashSecret(secret)).execute();
  }

  private write<T>(work: (db: Kysely<AccessTables>) => Promise<T>): Promise<T> {
    return this.core.store.transaction("accounts", (trx) => work(trx.withTables<AccessTables>()));
  }

  private async signIn(db: Kysely<AccessTables>, userId: string, lifetimeMs: number): Promise<Pass> {
    await db.updateTable("users").set({ signed_in_at: this.core.now() }).where("id", "=", userId).execute();
    return this.issue(db, "sessions", userId, lifetimeMs);
  }

  private async issue(
    db: Kysely<AccessTables>,
    table: "sessions" | "sign_in_links",
    userId: string,
    lifetimeMs: number,
  ): Promise<Pass> {
    const now = this.core.now();
    const pass = { secret: newSecret(), expiresAt: now + lifetimeMs };
    await db.deleteFrom(table).where("expires_at", "<=", now).execute();
    await db
      .insertInto(table)
      .values({ hash: hashSecret(pass.secret), user_id: userId, expires_at: pass.expiresAt })
      .execute();
    return pass;
  }
}
