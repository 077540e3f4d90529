import { calendarOf, DAY_MS, formatDay, type SpentAmount } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { LIC01, RULES, request } from "../policy/testing/documents.ts";
import { describeOnBothDatabases } from "../testing/databases.ts";
import type { Checkout } from "./poll.ts";
import { type ServerProcess, startServerProcess } from "./testing/server-process.ts";
import { always, HOUR, MINUTE, onSqlite, poolOf, type Site, START, startSite } from "./testing/site.ts";

const poolsAt = (costPerSeatHour: number) => [
  poolOf([{ total: 20, costPerSeatHour }]),
  { ...poolOf([{ costPerSeatHour: 0.1 }], "solver"), draws: [{ feature: "MATLAB", seats: 3 }] },
];
const budget = (fact: string, value: number, kind = "Deny") => ({
  ...always("budget", kind),
  when: { type: "compare", fact, op: "gte", value },
});

const rounded = (rows: [string, number][]) =>
  Object.fromEntries(rows.filter(([, amount]) => amount > 0).map(([name, amount]) => [name, amount.toFixed(2)]));

/** Expects the facts to be what `GET /usage` says of the month, and gives them. */
async function expectAsUsage(server: Pick<ServerProcess, "call">, spent: SpentAmount[], now: number, timeZone = "UTC") {
  const calendar = calendarOf(timeZone);
  const month = `/usage?from=${formatDay(calendar.dayAt(calendar.monthStart(now)))}`;
  const { by } = (await server.call("GET", month)).body;
  const used: [string, number][] = [];
  for (const { name, cost } of by.project) used.push([`projectCostThisMonth ${name}`, cost]);
  for (const { name, cost } of by.server) used.push([`serverCostThisMonth ${name}`, cost]);
  for (const feature of ["MATLAB", "solver"]) {
    const inPool = (await server.call("GET", `${month}&pool=MLM:${feature}`)).body.by;
    for (const per of ["user", "project"])
      for (const row of inPool[per]) used.push([`${per}SeatHoursThisMonth ${row.name} ${feature}`, row.seatHours]);
  }
  const facts = rounded(
    spent.map((each) => [`${each.fact} ${each.name}${"feature" in each ? ` ${each.feature}` : ""}`, each.amount]),
  );
  expect(facts).toEqual(rounded(used));
  return facts;
}

async function expectSiteAsUsage(site: Site) {
  const { spending, now } = await site.live.spending();
  return expectAsUsage(site.server, spending.amounts(now), now);
}

function poll(site: Site, checkouts: Checkout[], unexplained = 0) {
  const inUse = checkouts.reduce((sum, { seats }) => sum + seats, unexplained);
  const features = [
    { vendor: "MLM", feature: "MATLAB", total: 20, inUse, checkouts },
    { vendor: "MLM", feature: "solver", total: null, inUse: 0, checkouts: [] },
  ];
  return site.live.applyPoll([{ server: LIC01, at: site.clock.now, staleAfterMs: 3 * HOUR, features }]);
}
const cy = { user: "cy", host: "pc7", seats: 2 };

describeOnBothDatabases("the month's spending", (database) => {
  it("equals the usage across a clock change, a month's end and kill -9", { timeout: 120_000 }, async () => {
    const location = await database.create();
    const clock = { now: Date.parse("2027-03-27T12:00:00+01:00"), timeZone: "Europe/Berlin" };
    let server = await startServerProcess(location, clock);
    async function run(fields: object) {
      const { id } = (await server.call("POST", "/admissions", { body: { ...request, ...fields } })).body;
      await server.call("POST", `/admissions/${id}/dispatch`);
      return id;
    }
    async function factsAt(time: string) {
      clock.now = Date.parse(time);
      return expectAsUsage(server, await server.spentAt(clock.now), clock.now, clock.timeZone);
    }
    await server.call("PUT", "/pools", { body: { pools: poolsAt(2) } });
    await server.call("POST", RULES, { body: budget("userSeatHoursThisMonth", 23) });
    await run({ project: "apollo" });
    const solver = await run({ user: "bo", feature: "solver", project: "zeus" });

    expect(await factsAt("2027-03-28T12:00:00+02:00")).toMatchObject({ "userSeatHoursThisMonth ana MATLAB": "23.00" });
    await server.call("DELETE", `/admissions/${solver}`);
    await server.kill();
    server = await startServerProcess(location, clock);
    expect((await server.call("POST", "/admissions", { body: request })).status).toBe(403);
    expect(await factsAt("2027-03-31T23:30:00+02:00")).toMatchObject({ "projectCostThisMonth zeus": "140.30" });
    expect(await factsAt("2027-04-01T00:30:00+02:00")).toMatchObject({ "projectCostThisMonth apollo": "1.00" });
    expect((await server.call("POST", "/admissions", { body: request })).status).toBe(201);
  });

  it("has the month so far, desktops included, when the first budget is saved, on every instance", async () => {
    const site = await startSite(database, ...poolsAt(2));
    const other = database.dialect === "postgres" ? await site.sibling() : site;
    const first = await site.run({ project: "apollo", seats: 2 });
    await poll(site, [cy], 1);
    await site.pass(2 * HOUR);
    await poll(site, []);
    await site.pass(3 * DAY_MS);
    await site.get("/usage");
    await site.release(first);
    await poll(site, []);
    await site.run({ feature: "solver" });
    await site.pass(HOUR);
    await poll(site, [cy]);
    expect(site.live.view().state.meter).toBeUndefined();

    await site.addRule(budget("serverCostThisMonth", 314));
    expect((await other.admit()).status).toBe(403);
    await other.pass(HOUR);
    await poll(other, [], 4);
    await other.pass(HOUR);
    const facts = await expectSiteAsUsage(site);
    expect(facts).toMatchObject({ "userSeatHoursThisMonth cy MATLAB": "6.00" });
    expect(await expectSiteAsUsage(other)).toEqual(facts);
  });
});

describe("the month's spending", () => {
  it.each([true, false])(
    "follows prices, gaps in the polls and a clock set back (names kept: %s)",
    async (recordNames) => {
      const site = await startSite(
        { create: async () => ({ ...(await onSqlite.create()), recordNames }) },
        ...poolsAt(2),
      );
      await site.addRule(budget("projectCostThisMonth", 1e6));
      const { id } = (await site.admit({ feature: "solver" })).body;
      await poll(site, [cy], 3);
      await site.setPools(...poolsAt(5));
      await site.dispatch(id);
      const steps = [
        () => poll(site, [cy], 2),
        () => site.pass(5 * HOUR),
        () => poll(site, [cy, { ...cy, user: "di" }], 1),
        () => site.pass(4 * HOUR).then(() => poll(site, [cy])),
        () => site.tidy().then(() => site.restart()),
        () => site.pass(-90 * MINUTE),
        () => site.live.forgetPolls([LIC01]),
      ];
      for (const step of steps) {
        site.clock.now += HOUR;
        await step();
        site.clock.now += 10 * MINUTE;
        await expectSiteAsUsage(site);
      }
    },
  );

  it("starts the jobs that wait for a budget when the month turns, and foretells it", async () => {
    const site = await startSite(onSqlite, ...poolsAt(2));
    const april = Date.parse("2027-04-01T00:00:00Z");
    const id = await site.run();
    await site.pass(april - START - MINUTE);
    await site.release(id);
    await site.addRule(budget("userSeatHoursThisMonth", 100, "Wait"));
    expect((await site.wait("1", { user: "ana" })).status).toBe(202);
    await site.restart();
    expect(await site.queue()).toMatchObject([
      { startsBy: new Date(april).toISOString(), reason: { ruleId: "budget" } },
    ]);
    await site.pass(MINUTE);
    expect(await site.queue()).toEqual([]);
    expect((await site.seats()).reserved).toBe(1);
  });
});
