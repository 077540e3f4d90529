import { closeSync, mkdirSync, openSync, statSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { CompiledQuery, type DatabaseConnection, type Driver, Kysely, SqliteDialect, SqliteDriver } from "kysely";
import type { Logger } from "pino";
import { OperatorError } from "../operator-error.ts";
import { Channels } from "./channels.ts";
import { StoreLostError } from "./failures.ts";
import type { NoTables, Store, StoreTransaction } from "./store.ts";

const CACHED_STATEMENTS = 500;

export const storeFile = (dataDir: string): string => join(dataDir, "usher.db");

/** SQLite gives its journal files the mode of the database, so creating that one privately covers them all. */
export function createPrivateFile(file: string): void {
  if (!statSync(file, { throwIfNoEntry: false })) closeSync(openSync(file, "a", 0o600));
}

/**
 * Keeps other servers out of the directory until the returned function is called.
 * It is the operating system's lock on a file, so a process that is killed leaves nothing to clean up.
 */
export function lockDataDir(dataDir: string): () => void {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const file = join(dataDir, "usher.lock");
  createPrivateFile(file);
  const lock = new Sqlite(file, { timeout: 500 });
  try {
    lock.exec("pragma journal_mode = memory; begin exclusive");
  } catch (error) {
    lock.close();
    if ((error as NodeJS.ErrnoException).code !== "SQLITE_BUSY") throw error;
    throw new OperatorError(
      `Another Usher is using the store in ${dataDir}. Stop it first, or choose another directory with --data. Only PostgreSQL can be shared.`,
    );
  }
  return () => void lock.close();
}

function dialectFor(connection: Sqlite.Database, file: string): SqliteDialect {
  const inode = statSync(file).ino;
  const statements = new Map<string, Sqlite.Statement>();
  const database = {
    close: (): void => void connection.close(),
    prepare(sql: string): Sqlite.Statement {
      // SQLite would go on committing to a file that has been deleted.
      if ((sql === "commit" || !connection.inTransaction) && statSync(file, { throwIfNoEntry: false })?.ino !== inode) {
        throw new StoreLostError(`${file} was removed or replaced while Usher was running`);
      }
      const cached = statements.get(sql);
      if (cached && !cached.busy) return cached;
      if (statements.size >= CACHED_STATEMENTS) statements.clear();
      const statement = connection.prepare(sql);
      statements.set(sql, statement);
      return statement;
    },
  };

  class WritingDriver extends SqliteDriver {
    /** Takes the write lock at once: a transaction that read first could not wait for a command-line writer. */
    override async beginTransaction(on: DatabaseConnection): Promise<void> {
      await on.executeQuery(CompiledQuery.raw("begin immediate"));
    }
    /** On a full disk SQLite has rolled back already, and a second try would hide the cause. */
    override async rollbackTransaction(on: DatabaseConnection): Promise<void> {
      if (connection.inTransaction) await super.rollbackTransaction(on);
    }
  }
  return Object.assign(new SqliteDialect({ database }), {
    createDriver: (): Driver => new WritingDriver({ database }),
  });
}

export function connectSqlite(file: string, log: Logger): Store {
  createPrivateFile(file);
  const connection = new Sqlite(file);
  try {
    connection.exec("pragma synchronous = full; pragma foreign_keys = on; pragma journal_size_limit = 67108864");
  } catch (error) {
    connection.close();
    throw error;
  }
  const db = new Kysely<NoTables>({ dialect: dialectFor(connection, file) });
  const channels = new Channels(log);
  const unsent = new WeakMap<StoreTransaction, [string, string][]>();

  return {
    db,
    dialect: "sqlite",
    async transaction(_lock, work) {
      const notices: [string, string][] = [];
      const result = await db.transaction().execute((trx) => {
        unsent.set(trx, notices);
        return work(trx);
      });
      for (const [channel, payload] of notices) channels.deliver(channel, payload);
      return result;
    },
    async notify(channel, payload, trx) {
      if (!trx) return channels.deliver(channel, payload);
      const notices = unsent.get(trx);
      if (!notices) throw new Error("notify needs the very transaction that store.transaction passed in");
      notices.push([channel, payload]);
    },
    listen: (channel, listener) => channels.listen(channel, listener),
    async close() {
      channels.clear();
      await db.destroy();
      connection.close();
    },
  };
}
