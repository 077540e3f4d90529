import type { Kysely } from "kysely";
import type { Store } from "../store/store.ts";

type Tables = { poll_claims: { server: string; claimed_at: number } };

/** Instances share the polling: for each server and interval, the first to claim it runs the program. */
export class PollClaims {
  readonly #db: Kysely<Tables>;

  constructor(store: Store) {
    this.#db = store.db.withTables<Tables>();
  }

  async claim(server: string, now: number, intervalMs: number): Promise<boolean> {
    const claimed = await this.#db
      .insertInto("poll_claims")
      .values({ server, claimed_at: now })
      .onConflict((conflict) =>
        conflict
          .column("server")
          .doUpdateSet({ claimed_at: now })
          // A claim from the future was made before a clock was put back, and must not stop polling until then.
          .where((row) =>
            row.or([
              row("poll_claims.claimed_at", "<=", now - intervalMs),
              row("poll_claims.claimed_at", ">", now + intervalMs),
            ]),
          ),
      )
      .returning("server")
      .executeTakeFirst();
    return claimed !== undefined;
  }

  async servers(): Promise<string[]> {
    return (await this.#db.selectFrom("poll_claims").select("server").execute()).map(({ server }) => server);
  }

  async drop(servers: string[]): Promise<void> {
    await this.#db.deleteFrom("poll_claims").where("server", "in", servers).execute();
  }
}
