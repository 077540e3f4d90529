import { closeSync, fsyncSync, mkdtempSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { createPrivateFile } from "../store/sqlite.ts";

/** Gives `work` an empty private file under `dir`, so that a half-made store never stands under a real name. */
export async function withStagingFile<T>(dir: string, work: (file: string) => Promise<T>): Promise<T> {
  const staging = mkdtempSync(join(dir, ".usher-"));
  try {
    const file = join(staging, "usher.db");
    createPrivateFile(file);
    return await work(file);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** Copies a database as of one moment, without holding up a server that is writing to it. */
export function snapshotSqlite(source: string, emptyFile: string): void {
  const connection = new Sqlite(source, { fileMustExist: true });
  try {
    connection.prepare("vacuum into ?").run(emptyFile);
  } finally {
    connection.close();
  }
}

export function moveDurably(file: string, target: string): void {
  flush(file);
  renameSync(file, target);
  // Windows cannot open a directory, and has no need to.
  if (process.platform !== "win32") flush(dirname(target));
}

function flush(path: string): void {
  const descriptor = openSync(path, process.platform === "win32" ? "r+" : "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
