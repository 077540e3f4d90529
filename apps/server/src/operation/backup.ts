import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Logger } from "pino";
import { OperatorError } from "../operator-error.ts";
import { copyTables, listTables } from "../store/copy-tables.ts";
import { type StoreLocation, withExistingStore } from "../store/open-store.ts";
import { connectSqlite, storeFile } from "../store/sqlite.ts";
import type { Store } from "../store/store.ts";
import { readFormat, runMigrations } from "../store/upgrade.ts";
import { moveDurably, snapshotSqlite, withStagingFile } from "./staging.ts";

/** Writes the whole store, as of one moment, to a new SQLite file. Servers keep running. */
export async function backUp(location: StoreLocation, file: string, log: Logger): Promise<void> {
  const dir = dirname(resolve(file));
  if (existsSync(file)) throw new OperatorError(`${file} exists already. Name a new file for the backup.`);
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) throw new OperatorError(`${dir} is not a directory.`);

  await withExistingStore(location, log, (store) =>
    withStagingFile(dir, async (staged) => {
      if (store.dialect === "sqlite") snapshotSqlite(storeFile(location.dataDir), staged);
      else await snapshotPostgres(store, staged, log);
      moveDurably(staged, file);
    }),
  );
}

async function snapshotPostgres(postgres: Store, emptyFile: string, log: Logger): Promise<void> {
  const copy = connectSqlite(emptyFile, log);
  const snapshot = postgres.db.transaction().setIsolationLevel("repeatable read");
  try {
    await snapshot.execute((from) =>
      copy.transaction("backup", async (to) => {
        await runMigrations(to, "sqlite", await readFormat(from, "postgres"));
        await copyTables(await listTables(to), from, "postgres", to);
      }),
    );
  } finally {
    await copy.close();
  }
}
