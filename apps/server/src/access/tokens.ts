import { randomUUID } from "node:crypto";
import type { Kysely } from "kysely";
import type { Core } from "../core.ts";
import type { Caller, Role } from "../http/caller.ts";
import { sharedCall } from "../http/shared-call.ts";
import { betweenLiveCommits } from "../store/journal-lock.ts";
import { isSameName } from "./names.ts";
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
  private ids = new Set<string>();
  private readonly listeners = new Set<() => void>();
  /** The ids of the stored tokens that `callers` holds, in order. A token never changes, so they tell whether it is current. */
  loadedIds = "";

  constructor(private readonly core: Pick<Core, "config" | "store" | "now">) {
    this.db = core.store.db.withTables<AccessTables>();
  }

  /** Loads the tokens and keeps them current until the returned function is called. */
  async follow(): Promise<() => void> {
    const stop = this.core.store.listen(CHANNEL, () => this.reload());
    await this.reload();
    return stop;
  }

  callerWith(secret: string): Caller | undefined {
    return this.callers.get(hashSecret(secret));
  }

  isValid(id: string): boolean {
    return this.ids.has(id);
  }

  /** Returns the function that stops listening. */
  onRevoke(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  async list(): Promise<ApiToken[]> {
    const rows = await this.db.selectFrom("api_tokens").selectAll().orderBy("created_at").orderBy("name").execute();
    return rows.map(toToken);
  }

  /** The only time that the secret is known. Undefined if the name is taken, as those of the two variables are. */
  async create(name: string, role: Role, createdBy: string): Promise<(ApiToken & { secret: string }) | undefined> {
    const secret = `usher_${newSecret()}`;
    const values = { id: randomUUID(), name, role, hash: hashSecret(secret), created_by: createdBy };
    const row = await this.change(async (db) => {
      const names = (await db.selectFrom("api_tokens").select("name").execute()).map((token) => token.name);
      if (["admin", "scheduler", ...names].some((taken) => isSameName(taken, name))) return undefined;
      return db
        .insertInto("api_tokens")
        .values({ ...values, created_at: this.core.now() })
        .returningAll()
        .executeTakeFirst();
    });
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
      const written = await write(trx.withTables<AccessTables>());
      await betweenLiveCommits(store, trx);
      return written;
    });
    await this.reload();
    return result;
  }

  /** One load at a time, so that a slow one cannot bring a revoked token back. */
  readonly reload = sharedCall(async (): Promise<void> => {
    const { adminToken, schedulerToken } = this.core.config;
    const rows = await this.db.selectFrom("api_tokens").select(["id", "hash", "name", "role"]).orderBy("id").execute();
    this.loadedIds = rows.map(({ id }) => id).join();
    for (const [role, secret] of [
      ["admin", adminToken],
      ["scheduler", schedulerToken],
    ] as const) {
      if (secret) rows.push({ id: role, hash: hashSecret(secret), name: role, role });
    }
    this.callers = new Map(
      rows.map(({ id, hash, name, role }) => [hash, { id, name: `token:${name}`, role, via: "token" }]),
    );
    const before = this.ids;
    this.ids = new Set(rows.map(({ id }) => id));
    if ([...before].some((id) => !this.ids.has(id))) for (const listener of this.listeners) listener();
  });
}

function toToken({ id, name, role, created_by, created_at }: AccessTables["api_tokens"]): ApiToken {
  return { id, name, role, createdBy: created_by, createdAt: new Date(created_at).toISOString() };
}
