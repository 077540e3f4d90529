import { execFile, execFileSync } from "node:child_process";
import { chownSync, existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { atEnd, freePort, scratchDir } from "./scratch.ts";

const DEBIAN = "/usr/lib/postgresql";
const debianDirs = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
const binDir = [...debianDirs, ...(process.env.PATH ?? "").split(delimiter)].find((dir) =>
  existsSync(join(dir, "initdb")),
);

export const postgresInstalled = binDir !== undefined;

export interface TestPostgres {
  /** The URL of a new, empty database. */
  createDatabase(): Promise<string>;
  /** Stops at once, without a checkpoint, as a crash would. */
  stop(): Promise<void>;
  start(): Promise<void>;
  restart(): Promise<void>;
}

/** A throwaway PostgreSQL on loopback, removed when the test file ends. */
export async function startPostgres({ durable = false } = {}): Promise<TestPostgres> {
  const dir = scratchDir();
  const port = await freePort();
  // PostgreSQL refuses to run as root.
  const idOf = (flag: string): number => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  const owner = process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
  if (owner) chownSync(dir, owner.uid, owner.gid);

  const run = async (program: string, ...args: string[]): Promise<void> => {
    await promisify(execFile)(join(binDir ?? "", program), ["-D", join(dir, "data"), ...args], { cwd: dir, ...owner });
  };
  // A file's servers all stay up until its last test, each with its own connections.
  const options = `-p ${port} -h 127.0.0.1 -k ${dir} -c max_connections=400 -c fsync=${durable ? "on" : "off"}`;
  const start = (): Promise<void> => run("pg_ctl", "-w", "-l", join(dir, "log"), "-o", options, "start");
  const stop = (): Promise<void> => run("pg_ctl", "-w", "-m", "immediate", "stop");
  const urlOf = (database: string): string => `postgres://usher@127.0.0.1:${port}/${database}`;

  await run("initdb", "-U", "usher", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
  await start();
  atEnd(() => stop().catch(() => {}));

  let databases = 0;
  return {
    start,
    stop,
    restart: () => stop().then(start),
    async createDatabase() {
      const name = `test_${++databases}`;
      const client = new pg.Client(urlOf("postgres"));
      await client.connect();
      await client.query(`create database ${name}`).finally(() => client.end());
      return urlOf(name);
    },
  };
}
