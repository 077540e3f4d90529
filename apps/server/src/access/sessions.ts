import { HOUR_MS } from "@usher/engine";
import type { Kysely } from "kysely";
import type { Core } from "../core.ts";
import type { Caller } from "../http/caller.ts";
import { hashSecret, newSecret } from "./secrets.ts";
import type { AccessTables } from "./tables.ts";

export const LIFETIME_MS = {
  /** Printed on a terminal, for someone who is sitting at it. */
  printedLink: HOUR_MS,
  /** Sent to someone, who may be away for a few days. */
  invite: 7 * 24 * HOUR_MS,
  /** Signing in again takes a new link from an admin, so this is long, and counts from the last visit. */
  linkSession: 30 * 24 * HOUR_MS,
  /** The provider's groups are read at sign-in, so this bounds how long a withdrawn role lasts. */
  providerSession: 12 * HOUR_MS,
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

  /** Cancels the user's earlier links, one of which may have gone astray. */
  invite(userId: string): Promise<Pass> {
    return this.write(async (db) => {
      await db.deleteFrom("sign_in_links").where("user_id", "=", userId).execute();
      return this.issue(db, "sign_in_links", userId, LIFETIME_MS.invite);
    });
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

  async findCaller(secret: string): Promise<Caller | undefined> {
    const user = await this.db
      .selectFrom("sessions")
      .innerJoin("users", "users.id", "sessions.user_id")
      .select(["id", "subject", "name", "role"])
      .where("hash", "=", hashSecret(secret))
      .where("expires_at", ">", this.core.now())
      .executeTakeFirst();
    // A person whom the provider turns away and later lets back in has a new row, and the same subject.
    return user && { id: user.subject ?? user.id, name: user.name, role: user.role, via: "session" };
  }

  /** Gives a link session its whole lifetime again, at most once a day. Undefined if nothing changed. */
  async renew(secret: string): Promise<Pass | undefined> {
    const expiresAt = this.core.now() + LIFETIME_MS.linkSession;
    const { numUpdatedRows } = await this.db
      .updateTable("sessions")
      .set({ expires_at: expiresAt })
      .where("hash", "=", hashSecret(secret))
      .where("expires_at", "<", expiresAt - 24 * HOUR_MS)
      .where("user_id", "in", this.db.selectFrom("users").select("id").where("subject", "is", null))
      .executeTakeFirst();
    return numUpdatedRows > 0n ? { secret, expiresAt } : undefined;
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
