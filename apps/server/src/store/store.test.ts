import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { sql } from "kysely";
import { expect, it } from "vitest";
import { createLog } from "../operation/log.ts";
import { describeOnBothDatabases, describeOnPostgres, testPostgres } from "../testing/databases.ts";
import { atEnd, scratchDir } from "../testing/scratch.ts";
import { storageFailure } from "./failures.ts";
import { openStore } from "./open-store.ts";
import { storeFile } from "./sqlite.ts";
import { FORMAT } from "./upgrade.ts";

async function open(location) {
  const store = await openStore(location, createLog({ logLevel: "silent" }));
  atEnd(store.close);
  return store;
}

async function withCounter(store) {
  await sql`create table counter (n bigint)`.execute(store.db);
  await sql`insert into counter values (${2 ** 50})`.execute(store.db);
  return store;
}

const count = async (db) => (await sql`select n from counter`.execute(db)).rows[0].n;

const increment = (store) =>
  store.transaction("counter", async (trx) => {
    const n = await count(trx);
    await setTimeout(2);
    await sql`update counter set n = ${n + 1}`.execute(trx);
  });

describeOnBothDatabases("the store", (database) => {
  it("runs transactions of one name one after another, and reads big integers as numbers", async () => {
    const store = await withCounter(await open(await database.create()));
    await Promise.all(Array.from({ length: 20 }, () => increment(store)));
    expect(await count(store.db)).toBe(2 ** 50 + 20);
  });

  it("tells listeners of what was committed, and not of what was rolled back", async () => {
    const store = await open(await database.create());
    const heard = [];
    store.listen("news", (payload) => void heard.push(payload));
    const failing = store.transaction("a", async (trx) => {
      await store.notify("news", "undone", trx);
      throw new Error("no");
    });
    await expect(failing).rejects.toThrow("no");
    await store.notify("other", "unrelated");
    await store.transaction("a", (trx) => store.notify("news", "two words", trx));
    await expect.poll(() => heard).toEqual(["two words"]);
  });

  it("asks a listener that failed to read its state again", async () => {
    const store = await open(await database.create());
    const heard = [];
    store.listen("news", (payload) => {
      if (heard.push(payload) === 1) throw new Error("missed");
    });
    await store.notify("news", "first");
    await expect.poll(() => heard).toEqual(["first", null]);
  });

  it("refuses a store from a newer version", async () => {
    const location = await database.create();
    const store = await open(location);
    await sql`update store_format set version = ${FORMAT + 1}`.execute(store.db);
    await store.close();
    const bytes = () => store.dialect === "sqlite" && readFileSync(storeFile(location.dataDir)).toString("base64");
    const before = bytes();
    await expect(open(location)).rejects.toThrow("written by a newer Usher");
    expect(bytes()).toBe(before);
  });
});

describeOnPostgres("stores of two instances", (database) => {
  it("can both start on an empty database, and share their locks", async () => {
    const location = await database.create();
    const stores = await Promise.all([open(location), open(location)]);
    await withCounter(stores[0]);
    await Promise.all(Array.from({ length: 20 }, (_, n) => increment(stores[n % 2])));
    expect(await count(stores[1].db)).toBe(2 ** 50 + 20);
  });

  it("do not lend out a connection that timed out inside a transaction", async () => {
    const location = await database.create();
    const holder = await withCounter(await open(location));
    const waiter = await open({ databaseUrl: `${location.databaseUrl}?query_timeout=2000` });
    await holder.transaction("counter", () => expect(increment(waiter)).rejects.toSatisfy(storageFailure));
    await sql`update counter set n = 7`.execute(waiter.db);
    expect(await count(holder.db)).toBe(7);
  });

  it("do not report a commit that PostgreSQL turned into a rollback", async () => {
    const store = await open(await database.create());
    const swallowing = store.transaction("a", (trx) => sql`select 1 / 0`.execute(trx).catch(() => {}));
    await expect(swallowing).rejects.toThrow("had failed");
  });

  it("tell listeners to read again after the database restarts, then hear each other as before", async () => {
    const location = await database.create();
    const [one, other] = [await open(location), await open(location)];
    const heard = [];
    one.listen("news", (payload) => void heard.push(payload));
    await (await testPostgres()).restart();
    await expect.poll(() => heard).toEqual([null]);
    await other.notify("news", "after");
    await expect.poll(() => heard).toEqual([null, "after"]);
  });
});

it("commits to SQLite durably, in files that only their owner can read", async () => {
  const dataDir = join(scratchDir(), "new");
  const { db } = await open({ dataDir });
  const settings = await sql`select * from pragma_journal_mode, pragma_synchronous`.execute(db);
  expect(settings.rows).toEqual([{ journal_mode: "wal", synchronous: 2 }]);
  const modes = Object.fromEntries(
    [".", ...readdirSync(dataDir)].map((name) => [name, statSync(join(dataDir, name)).mode & 0o777]),
  );
  expect(modes).toEqual({
    ".": 0o700,
    "usher.db": 0o600,
    "usher.db-shm": 0o600,
    "usher.db-wal": 0o600,
    "usher.lock": 0o600,
  });
});

describeOnPostgres("a connection", (database) => {
  it("limits idleness only inside its transactions, since PgBouncer refuses that as a start-up parameter", async () => {
    const store = await open(await database.create());
    const limit = async (db) =>
      Object.values((await sql`show idle_in_transaction_session_timeout`.execute(db)).rows[0]);
    expect([await store.transaction("any", limit), await limit(store.db)]).toEqual([["30s"], ["0"]]);
  });
});
