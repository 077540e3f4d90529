import { join } from "node:path";
import { DAY_MS, NOBODY } from "@usher/engine";
import fc from "fast-check";
import { expect, it } from "vitest";
import { startServerProcess } from "../live/testing/server-process.ts";
import { always, HOUR, MINUTE, onSqlite, poolOf, Site, START, startSite } from "../live/testing/site.ts";
import { backUp } from "../operation/backup.ts";
import { createLog } from "../operation/log.ts";
import { restore } from "../operation/restore.ts";
import { LIC01, LIC02, request } from "../policy/testing/documents.ts";
import { describeOnBothDatabases, describeOnPostgres } from "../testing/databases.ts";
import { scratchDir } from "../testing/scratch.ts";
import { startTestServer } from "../testing/test-server.ts";
import { readHoldings } from "./holdings.ts";
import { historyTables } from "./tables.ts";
import { HistoryWriter } from "./writer.ts";

const ALL_TIME = { from: 0, to: START + 1000 * DAY_MS };

const desktop = (user, fields = {}) => ({ user, host: `${user}-pc`, seats: 1, ...fields });

function poll(site, checkouts, { server = LIC01, total = 10, unexplained = 0 } = {}) {
  const inUse = checkouts.reduce((sum, { seats }) => sum + seats, unexplained);
  const features = [{ vendor: "MLM", feature: "MATLAB", total, inUse, checkouts }];
  return site.live.applyPoll([{ server, at: site.clock.now, staleAfterMs: 3 * MINUTE, features }]);
}

const failPoll = (site) =>
  site.live.applyPoll([
    { server: LIC01, at: site.clock.now, staleAfterMs: 3 * MINUTE, error: { en: "down", ja: "down" } },
  ]);

const historyOf = (site) => site.server.services.history;
const trafficOf = (site) => historyOf(site).traffic({ from: START, to: site.clock.now + 1 });
const inMinutes = ({ user, atMs, durationMs }) => [user, atMs / MINUTE, Math.floor(durationMs / MINUTE)];

async function holdingsOf({ services }) {
  const holdings = [];
  for await (const batch of readHoldings(services.history.supplies, ALL_TIME)) holdings.push(...batch);
  return holdings;
}

const usersOf = async (server) => (await holdingsOf(server)).map(({ request }) => request.user).sort();

describeOnBothDatabases("the history", (database) => {
  it("has each job and checkout once, whether written before a restart or not", async () => {
    const site = await startSite(database, poolOf([10]));
    await site.release(await site.run({ user: "written" }));
    await poll(site, [desktop("gone"), desktop("stays")]);
    await site.tidy();
    site.clock.now += MINUTE;
    await site.release(await site.run({ user: "unwritten" }));
    await site.run({ user: "running" });
    await poll(site, [desktop("stays")]);
    for (const _ of ["from the journal", "from the store"]) {
      await site.restart();
      expect(await usersOf(site.server)).toEqual(["gone", "running", "stays", "unwritten", "written"]);
    }
  });

  it("is whole in a backup, with what had not been written yet", async () => {
    const site = await startSite(database, poolOf([10]));
    await poll(site, [desktop("gone")], { unexplained: 1 });
    site.clock.now += HOUR;
    await poll(site, []);
    await site.tidy();
    await site.release(await site.run({ user: "unwritten" }));
    const log = createLog({ logLevel: "silent" });
    const [file, elsewhere] = [join(scratchDir(), "backup.db"), await database.create()];
    await backUp(site.server.services.config, file, log);
    await restore(file, elsewhere, { force: false, log });
    const restored = await startTestServer({ ...elsewhere, now: () => site.clock.now });
    expect(await usersOf(restored)).toEqual([NOBODY, "gone", "unwritten"]);
    expect(await restored.services.history.watches(ALL_TIME)).toEqual(await historyOf(site).watches(ALL_TIME));
  });

  it("loses and doubles nothing when the server is killed", async () => {
    const location = await database.create();
    const users = [];
    for (const round of ["a", "b"]) {
      const { call, kill } = await startServerProcess(location);
      if (round === "a") await call("PUT", "/pools", { body: { pools: [poolOf([10])] } });
      for (let index = 0; index < 6; index++) {
        users.push(`${round}${index}`);
        const { id } = (await call("POST", "/admissions", { body: { ...request, user: users.at(-1) } })).body;
        await call("DELETE", `/admissions/${id}`);
        if (index === 2) await call("GET", "/live/decisions");
      }
      await kill();
    }
    const server = await startTestServer({ ...location, now: Date.now });
    const { requests } = await server.services.history.traffic({ from: Date.now() - HOUR, to: Date.now() + 1 });
    expect(requests.map(({ user }) => user)).toEqual(users);
    expect((await server.call("GET", "/live/decisions")).body.decisions).toHaveLength(12);
  });

  it("ends nothing at a failed poll, counts nothing before the first, and leaves a gap without polls", async () => {
    const site = await startSite(database, poolOf([10]));
    site.clock.now += 10 * MINUTE;
    await poll(site, [desktop("ana", { startedAtMs: START })]);
    site.clock.now += MINUTE;
    await failPoll(site);
    site.clock.now += 19 * MINUTE;
    await poll(site, [desktop("ana", { startedAtMs: START })]);
    site.clock.now += 2 * MINUTE;
    await poll(site, []);
    const { requests, coverage } = await trafficOf(site);
    expect(requests.map(inMinutes)).toEqual([["ana", 10, 22]]);
    expect(requests[0]).toMatchObject({ outside: true, server: LIC01, queue: "desktop", clientHost: "ana-pc" });
    expect(coverage.watched[0].periods).toEqual([
      [10 * MINUTE, 13 * MINUTE],
      [30 * MINUTE, 32 * MINUTE + 1],
    ]);
  });

  it("forgets holdings and watches after 400 days", async () => {
    const site = await startSite(database, poolOf([10]));
    for (const user of ["old", "new"]) {
      await poll(site, [desktop(user)]);
      site.clock.now += MINUTE;
      await poll(site, []);
      await site.tidy();
      site.clock.now += 201 * DAY_MS;
    }
    await site.get("/usage");
    await site.tidy();
    expect(await usersOf(site.server)).toEqual(["new"]);
    expect(await historyOf(site).watches(ALL_TIME)).toHaveLength(1);
  });
});

describeOnPostgres("two instances", (database) => {
  it("write each holding and decision once", async () => {
    const first = await startSite(database, poolOf([100]));
    const sites = [first, await first.sibling()];
    const users = Array.from({ length: 30 }, (_, index) => `user${index}`);
    await Promise.all(
      users.map(async (user, index) => {
        await sites[(index + 1) % 2].release(await sites[index % 2].run({ user }));
        await Promise.all(sites.map((site) => historyOf(site).catchUp()));
      }),
    );
    for (const site of sites) {
      expect(await usersOf(site.server)).toEqual(users.toSorted());
      expect((await site.get("/live/decisions?limit=100")).decisions).toHaveLength(30);
    }
  });

  it("leave the writing to the other, until it stops", async () => {
    const first = await startSite(database, poolOf([100]));
    const second = await first.sibling();
    const { services } = second.server;
    await Promise.all([historyOf(first).close(), historyOf(second).close()]);
    const writer = new HistoryWriter(services);
    async function unwrittenAfterTurn(): Promise<number> {
      const { outbox, seq } = await second.live.readSeats(({ state }) => state);
      await writer.writeOrLeave(outbox, seq);
      return outbox.entries.length;
    }
    await first.admit();
    expect(await unwrittenAfterTurn()).toBe(0);
    await first.admit();
    await historyOf(first).catchUp();
    await first.admit();
    expect([await unwrittenAfterTurn(), await unwrittenAfterTurn()]).toEqual([1, 0]);
  });
});

it("does not grow with polls in which nothing changed", async () => {
  const site = await startSite(onSqlite, poolOf([10]));
  const tables = historyTables(site.server.services.store.db);
  async function sizeAfter(polls) {
    for (let index = 0; index < polls; index++) {
      site.clock.now += MINUTE;
      await poll(site, [desktop("ana")], { unexplained: 2 });
      await historyOf(site).catchUp();
    }
    const names = ["history_holdings", "history_decisions", "history_watching", "history_watched"];
    return JSON.stringify(await Promise.all(names.map((name) => tables.selectFrom(name).selectAll().execute()))).length;
  }
  expect(await sizeAfter(1)).toBe(await sizeAfter(30));
});

it("records no user or host where names may not be kept", async () => {
  const clock = { now: START };
  const site = new Site(await startTestServer({ now: () => clock.now, recordNames: false }), clock, {});
  await site.setPools(poolOf([10]));
  await site.release(await site.run({ user: "ana", groups: ["ana", "cae"] }));
  await poll(site, [desktop("ana"), desktop("bo")]);
  clock.now += MINUTE;
  await poll(site, [desktop("bo")]);
  const outside = (await holdingsOf(site.server)).filter((holding) => holding.outside);
  expect(outside.map(({ request }) => request)).toMatchObject([
    { user: NOBODY, clientHost: NOBODY, groups: ["cae"] },
    { user: NOBODY, clientHost: NOBODY },
  ]);
});

it("takes a checkout to end where polls stopped, and names a pool whose desktops a period lacks", async () => {
  const site = await startSite(onSqlite, poolOf([10, 10]));
  await poll(site, [desktop("ana", { seats: 4 })]);
  await poll(site, [], { server: LIC02, unexplained: 2 });
  site.clock.now += DAY_MS;
  expect((await trafficOf(site)).requests.map(inMinutes)).toEqual([
    ["ana", 0, 3],
    [NOBODY, 0, 3],
  ]);
  expect(await historyOf(site).outside({ from: START + HOUR, to: START + DAY_MS })).toMatchObject({
    requests: [],
    coverage: { watched: [], unwatched: [{ feature: "MATLAB", outsideSeats: 6 }] },
  });
});

it("says for how long polls saw a pool full, on the seats that it had then", async () => {
  const site = await startSite(onSqlite, poolOf([2]));
  for (const [seats, total] of [
    [1, 2],
    [2, 2],
    [2, 2],
    [2, 3],
    [2, 3],
  ]) {
    await poll(site, [desktop("ana", { seats })], { total });
    site.clock.now += MINUTE;
  }
  expect((await trafficOf(site)).coverage.watched).toMatchObject([{ fullMs: 2 * MINUTE }]);
  expect(await historyOf(site).watches(ALL_TIME)).toMatchObject([{ total: 2 }, { total: 3 }]);
});

it("counts in a period a job that began earlier and ran long into it", async () => {
  const site = await startSite(onSqlite, poolOf([10]));
  const ids = [await site.run({ user: "short" }), await site.run({ user: "long", seats: 8 })];
  const from = START + HOUR;
  for (const [id, at] of [
    [ids[0], from + HOUR],
    [ids[1], from + 3 * DAY_MS],
  ]) {
    site.clock.now = at;
    await site.release(id);
  }
  expect((await historyOf(site).traffic({ from, to: from + 7 * DAY_MS })).requests).toMatchObject([
    { user: "long", seats: 8, atMs: 0, queueMs: 0, recordedWaitMs: 0, durationMs: 3 * DAY_MS },
  ]);
});

it("keeps the price that seats had when they were taken", async () => {
  const site = await startSite(onSqlite, poolOf([{ total: 5, costPerSeatHour: 25 }]));
  const id = await site.run({ seats: 2 });
  site.clock.now += 5 * HOUR;
  await site.setPools(poolOf([{ host: "renamed.example.com", total: 5, costPerSeatHour: 25 }]));
  await site.restart();
  expect((await site.get("/usage")).total.cost).toBe(250);
  await site.release(id);
  expect((await site.get("/usage")).total.cost).toBe(250);
});

async function replay(site, fields = {}) {
  const { start, requests } = await trafficOf(site);
  const answer = await site.server.call("POST", "/simulate", {
    body: { start, requests, waiting: true, startEmpty: true, ...fields },
  });
  expect(answer.status, JSON.stringify(answer.body)).toBe(200);
  return requests.map((each, index) => ({ ...each, ...answer.body.results[index] }));
}

it("replays the order that live had, before and after a priority was raised", async () => {
  const site = await startSite(onSqlite, poolOf([1]));
  let holder = await site.run({ user: "holder" });
  for (const user of ["first", "second", "raised"]) await site.wait(user);
  for (const [user, priority] of [["first"], ["raised", 5], ["second"]]) {
    site.clock.now += MINUTE;
    await site.wait(user, { priority });
    await site.release(holder);
    holder = (await site.wait(user, { priority })).body.id;
    await site.dispatch(holder);
  }
  expect((await replay(site)).map(({ user, waitedMs }) => [user, waitedMs / MINUTE])).toEqual([
    ["holder", 0],
    ["first", 1],
    ["second", 3],
    ["raised", 2],
  ]);
});

const minutes = fc.array(
  fc.record({
    // Indexes of desktops that come, if there is room, or go.
    toggled: fc.uniqueArray(fc.nat(3), { maxLength: 2 }),
    unexplained: fc.constantFrom(0, 0, 1, 2),
    job: fc.option(
      fc.record({
        user: fc.constantFrom("u0", "u1"),
        seats: fc.integer({ min: 1, max: 2 }),
        minutes: fc.integer({ min: 1, max: 4 }),
      }),
    ),
  }),
  { minLength: 8, maxLength: 14 },
);

it("replays jobs that ran beside desktops with the same waits, and with each poll's seats", async () => {
  const TOTAL = 5;
  let waits = 0;
  await fc.assert(
    fc.asyncProperty(minutes, async (steps) => {
      const site = await startSite(onSqlite, poolOf([TOTAL]));
      await site.addRule(always("cap", "Limit", { seats: 3, per: "user" }));
      const desktops = new Set();
      const [waiting, running] = [new Set(), new Set()];
      const seen = [];
      const seatsOf = (jobs) => [...jobs].reduce((sum, { seats }) => sum + seats, 0);
      async function startAdmitted() {
        for (const each of waiting) {
          const { status, body } = await site.wait(each.name, {
            user: each.user,
            seats: each.seats,
            clientHost: each.name,
          });
          if (status !== 201) continue;
          await site.dispatch(body.id, { hosts: [each.name] });
          waiting.delete(each);
          running.add({ ...each, id: body.id, endsAt: site.clock.now + each.minutes * MINUTE - 10_000 });
        }
      }
      for (let minute = 0; minute < steps.length || waiting.size + running.size > 0; minute++) {
        const step = steps[minute] ?? { toggled: [...desktops], unexplained: 0, job: null };
        site.clock.now = START + minute * MINUTE;
        const room = () => TOTAL - seatsOf(running) - desktops.size;
        for (const index of step.toggled) if (!desktops.delete(index) && room() > 0) desktops.add(index);
        const unexplained = Math.min(step.unexplained, room());
        const lines = [...desktops].map((index) => desktop(`u${index}`, { host: `pc${index}` }));
        const jobLines = [...running].map(({ user, name, seats }) => ({ user, host: name, seats }));
        await poll(site, [...lines, ...jobLines], { total: TOTAL, unexplained });
        seen.push(desktops.size + unexplained);
        await startAdmitted();
        site.clock.now += 20_000;
        if (step.job) waiting.add({ ...step.job, name: `job${minute}` });
        await startAdmitted();
        // One job ends at a time, since a replay moves the queue once an instant.
        site.clock.now += 20_000;
        for (const each of [...running].filter(({ endsAt }) => endsAt < site.clock.now + 20_000)) {
          site.clock.now += 1000;
          running.delete(each);
          await site.release(each.id);
          await startAdmitted();
        }
      }
      const replayed = await replay(site);
      await site.server.close();
      expect(replayed.map(({ waitedMs }) => waitedMs)).toEqual(
        replayed.map(({ recordedWaitMs = 0 }) => recordedWaitMs),
      );
      const isOutAt = (at) => (each) => each.outside && each.atMs <= at && at < each.atMs + each.durationMs;
      expect(seen.map((_, minute) => seatsOf(replayed.filter(isOutAt(minute * MINUTE))))).toEqual(seen);
      waits += replayed.filter(({ waitedMs }) => waitedMs > 0).length;
    }),
    { seed: 20270301, numRuns: 8, endOnFailure: true },
  );
  expect(waits).toBeGreaterThan(10);
}, 120_000);
