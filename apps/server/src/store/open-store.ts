import { statSync } from "node:fs";
import { sql } from "kysely";
import type { Logger } from "pino";
import type { Config } from "../config.ts";
import { OperatorError } from "../operator-error.ts";
import { connectSqlite, lockDataDir, storeFile } from "./sqlite.ts";
import type { Store, StoreUser } from "./store.ts";
import { readFormat, upgrade } from "./upgrade.ts";

export type StoreLocation = Pick<Config, "dataDir" | "databaseUrl">;

export async function connectStore(location: StoreLocation, as: StoreUser, log: Logger): Promise<Store> {
  try {
    if (location.databaseUrl === undefined) return connectSqlite(storeFile(location.dataDir), log);
    const { connectPostgres } = await import("./postgres.ts");
    return await connectPostgres(location.databaseUrl, as, log);
  } catch (error) {
    throw cannotOpen(location, error);
  }
}

export function requireStoreFile(dataDir: string): string {
  const file = storeFile(dataDir);
  if (statSync(file, { throwIfNoEntry: false })) return file;
  throw new OperatorError(`There is no store in ${dataDir}. Give the server's directory with --data.`);
}

/** Lends a command the store as it is, with no lock and no upgrade, so that it can work beside a running server. */
export async function withExistingStore<T>(
  location: StoreLocation,
  log: Logger,
  work: (store: Store) => Promise<T>,
): Promise<T> {
  if (location.databaseUrl === undefined) requireStoreFile(location.dataDir);
  const store = await connectStore(location, "command", log);
  try {
    if ((await readFormat(store.db, store.dialect)) === 0)
      throw new OperatorError("The database holds no Usher store.");
    return await work(store);
  } finally {
    await store.close();
  }
}

/** Opens the store for a server: created if need be, brought up to this format and, on SQLite, held alone. */
export async function openStore(location: StoreLocation, log: Logger): Promise<Store> {
  let unlock: (() => void) | undefined;
  let store: Store | undefined;
  const close = async (): Promise<void> => {
    await store?.close();
    unlock?.();
  };
  try {
    if (location.databaseUrl === undefined) unlock = lockDataDir(location.dataDir);
    store = await connectStore(location, "server", log);
    await readFormat(store.db, store.dialect);
    if (store.dialect === "sqlite") await sql`pragma journal_mode = wal`.execute(store.db);
    else await requireUnicode(store);
    await upgrade(store);
    return { ...store, close };
  } catch (error) {
    await close();
    throw cannotOpen(location, error);
  }
}

async function requireUnicode(postgres: Store): Promise<void> {
  const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(postgres.db);
  const encoding = rows[0]?.server_encoding;
  // SQL_ASCII stores whatever bytes it is given.
  if (encoding !== "UTF8" && encoding !== "SQL_ASCII")
    throw new Error(`its encoding is ${encoding}, and Usher needs UTF8`);
}

function cannotOpen({ dataDir, databaseUrl }: StoreLocation, error: unknown): OperatorError {
  if (error instanceof OperatorError) return error;
  const { message, code } = error as NodeJS.ErrnoException;
  const place = databaseUrl === undefined ? `the store in ${dataDir}` : "the database of USHER_DATABASE_URL";
  return new OperatorError(`Cannot open ${place}: ${message || code}`, { cause: error });
}
