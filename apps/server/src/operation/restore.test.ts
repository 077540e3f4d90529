import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { sql } from "kysely";
import { expect, it } from "vitest";
import { pool, RULES, rule } from "../policy/testing/documents.ts";
import { storeFile } from "../store/sqlite.ts";
import { describeOnBothDatabases, describeOnPostgres } from "../testing/databases.ts";
import { scratchDir } from "../testing/scratch.ts";
import { signedInUser } from "../testing/sign-in.ts";
import { startTestServer } from "../testing/test-server.ts";
import { backUp } from "./backup.ts";
import { createLog } from "./log.ts";
import { migrateToPostgres, restore } from "./restore.ts";

const log = createLog({ logLevel: "silent" });
const gently = { force: false, log };
const forcibly = { force: true, log };
const newFile = () => join(scratchDir(), "usher.backup");
const statusOfRule = async (server, id) => (await server.call("GET", `${RULES}/${id}`)).status;

async function busySite(location) {
  const server = await startTestServer({ ...location, demo: true });
  const ana = await signedInUser(server, "安奈", "editor");
  await server.call("PUT", "/pools", { body: { pools: [pool()] } });
  await server.call("POST", RULES, { ...ana.options, body: rule("kept") });
  return { server, ana };
}

async function backupOf(location) {
  const file = newFile();
  await backUp(location, file, log);
  return file;
}

/** Every row of every table, in an order that does not depend on the database. */
function contentOf(file) {
  const db = new Sqlite(file, { readonly: true });
  const tables = db.prepare("select name from sqlite_schema where type = 'table'").pluck().all();
  const content = tables.map((name) => [
    name,
    db
      .prepare(`select * from "${name}"`)
      .all()
      .map((row) => JSON.stringify(row))
      .sort(),
  ]);
  db.close();
  return Object.fromEntries(content);
}

describeOnBothDatabases("a backup", (database) => {
  it("is taken while the server runs, and restores that moment, sessions included", async () => {
    const location = await database.create();
    const { server, ana } = await busySite(location);
    const file = await backupOf(location);
    await server.call("POST", RULES, { body: rule("later") });
    expect([statSync(file).mode & 0o777, readdirSync(dirname(file))]).toEqual([0o600, ["usher.backup"]]);

    const elsewhere = await database.create();
    await restore(file, elsewhere, gently);
    const restored = await startTestServer(elsewhere);
    expect([await statusOfRule(restored, "kept"), await statusOfRule(restored, "later")]).toEqual([200, 404]);
    expect((await restored.call("GET", "/session", ana.options)).body.name).toBe("安奈");
    expect((await restored.call("POST", RULES, { body: rule("new") })).status).toBe(201);
  });

  it("replaces a store only when forced, and never under a running server", async () => {
    const location = await database.create();
    const { server } = await busySite(location);
    const file = await backupOf(location);
    await server.call("POST", RULES, { body: rule("later") });
    await expect(restore(file, location, forcibly)).rejects.toThrow("Stop it first");
    await server.close();
    await expect.poll(() => restore(file, location, gently).catch(String)).toContain("Add --force");

    const aside = await restore(file, location, forcibly);
    expect(aside !== undefined && existsSync(aside)).toBe(database.dialect === "sqlite");
    expect(await statusOfRule(await startTestServer(location), "later")).toBe(404);
  });

  it("is refused if it is no backup, cut short or from a newer version, and the store stays as it was", async () => {
    const location = await database.create();
    const { server } = await busySite(location);
    const good = await backupOf(location);
    await server.close();
    const fileWith = (bytes) => {
      const file = newFile();
      writeFileSync(file, bytes);
      return file;
    };
    for (const bytes of ["", "rules: []\n".repeat(100), readFileSync(good).subarray(0, 20_000)]) {
      await expect(restore(fileWith(bytes), location, forcibly)).rejects.toThrow("Nothing was changed");
    }
    new Sqlite(good).exec("update store_format set version = 999").close();
    await expect(restore(good, location, forcibly)).rejects.toThrow("newer Usher");
    expect(await statusOfRule(await startTestServer(location), "kept")).toBe(200);
  });

  it("overwrites no file, and makes no store where there is none", async () => {
    const location = await database.create();
    await expect(backUp(location, newFile(), log)).rejects.toThrow(/no (Usher )?store/);
    expect(readdirSync(location.dataDir)).toEqual([]);
    await startTestServer(location);
    await expect(backUp(location, await backupOf(location), log)).rejects.toThrow("exists already");
  });
});

describeOnPostgres("migrating an SQLite store", (database) => {
  it("moves every row of every table, and leaves the source as it was", async () => {
    const location = await database.create();
    const sqlite = { ...location, databaseUrl: undefined };
    const { server } = await busySite(sqlite);
    // More values than one statement can carry.
    await sql`with recursive n(i) as (select 1 union all select i + 1 from n where i < 12000)
      insert into users select i, 'user ' || i, 'viewer', null, i, null from n`.execute(server.services.store.db);
    await expect(migrateToPostgres(location, gently)).rejects.toThrow("Stop it first");
    await server.close();
    const before = readFileSync(storeFile(location.dataDir));

    expect(await migrateToPostgres(location, gently)).toBeGreaterThan(12_000);
    expect(readFileSync(storeFile(location.dataDir)).equals(before)).toBe(true);
    expect(contentOf(await backupOf(location))).toEqual(contentOf(await backupOf(sqlite)));
    await expect(migrateToPostgres(location, gently)).rejects.toThrow("Add --force");
    expect(await statusOfRule(await startTestServer(location), "kept")).toBe(200);
  });
});
