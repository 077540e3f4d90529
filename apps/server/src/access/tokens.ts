import { randomUUID } from "node:crypto";
import type { Kysely } from "kysely";
import type { Core } from "../core.ts";
import type { Caller, Role } from "../http/caller.ts";
import { hashSecret, newSecret } from "./secrets.ts";
import type { AccessTables } from "./tables.ts";

export interface ApiToken {
  id: string;
  name: string;
  role: Role;
  createdBy: string;
  createdAt: string;
}

const CHANNEL = "tokens";

/** Bearer tokens. Every hash is held in memory, so that checking one costs no query. */
export class Tokens {
  private readonly db: Kysely<AccessTables>;
  private callers = new Map<string, Caller>();
  private loading: Promise<void> = Promise.resolve();

  constructor(private readonly core: Pick<Core, "config" | "store" | "now">) {
    this.db = core.store.db.withTables<AccessTables>();
  }

  /** Loads the tokens and keeps them current until the returned function is called. */
  async follow(): Promise<() => void> {
    const stop = this.core.store.listen(CHANNEL, () => this.reload());
    await this.reload();
    return stop;
  }

  callerWithHash(hash: string): Caller | undefined {
    return this.callers.get(hash);
  }

  async list(): Promise<ApiToken[]> {
    const rows = await this.db.selectFrom("api_tokens").selectAll().orderBy("created_at").orderBy("name").execute();
    return rows.map(toToken);
  }

  /** The only time that the secret is known. Undefined if the name is taken, as those of the two variables are. */
  async create(name: string, role: Role, createdBy: string): Promise<(ApiToken & { secret: string }) | undefined> {
    if (name === "admin" || name === "scheduler") return undefined;
    const secret = `usher_${newSecret()}`;
    const values = { id: randomUUID(), name, role, hash: hashSecret(secret), created_by: createdBy };
    const row = await this.change((db) =>
      db
        .insertInto("api_tokens")
        .values({ ...values, created_at: this.core.now() })
        .onConflict((conflict) => conflict.doNothing())
        .returningAll()
        .executeTakeFirst(),
    );
    return row && { ...toToken(row), secret };
  }

  async revoke(id: string): Promise<ApiToken | undefined> {
    const row = await this.change((db) =>
      db.deleteFrom("api_tokens").where("id", "=", id).returningAll().executeTakeFirst(),
    );
    return row && toToken(row);
  }

  private async change<T>(write: (db: Kysely<AccessTables>) => Promise<T>): Promise<T> {
    const { store } = this.core;
    const result = await store.transaction(CHANNEL, async (trx) => {
      await store.notify(CHANNEL, "", trx);
      return write(trx.withTables<AccessTables>());
    });
    await this.reload();
    return result;
  }

  /** One load at a time, so that a slow one cannot bring a revoked token back. */
  private reload(): Promise<void> {
    const load = async (): Promise<void> => {
      const { adminToken, schedulerToken } = this.core.config;
      const rows = await this.db.selectFrom("api_tokens").select(["hash", "name", "role"]).execute();
      if (adminToken) rows.push({ hash: hashSecret(adminToken), name: "admin", role: "admin" });
      if (schedulerToken) rows.push({ hash: hashSecret(schedulerToken), name: "scheduler", role: "scheduler" });
      this.callers = new Map(rows.map(({ hash, name, role }) => [hash, { name: `token:${name}`, role, via: "token" }]));
    };
    this.loading = this.loading.then(load, load);
    return this.loading;
  }
}

function toToken({ id, name, role, created_by, created_at }: AccessTables["api_tokens"]): ApiToken {
  return { id, name, role, createdBy: created_by, createdAt: new Date(created_at).toISOString() };
}
