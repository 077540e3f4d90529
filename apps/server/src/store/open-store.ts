import { sql } from "kysely";
import type { Logger } from "pino";
import type { Config } from "../config.ts";
import { OperatorError } from "../operator-error.ts";
import { connectSqlite, lockDataDir, storeFile } from "./sqlite.ts";
import type { Store } from "./store.ts";
import { readFormat, upgrade } from "./upgrade.ts";

export type StoreLocation = Pick<Config, "dataDir" | "databaseUrl">;

/** Connects without a lock or a change, as a command does beside a running server. */
export async function connectStore({ dataDir, databaseUrl }: StoreLocation, log: Logger): Promise<Store> {
  if (databaseUrl === undefined) return connectSqlite(storeFile(dataDir), log);
  const { connectPostgres } = await import("./postgres.ts");
  return connectPostgres(databaseUrl, log);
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
    store = await connectStore(location, log);
    await readFormat(store.db, store.dialect);
    if (store.dialect === "sqlite") await sql`pragma journal_mode = wal`.execute(store.db);
    await upgrade(store);
    return { ...store, close };
  } catch (error) {
    await close();
    throw cannotOpen(location, error);
  }
}

export function cannotOpen({ dataDir, databaseUrl }: StoreLocation, error: unknown): OperatorError {
  if (error instanceof OperatorError) return error;
  const { message, code } = error as NodeJS.ErrnoException;
  const place = databaseUrl === undefined ? `the store in ${dataDir}` : "the database of USHER_DATABASE_URL";
  return new OperatorError(`Cannot open ${place}: ${message || code}`, { cause: error });
}
