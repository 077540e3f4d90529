import type { Kysely, Transaction } from "kysely";

export type Dialect = "sqlite" | "postgres";

export type StoreUser = "server" | "command";

/** Features add the types of their own tables with `withTables`. */
export type NoTables = Record<never, never>;
export type Database = Kysely<NoTables>;
export type StoreTransaction = Transaction<NoTables>;

/** Called with each payload, and with `null` when some may have been missed and the state should be read again. */
export type ChannelListener = (payload: string | null) => void | Promise<void>;

export interface Store {
  db: Database;
  dialect: Dialect;
  /**
   * Runs `work` in a transaction that excludes every other of the same name, on every instance.
   * Inside, query only through `trx`: SQLite has one connection, and `db` would wait for it for ever.
   */
  transaction<T>(lock: string, work: (trx: StoreTransaction) => Promise<T>): Promise<T>;
  /**
   * Tells the channel's listeners on every instance, this one included, in under 7,000 bytes.
   * With `trx`, they are told when and if it commits.
   */
  notify(channel: string, payload: string, trx?: StoreTransaction): Promise<void>;
  /** Returns the function that stops listening. */
  listen(channel: string, listener: ChannelListener): () => void;
  close(): Promise<void>;
}
