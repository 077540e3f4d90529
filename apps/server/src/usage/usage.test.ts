import { DAY_MS } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { always, HOUR, job, MINUTE, onSqlite, poolOf, startSite } from "../live/testing/site.ts";
import { denying, finishedRun } from "../simulation/testing/site.ts";
import { describeOnBothDatabases, describeOnPostgres } from "../testing/databases.ts";
import { startTestServer } from "../testing/test-server.ts";

const METERED = poolOf([{ total: 5, costPerSeatHour: 2 }]);

describeOnBothDatabases("live usage", (database) => {
  it("splits seat-hours and cost at midnight, and counts jobs that still run", async () => {
    const site = await startSite(database, METERED);
    const ended = await site.run({ user: "ana", project: "apollo", seats: 2 });
    await site.run({ user: "bo" });
    await site.admit({ user: "chen", seats: 9 });
    site.clock.now += 16 * HOUR;
    await site.release(ended);
    site.clock.now += HOUR;

    const { total, by, heatMap } = await site.get("/usage");
    expect(total).toMatchObject({ jobs: 2, seatHours: 49, cost: 98, unserved: 1, unusedSeatHours: 0 });
    expect(by.project).toMatchObject([
      { name: "apollo", seatHours: 32 },
      { name: "", seatHours: 17 },
    ]);
    expect(by.day).toMatchObject([
      { name: "2027-03-01", seatHours: 45 },
      { name: "2027-03-02", seatHours: 4 },
    ]);
    expect([heatMap[0][8], heatMap[0][9], heatMap[1][0], heatMap[1][1], heatMap[1][3]]).toEqual([0, 3, 3, 1, null]);
    expect((await site.get("/usage?from=2027-03-02&user=ana")).total).toMatchObject({ jobs: 0, seatHours: 2 });
  });

  it("tells seats that were booked and never used", async () => {
    const site = await startSite(database, METERED);
    const { id } = (await site.admit({ seats: 3 })).body;
    site.clock.now += 10 * MINUTE;
    await site.release(id);
    expect((await site.get("/usage")).total).toMatchObject({ jobs: 0, seatHours: 0, unusedSeatHours: 0.5 });

    await site.run({ user: "idle", seats: 2 });
    await site.run({ user: "busy" });
    site.clock.now += HOUR;
    const checkouts = [{ user: "busy", host: "n01", seats: 1 }];
    const features = [{ vendor: "MLM", feature: "MATLAB", total: 5, inUse: 1, checkouts }];
    await site.live.applyPoll([
      { server: "lic01.example.com:27000", at: site.clock.now, staleAfterMs: HOUR, features },
    ]);
    const { user } = (await site.get("/usage")).by;
    expect(user.slice(0, 2)).toMatchObject([
      { name: "idle", unusedSeatHours: 2 },
      { name: "busy", unusedSeatHours: 0 },
    ]);
  });

  it("counts a wait for seats, and a job that gave up, but no refusal for joining the queue", async () => {
    const site = await startSite(database, METERED);
    const first = await site.run({ seats: 5 });
    const join = async (user) => (await site.admit({ user, wait: true }, user)).body.id;
    const [patient, impatient] = [await join("bo"), await join("chen")];
    site.clock.now += MINUTE;
    await site.release(impatient);
    await site.release(first);
    await site.dispatch(await join("bo"));
    expect(await join("bo")).toBe(patient);
    expect((await site.get("/usage")).total).toMatchObject({ jobs: 2, waited: 1, maxWaitMs: MINUTE, unserved: 1 });
  });

  it("keeps totals through restarts and past the decisions' retention, for three years", async () => {
    const site = await startSite(database, METERED);
    const user = "長".repeat(1024);
    const runAnHour = async () => {
      const id = await site.run({ user });
      site.clock.now += HOUR;
      await site.release(id);
      return (await site.get("/usage?from=2020-01-01")).by.user;
    };
    await runAnHour();
    await site.restart();
    expect(await runAnHour()).toMatchObject([{ name: user, jobs: 2, seatHours: 2 }]);
    site.clock.now += 1090 * DAY_MS;
    await site.tidy();
    expect(await runAnHour()).toMatchObject([{ jobs: 3 }]);
    site.clock.now += 10 * DAY_MS;
    expect(await runAnHour()).toMatchObject([{ jobs: 2 }]);
  });

  it("records desktops with no hook, each seat once, and names a gap in polling", async () => {
    const site = await startSite(database, METERED);
    const poll = async (users, minutesLater) => {
      site.clock.now += minutesLater * MINUTE;
      const checkouts = users.map((user) => ({ user, host: user === "job" ? "n01" : "pc", seats: 1 }));
      const features = [{ vendor: "MLM", feature: "MATLAB", total: 3, inUse: users.length, checkouts }];
      await site.live.applyPoll([
        { server: "lic01.example.com:27000", at: site.clock.now, staleAfterMs: HOUR, features },
      ]);
    };
    await poll(["ana", "bo"], 0);
    const job = await site.run({ user: "job" });
    await poll(["ana", "bo", "job"], 60);
    await site.release(job);
    await poll([], 60);
    await poll([], 180);

    const expected = {
      total: { jobs: 1, checkouts: 2, seatHours: 5, outsideSeatHours: 4, cost: 10 },
      by: { pool: [{ name: "MLM:MATLAB", peak: 3, hoursFull: 1, users: 3 }] },
      gaps: [{ from: "2027-03-01T12:00:00.000Z", to: "2027-03-01T14:00:00.000Z", pools: ["MLM:MATLAB"] }],
    };
    expect(await site.get("/usage")).toMatchObject(expected);
    site.clock.now += 2 * DAY_MS;
    const { total, by } = await site.get("/usage");
    expect({ total, by }, "from the daily totals").toMatchObject({ total: expected.total, by: expected.by });
  });

  it("keeps the cost that a job has run up when its server is renamed", async () => {
    const site = await startSite(database, METERED);
    await site.run({ seats: 5 });
    site.clock.now += 25 * HOUR;
    const [pool] = (await site.get("/pools")).pools;
    await site.setPools({ ...pool, servers: [{ ...pool.servers[0], host: "renamed.example.com" }] });
    expect((await site.get("/usage")).total.cost).toBe(250);
  });

  it("counts a job that keeps asking once, and names a pool that is not in the inventory", async () => {
    const site = await startSite(database, METERED);
    const first = await site.run({ seats: 5 });
    for (const user of ["bo", "bo", "chen", "chen"]) await site.admit({ user }, user);
    await site.admit({ feature: "CFD" });
    await site.release(first);
    await site.dispatch((await site.admit({ user: "bo" }, "bo")).body.id);
    expect(await site.get("/usage")).toMatchObject({ total: { jobs: 2, unserved: 1 }, unknownPools: ["MLM:CFD"] });
  });

  it("loses and doubles nothing when the time zone changes", async () => {
    const site = await startSite(database, METERED);
    const moveTo = async (timeZone) => {
      await site.server.close();
      site.server = await startTestServer({ ...site.server.services.config, timeZone, now: () => site.clock.now });
    };
    await moveTo("Pacific/Kiritimati");
    await site.addRule(always("pace", "Throttle"));
    site.clock.now += 2 * HOUR;
    await site.run();
    site.clock.now += 25 * HOUR;
    await site.admit();
    expect((await site.get("/usage")).total.seatHours).toBe(25);
    await moveTo("UTC");
    expect((await site.get("/stats/rules")).rules).toMatchObject([{ id: "pace", matched: 2 }]);
    site.clock.now += 2 * DAY_MS;
    expect((await site.get("/usage")).total.seatHours).toBe(73);
  });

  it("counts each rule's matches and decisions over seven days", async () => {
    const site = await startSite(database, poolOf([50]));
    for (const rule of [denying("no-eve", "eve"), denying("no-zed", "zed"), always("pace", "Throttle")])
      await site.addRule(rule);
    await site.admit({ user: "eve" });
    site.clock.now += 2 * DAY_MS;
    await site.admit({ user: "eve" });
    await site.admit();
    await site.hook("POST", "/check", { body: { vendor: "MLM", feature: "MATLAB", user: "zed", clientHost: "n1" } });

    const lastMatchedAt = "2027-03-03T09:00:00.000Z";
    expect(await site.get("/stats/rules")).toMatchObject({
      requests: 3,
      rules: [
        { id: "no-eve", matched: 2, decided: 2, lastMatchedAt, daily: [0, 0, 0, 0, 1, 0, 1] },
        { id: "no-zed", matched: 0, decided: 0, lastMatchedAt: null },
        { id: "pace", matched: 3, decided: 1, lastMatchedAt },
      ],
    });
    site.clock.now += 5 * DAY_MS;
    expect((await site.get("/stats/rules?fired=true")).rules).toMatchObject([
      { id: "no-eve", matched: 1 },
      { id: "pace", matched: 2 },
    ]);
  });
});

describeOnPostgres("live usage on two instances", (database) => {
  it("counts each job once, whichever is asked", async () => {
    const one = await startSite(database, poolOf([50]));
    const sites = [one, await one.sibling()];
    const ids = await Promise.all(Array.from({ length: 20 }, (_, at) => sites[at % 2].run()));
    // With its worker started, the other instance answers before it would hear of the releases by itself.
    await sites[1].get("/usage");
    one.clock.now += HOUR;
    await Promise.all(ids.slice(5).map((id) => one.release(id)));
    const reports = await Promise.all(sites.map((site) => site.get("/usage")));
    expect(reports.map(({ total }) => [total.jobs, total.seatHours])).toEqual([
      [20, 20],
      [20, 20],
    ]);
  });
});

it("the sample site has four weeks with desktops, which go with the other samples", { timeout: 60_000 }, async () => {
  const { call } = await startTestServer({ demo: true });
  const { total, by, hasSamples, gaps } = (await call("GET", "/usage")).body;
  expect({ hasSamples, gaps }).toEqual({ hasSamples: true, gaps: [] });
  expect(by.day.length).toBeGreaterThanOrEqual(28);
  expect(total.outsideSeatHours).toBeGreaterThan(1000);
  await call("DELETE", "/samples");
  expect((await call("GET", "/usage")).body).toMatchObject({ hasSamples: false, counts: { day: 0 } });
});

describe("a replay's usage", { timeout: 120_000 }, () => {
  it("adds up to the replay's figures, is cut to a limit, and exports whole", async () => {
    const server = await startTestServer({ demo: true });
    const { id, report } = await finishedRun(server, { workloadId: "sample-week" });
    const get = (path) => server.call("GET", path, { as: "viewer" });
    const { total, by, counts } = (await get(`/usage?run=${id}&limit=3`)).body;
    expect(total.cost).toBeCloseTo(report.saved.cost, 6);
    expect(total.meanWaitMs).toBeCloseTo(report.saved.figures.meanWaitMs, 6);
    const { jobs, outside } = report.saved;
    expect(total).toMatchObject({
      jobs: jobs.started,
      waited: jobs.waited,
      unserved: jobs.unserved,
      denied: jobs.denied,
    });
    expect(total.foundNoSeat).toBe(outside.foundNoSeat);
    expect(total.outsideSeatHours).toBeCloseTo(outside.seatHours, 6);
    expect(by.user).toHaveLength(3);
    expect(counts.user).toBeGreaterThan(20);

    const csv = await get(`/usage/export?run=${id}&by=user`);
    expect(csv.headers.get("Content-Type")).toBe("text/csv; charset=utf-8");
    expect(csv.body.trim().split("\r\n")).toHaveLength(counts.user + 1);

    const refused = [
      `run=${id}&side=draft`,
      `run=${id}&from=2027-01-02&to=2027-01-01`,
      "from=2027-02-02&to=2027-02-01",
      "to=2027-02-30",
      "run=none",
    ];
    const answers = await Promise.all(refused.map((query) => get(`/usage?${query}`)));
    expect(answers.map(({ status, body }) => body.errors?.[0].path ?? status)).toEqual(["side", "to", "to", "to", 404]);
  });
});

describe("live usage of tokens", () => {
  it("counts a job's drawn seats once, explains them, and names what it took beyond them", async () => {
    const solver = { ...poolOf([{}], "solver"), draws: [{ feature: "units", seats: 10 }] };
    const site = await startSite(onSqlite, solver, poolOf([{ total: 40, costPerSeatHour: 2 }], "units"));
    await site.run({ feature: "solver", user: "ana", clientHost: "n01", job: job("4711") });
    await site.pass(HOUR);
    const { total, by } = await site.get("/usage");
    expect(total).toMatchObject({ jobs: 1, seatHours: 1, cost: 20 });
    expect(by.pool[0]).toMatchObject({ name: "MLM:units", seatHours: 10, peak: 10 });
    const [{ id }] = (await site.get("/live/decisions")).decisions.slice(-1);
    expect((await site.get(`/live/decisions/${id}`)).trace.drawn).toMatchObject([
      { request: { feature: "units", seats: 10 } },
    ]);

    const checkouts = [{ user: "ana", host: "n01", seats: 13 }];
    const features = [{ vendor: "MLM", feature: "units", total: 40, inUse: 13, checkouts }];
    await site.live.applyPoll([
      { server: "lic01.example.com:27000", at: site.clock.now, staleAfterMs: DAY_MS, features },
    ]);
    await site.pass(HOUR);
    expect((await site.get("/usage")).strays).toEqual([
      { kind: "overdrawn", user: "ana", pool: "MLM:units", where: "4711", seatHours: 3 },
    ]);
    expect((await site.get("/usage?user=bo")).strays).toEqual([]);
  });
});
