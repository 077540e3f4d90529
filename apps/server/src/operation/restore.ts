import { existsSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { sql } from "kysely";
import type { Logger } from "pino";
import { OperatorError } from "../operator-error.ts";
import { copyTables, listTables } from "../store/copy-tables.ts";
import { connectStore, requireStoreFile, type StoreLocation } from "../store/open-store.ts";
import { SERVER_APPLICATION } from "../store/postgres.ts";
import { connectSqlite, lockDataDir, storeFile } from "../store/sqlite.ts";
import type { Store } from "../store/store.ts";
import { readFormat, runMigrations, upgrade } from "../store/upgrade.ts";
import { moveDurably, snapshotSqlite, withStagingFile } from "./staging.ts";

export interface RestoreOptions {
  /** Replace a store that is there already. */
  force: boolean;
  log: Logger;
}

/** Makes a backup the store, whole or not at all. Returns where a replaced SQLite store was put. */
export async function restore(
  backup: string,
  location: StoreLocation,
  options: RestoreOptions,
): Promise<string | undefined> {
  if (!existsSync(backup)) throw new OperatorError(`There is no file ${backup}.`);
  if (location.databaseUrl === undefined) return restoreSqlite(backup, location.dataDir, options);
  await loadPostgres(backup, location, options);
  return undefined;
}

/** Copies a stopped server's SQLite store into PostgreSQL, and leaves it as it was. Returns the number of rows. */
export async function migrateToPostgres(location: StoreLocation, options: RestoreOptions): Promise<number> {
  if (location.databaseUrl === undefined) {
    throw new OperatorError("Set USHER_DATABASE_URL to the PostgreSQL database that is to take the store.");
  }
  const file = requireStoreFile(location.dataDir);
  const unlock = lockDataDir(location.dataDir);
  return loadPostgres(file, location, options).finally(unlock);
}

async function restoreSqlite(
  backup: string,
  dataDir: string,
  { force, log }: RestoreOptions,
): Promise<string | undefined> {
  const file = storeFile(dataDir);
  const unlock = lockDataDir(dataDir);
  return withStagingFile(dataDir, async (staged) => {
    const aside = existsSync(file)
      ? `${file}.replaced-${new Date().toISOString().replaceAll(/[-:.]/g, "")}`
      : undefined;
    if (aside && !force) throw new OperatorError(`${dataDir} holds a store already. Add --force to replace it.`);
    await (await openCheckedCopy(backup, staged, log)).close();

    // The old log goes with the old store: left here, it would be replayed into the new one.
    for (const suffix of ["", "-wal", "-shm"].filter((each) => existsSync(file + each))) {
      if (aside) renameSync(file + suffix, aside + suffix);
      else rmSync(file + suffix);
    }
    moveDurably(staged, file);
    return aside;
  }).finally(unlock);
}

function loadPostgres(source: string, location: StoreLocation, { force, log }: RestoreOptions): Promise<number> {
  return withStagingFile(tmpdir(), async (staged) => {
    const copy = await openCheckedCopy(source, staged, log);
    let postgres: Store | undefined;
    try {
      postgres = await connectStore(location, "command", log);
      return await postgres.transaction("upgrade", async (trx) => {
        const servers = await sql`select 1 from pg_stat_activity
          where datname = current_database() and application_name = ${SERVER_APPLICATION}`.execute(trx);
        if (servers.rows.length > 0) throw new OperatorError("An Usher server is using the database. Stop it first.");
        if ((await readFormat(trx, "postgres")) > 0 && !force) {
          throw new OperatorError("The database holds a store already. Add --force to replace it.");
        }
        await runMigrations(trx, "postgres");
        return copyTables(await listTables(copy.db), copy.db, "sqlite", trx);
      });
    } finally {
      await postgres?.close();
      await copy.close();
    }
  });
}

/** A copy of `source` in this version's format. Copying reads every row, so damage shows here. */
async function openCheckedCopy(source: string, emptyFile: string, log: Logger): Promise<Store> {
  const notABackup = (cause: string): OperatorError =>
    new OperatorError(`Cannot read ${source} as an Usher store: ${cause}. Nothing was changed.`);
  try {
    snapshotSqlite(source, emptyFile);
  } catch (error) {
    throw notABackup((error as Error).message);
  }
  const copy = connectSqlite(emptyFile, log);
  try {
    if ((await readFormat(copy.db, "sqlite")) === 0) throw notABackup("it has none of Usher's tables");
    const { rows } = await sql<{ integrity_check: string }>`pragma integrity_check(1)`.execute(copy.db);
    if (rows[0]?.integrity_check !== "ok") throw notABackup(`it is damaged (${rows[0]?.integrity_check})`);
    await upgrade(copy);
    return copy;
  } catch (error) {
    await copy.close();
    throw error;
  }
}
