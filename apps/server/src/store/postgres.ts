import { Kysely, PostgresDialect, type PostgresPool, type PostgresPoolClient, sql } from "kysely";
import pg from "pg";
import type { Logger } from "pino";
import { Channels } from "./channels.ts";
import type { NoTables, Store, StoreUser } from "./store.ts";

/** How servers appear in pg_stat_activity. */
export const SERVER_APPLICATION = "usher server";

/** Every channel travels on this one of PostgreSQL's, as `channel payload`. */
const CARRIER = "usher";
const RECONNECT_MS = 250;
const HEARTBEAT_MS = 5000;

const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);

/** Takes the lock until the transaction ends. It has no parameters, so other statements can be sent with it. */
export function lockStatement(lock: string): string {
  // An instance that freezes inside a transaction must not keep the others from its lock.
  // That is set here, because PgBouncer refuses it as a start-up parameter.
  return `select set_config('idle_in_transaction_session_timeout', '30s', true), pg_advisory_xact_lock(hashtextextended(${pg.escapeLiteral(`usher ${lock}`)}, 0))`;
}

export async function connectPostgres(url: string, as: StoreUser, log: Logger): Promise<Store> {
  const settings: pg.ClientConfig = {
    connectionString: url,
    application_name: as === "server" ? SERVER_APPLICATION : "usher command",
    connectionTimeoutMillis: 5000,
    query_timeout: as === "server" ? 30_000 : undefined,
    keepAlive: true,
    types,
  };
  const channels = new Channels(log);
  const stopFollowing = await followNotices(settings, channels, log);

  const pool = new pg.Pool(settings);
  // A broken connection fails the query that is using it. The event would only end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  const db = new Kysely<NoTables>({ dialect: new PostgresDialect({ pool: cautious(pool) }) });

  return {
    db,
    dialect: "postgres",
    transaction: (lock, work) =>
      db.transaction().execute(async (trx) => {
        await sql.raw(lockStatement(lock)).execute(trx);
        return work(trx);
      }),
    async notify(channel, payload, trx) {
      await sql`select pg_notify(${CARRIER}, ${`${channel} ${payload}`})`.execute(trx ?? db);
    },
    listen: (channel, listener) => channels.listen(channel, listener),
    async close() {
      channels.clear();
      await stopFollowing();
      await db.destroy();
    },
  };
}

/** Closes two ways in which the driver would let a write seem committed when it is not. */
function cautious(pool: pg.Pool): PostgresPool {
  async function query(client: pg.PoolClient, text: string, parameters: unknown[]): Promise<pg.QueryResult> {
    const result = await client.query(text, parameters).catch((error: unknown) => {
      // After a timeout the connection may still be in its transaction, which the next borrower would join.
      if (!(error instanceof pg.DatabaseError)) void client.end();
      throw error;
    });
    if (text === "commit" && result.command === "ROLLBACK")
      throw new Error("a statement of the transaction had failed");
    // A text of several statements gives the rows of its last.
    return Array.isArray(result) ? result.at(-1) : result;
  }
  return {
    end: () => pool.end(),
    async connect() {
      const client = await pool.connect();
      // Kysely's type also has a form for cursors, which are not set up.
      const run = (text: string, parameters: unknown[]): unknown => query(client, text, parameters);
      return { query: run as PostgresPoolClient["query"], release: () => client.release() };
    },
  };
}

/** Keeps one connection listening, and has listeners read their state again after each gap. */
async function followNotices(settings: pg.ClientConfig, channels: Channels, log: Logger): Promise<() => Promise<void>> {
  let stopped = false;
  let timer: NodeJS.Timeout | undefined;
  let client: pg.Client;

  async function connect(): Promise<void> {
    const fresh = new pg.Client({ ...settings, query_timeout: HEARTBEAT_MS });
    client = fresh;
    fresh.on("error", () => {});
    fresh.on("notification", ({ payload = "" }) => {
      const space = payload.indexOf(" ");
      channels.deliver(payload.slice(0, space), payload.slice(space + 1));
    });
    try {
      await fresh.connect();
      await fresh.query(`listen ${CARRIER}`);
    } catch (error) {
      void fresh.end();
      throw error;
    }
    // A connection that only listens would never notice that the other end has vanished.
    const heartbeat = setInterval(() => fresh.query("select 1").catch(() => fresh.end()), HEARTBEAT_MS);
    fresh.once("end", () => {
      clearInterval(heartbeat);
      if (!stopped) log.warn("lost the connection to PostgreSQL");
      reconnectSoon();
    });
  }

  function reconnectSoon(): void {
    if (stopped) return;
    timer = setTimeout(() => {
      connect().then(() => {
        log.info("connected to PostgreSQL again");
        channels.resync();
      }, reconnectSoon);
    }, RECONNECT_MS);
  }

  await connect();
  return async () => {
    stopped = true;
    clearTimeout(timer);
    await client.end();
  };
}
