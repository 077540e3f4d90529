// Each fixture is an `usher backup` of a small site, which every later version must open whole.
// A new format adds a fixture beside the old ones. Its secrets are stored as the hashes of the words used below.

import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { MINUTE_MS } from "@usher/engine";
import Sqlite from "better-sqlite3";
import { beforeAll, expect, it } from "vitest";
import { createLog } from "../operation/log.ts";
import { restore } from "../operation/restore.ts";
import { idsOf, LIC01, RULES, request, rule } from "../policy/testing/documents.ts";
import { describeOnBothDatabases, type TestDatabase } from "../testing/databases.ts";
import { scratchDir } from "../testing/scratch.ts";
import { redeem } from "../testing/sign-in.ts";
import { startTestServer, type TestServer } from "../testing/test-server.ts";
import { copyTables, listTables } from "./copy-tables.ts";
import { connectStore, type StoreLocation } from "./open-store.ts";
import { connectSqlite, storeFile } from "./sqlite.ts";
import { FORMAT, readFormat, runMigrations } from "./upgrade.ts";

const fixture = (format) => fileURLToPath(new URL(`./fixtures/format-${format}.db`, import.meta.url));

it("has a fixture with this format's very tables, so a migration cannot change unnoticed", async () => {
  const schemaOf = (file) => {
    const db = new Sqlite(file);
    const statements = db.prepare("select sql from sqlite_schema order by name").pluck().all();
    db.close();
    return statements;
  };
  const copy = join(scratchDir(), "copy.db");
  copyFileSync(fixture(FORMAT), copy);
  const fresh = await startTestServer();
  await fresh.close();
  expect(schemaOf(storeFile(fresh.services.config.dataDir))).toEqual(schemaOf(copy));
});

/** Keeps the format, unlike a restore, so that the migrations run on PostgreSQL itself. */
async function copyIntoPostgres(location: StoreLocation): Promise<void> {
  const log = createLog({ logLevel: "silent" });
  const sqlite = connectSqlite(storeFile(location.dataDir), log);
  const postgres = await connectStore(location, "command", log);
  await postgres.transaction("upgrade", async (trx) => {
    await runMigrations(trx, "postgres", await readFormat(sqlite.db, "sqlite"));
    await copyTables(await listTables(sqlite.db), sqlite.db, "sqlite", trx);
  });
  await Promise.all([sqlite.close(), postgres.close()]);
}

async function open(database: TestDatabase, name: string): Promise<TestServer> {
  const location = await database.create();
  copyFileSync(fixture(name), storeFile(location.dataDir));
  if (database.dialect === "postgres") await copyIntoPostgres(location);
  return startTestServer({ ...location, now: () => Date.parse("2027-03-01T09:05:00Z") });
}

// Its jobs of two licences were admitted, partly released and asked for again, before its snapshot and after.
// The JSON beside it is what format 6 answered.
describeOnBothDatabases("format 6's journal of jobs", (database) => {
  const before = JSON.parse(readFileSync(fixture("6-jobs").replace(/db$/, "json"), "utf8"));
  const batch = (user, id) => ({
    body: {
      requests: ["MATLAB", "Simulink"].map((feature) => ({ ...request, feature, user })),
      job: { scheduler: "slurm", id },
    },
  });

  it("gives the same seats, holders and decisions, under the same ids", async () => {
    let server = await open(database, "6-jobs");
    for (const _ of ["as converted", "from a new snapshot"]) {
      const get = async (path) => (await server.call("GET", path)).body;
      expect(await get("/stats")).toMatchObject({ pools: before.pools, decisions: before.counts });
      const byId = (a, b) => String(a.id).localeCompare(String(b.id));
      expect((await get("/live/holders")).holders.sort(byId)).toEqual(before.holders.sort(byId));
      const { decisions } = await get("/live/decisions");
      expect(decisions.filter(({ step }) => step !== "release")).toEqual(before.decisions);
      expect(decisions.filter(({ step }) => step === "release")).toMatchObject([
        { by: "token:admin", request: { user: "cy" } },
      ]);
      await server.services.live.housekeep("all");
      server = await server.restart();
    }
  });

  it("counts a desktop's checkout once when the first poll shows it with its handle", async () => {
    const { call, services } = await open(database, "6-jobs");
    const outside = async () => {
      const { requests } = await services.history.traffic({ from: 0, to: Date.parse("2028-01-01") });
      return requests.filter(({ outside }) => outside).map(({ user, atMs }) => [user, atMs]);
    };
    const upgraded = await outside();
    const checkouts = [{ user: "flo", host: "ws1", seats: 1, id: "41" }];
    const features = [{ vendor: "MLM", feature: "MATLAB", total: 10, inUse: 1, checkouts }];
    expect((await call("POST", "/polls", { body: { server: LIC01, features } })).status).toBe(200);
    expect(await outside()).toEqual(upgraded);
    expect((await call("GET", "/live/holders?user=flo")).body.total).toBe(1);
  });

  it("knows a job again, and releases it whole", async () => {
    const server = await open(database, "6-jobs");
    const { admissions } = (await server.call("POST", "/admissions/batch", batch("bo", "2"))).body;
    expect(admissions.map(({ id }) => id).sort()).toEqual(
      before.holders.flatMap(({ id, user }) => (user === "bo" ? id : [])).sort(),
    );
    await server.call("DELETE", "/admissions/jobs/slurm/2");
    expect((await server.call("GET", "/live/holders?search=bo")).body.total).toBe(0);
    const { requests } = await server.services.history.traffic({ from: 0, to: Date.parse("2028-01-01") });
    const usersOf = (isOutside) =>
      requests.filter(({ outside = false }) => outside === isOutside).map(({ user }) => user);
    expect(usersOf(false)).toEqual(["ana", "ana", "bo", "bo", "cy", "cy", "di", "ed", "ed"]);
    expect(usersOf(true)).toEqual(["flo"]);
  });
});

describeOnBothDatabases("a store of format 6", (database) => {
  let server: TestServer;
  const get = async (path, options) => (await server.call("GET", path, options)).body;

  beforeAll(async () => {
    server = await open(database, "6");
  });

  it("has its rules, reservations and checks", async () => {
    expect(await get(`${RULES}/prepaid-first`)).toMatchObject(
      rule("prepaid-first", { priority: 50, description: "前払いを優先" }),
    );
    expect(idsOf((await get("/reservations")).reservations)).toEqual(["apollo"]);
    expect((await get("/checks")).results).toMatchObject([{ id: "ana-gets-lic01", passed: true }]);
  });

  it("has its history, with who changed what", async () => {
    const { entries } = await get("/history?kind=rule&id=prepaid-first");
    expect(entries).toMatchObject([
      { actor: "ana", changes: [{ before: { document: { priority: 100 } }, after: { document: { priority: 50 } } }] },
      { actor: "ana", changes: [{ type: "added" }] },
    ]);
  });

  it("has its seats, polls and decisions", async () => {
    expect((await get("/stats")).pools[0].servers).toMatchObject([{ consumed: 3, reserved: 2 }, { total: 12 }]);
    expect((await get("/admissions/jobs/slurm-main/7")).admissions).toMatchObject([
      { server: LIC01, seats: 3, state: "started" },
    ]);
    const { decisions } = await get("/live/decisions");
    expect(decisions.map(({ outcome }) => outcome)).toEqual(["Admitted", "PolicyDenied", "Admitted"]);
    expect(JSON.stringify((await get(`/live/decisions/${decisions[1].id}`)).trace)).toContain("no-login-nodes");
  });

  it("remembers an idempotency key", async () => {
    const again = { body: { ...request, user: "bo", seats: 2 }, headers: { "idempotency-key": "job-8" } };
    expect((await server.call("POST", "/admissions", again)).body.server).toBe(LIC01);
    expect((await get("/stats")).pools[0].servers[0].reserved).toBe(2);
  });

  it("replays its saved scenario", async () => {
    const [{ id, name }] = (await get("/scenarios")).scenarios;
    expect(name).toBe("Monday morning");
    const run = (await server.call("POST", "/runs", { body: (await get(`/scenarios/${id}`)).settings })).body;
    await expect.poll(async () => (await get(`/runs/${run.id}`)).state).toBe("done");
    expect((await get(`/runs/${run.id}/rows`)).total).toBe(20);
  });

  it("has its limiter settings", async () => {
    expect(await get("/limiter/settings")).toMatchObject({
      author: "ana",
      settings: { policy: { QUERY: { max: 40 } }, enforce: true },
    });
  });

  it("has its users, and honours its session, invite and token", async () => {
    expect((await get("/users")).users).toMatchObject([
      { name: "ana", role: "admin" },
      { name: "安奈", role: "viewer" },
      { name: "bo", role: "editor", source: "provider" },
    ]);
    expect((await get("/session", { as: "anyone", headers: { cookie: "usher_session=fixture-session" } })).name).toBe(
      "ana",
    );
    expect((await redeem(server.url, `${server.url}/sign-in#fixture-link`)).status).toBe(204);
    expect((await server.call("DELETE", "/admissions/none", { token: "fixture-token" })).status).toBe(204);
  });
});

describeOnBothDatabases("a store of format 10", (database) => {
  it("has its queue, lists, proposals, usage and agents", async () => {
    const { call } = await open(database, "10");
    const get = async (path) => (await call("GET", path)).body;
    expect((await get("/queue")).waiting).toMatchObject([{ user: "cy", priority: 2, reason: { code: "full" } }]);
    expect((await get("/live/holders")).holders).toMatchObject([{ user: "bo", state: "started" }]);
    expect((await get("/lists/contractors")).values).toEqual(["di"]);
    expect((await get("/proposals")).proposals).toMatchObject([{ title: "No contractors" }]);
    expect((await get("/usage?from=2027-03-01&user=ana")).total).toMatchObject({ jobs: 1, seatHours: 2 });
    expect((await get("/live/agents")).agents).toMatchObject([{ scheduler: "slurm", pending: 1 }]);
    expect((await get("/live/history")).points[0]).toMatchObject({ seats: 2, inUse: 2 });
  });
});

// A priority was raised, a job was refused, one ended on a metered server before usage had summed it, and one still runs.
describeOnBothDatabases("format 10's traffic", (database) => {
  let server: TestServer;
  const get = async (path) => (await server.call("GET", path)).body;

  beforeAll(async () => {
    server = await open(database, "10-traffic");
  });

  it("is history, with its decisions under the same ids", async () => {
    const from = Date.parse("2027-03-01T06:00:00Z");
    expect((await server.services.history.traffic({ from, to: from + 60 * MINUTE_MS })).requests).toMatchObject([
      { user: "ana", atMs: 0, durationMs: 2 * MINUTE_MS },
      { user: "bo", seats: 2, durationMs: 60 * MINUTE_MS },
      { user: "cy", atMs: MINUTE_MS, recordedWaitMs: MINUTE_MS, durationMs: 28 * MINUTE_MS },
      { user: "ed", giveUpMs: 0 },
      { user: "di", atMs: 30 * MINUTE_MS },
    ]);
    const { decisions } = await get("/live/decisions");
    expect(decisions.map(({ id }) => id)).toEqual(["13-0", "9-1", "6-0", "5-0", "3-0", "1-0"]);
    expect(await get("/live/decisions/6-0")).toMatchObject({ outcome: "NoCapacity", trace: {} });
  });

  it("is upgraded by a restore too", async () => {
    const location = await database.create();
    await restore(fixture("10-traffic"), location, { force: false, log: createLog({ logLevel: "silent" }) });
    const restored = await startTestServer({ ...location, now: server.services.now });
    expect((await restored.call("GET", "/live/decisions")).body).toEqual(await get("/live/decisions"));
  });

  it("counts each job and each seat-hour once", async () => {
    const { total } = await get("/usage?from=2027-03-01");
    expect(total).toMatchObject({ jobs: 4, waited: 1, unserved: 1 });
    expect(total.cost).toBeCloseTo(20 + (155 / 60) * 10, 1);
    expect((await get("/stats/rules")).requests).toBe(5);
  });

  it("has its workloads, of which the log holds all of the use", async () => {
    const { workloads } = await get("/workloads");
    expect(Object.fromEntries(workloads.map(({ name, coverage }) => [name, coverage?.hasAllUse]))).toEqual({
      "lmgrd.log": true,
      "jobs.csv": undefined,
    });
    for (const { id: workloadId } of workloads) {
      const run = (await server.call("POST", "/runs", { body: { workloadId } })).body;
      await expect.poll(async () => (await get(`/runs/${run.id}`)).state, { timeout: 20_000 }).toBe("done");
      expect((await get(`/runs/${run.id}/rows`)).total).toBe(1);
    }
  });
});

describeOnBothDatabases("a store of format 11", (database) => {
  it("has its history: what was written, what the journal still held, and what is open", async () => {
    const { services, call } = await open(database, "11");
    const from = Date.parse("2027-03-01T09:00:00Z");
    expect(await services.history.traffic({ from, to: from + 300_000 })).toMatchObject({
      requests: [
        { user: "ana", outside: true, durationMs: 60_000 },
        { user: "bo", outside: true, durationMs: 300_000 },
        { user: "cy", atMs: 60_000, durationMs: 120_000 },
      ],
      coverage: { watched: [{ periods: [[0, 300_000]] }] },
    });
    expect((await call("GET", "/live/decisions")).body.decisions).toMatchObject([{ request: { user: "cy" } }]);
  });
});
