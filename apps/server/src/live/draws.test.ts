import { describe, expect, it } from "vitest";
import { LIC01 } from "../policy/testing/documents.ts";
import { describeOnBothDatabases } from "../testing/databases.ts";
import type { Checkout } from "./poll.ts";
import { HOUR, job, MINUTE, onSqlite, poolOf, type Site, START, startSite } from "./testing/site.ts";

const units = poolOf([{ total: 20, costPerSeatHour: 2 }], "units");
const product = (feature: string, seats: number) => ({
  ...poolOf([{}], feature),
  draws: [{ feature: "units", seats }],
});
const POOLS = [units, product("solver", 10), product("mesher", 5)];
const out = (user: string, host: string, seats: number): Checkout => ({ user, host, seats });

/** Pushes it as a site does, so that the report is completed from the inventory. */
async function poll(site: Site, lines: Record<string, Checkout[]>, unitsInUse?: number) {
  const features = Object.entries(lines).map(([feature, checkouts]) => {
    const listed = checkouts.reduce((sum, { seats }) => sum + seats, 0);
    return {
      vendor: "MLM",
      feature,
      total: 20,
      inUse: (feature === "units" ? unitsInUse : undefined) ?? listed,
      checkouts,
    };
  });
  expect((await site.server.call("POST", "/polls", { body: { server: LIC01, features } })).status).toBe(200);
}

const holders = async (site: Site, query = "") =>
  (await site.get(`/live/holders${query}`)).holders.map(
    ({ feature, user, seats, state, job }) => `${feature} ${user} ${seats} ${state}${job ? ` ${job.id}` : ""}`,
  );

describeOnBothDatabases("suites and tokens", (database) => {
  it("shares the drawn seats between products, in the queue and across restarts", async () => {
    const site = await startSite(database, ...POOLS);
    const first = (await site.wait("a", { feature: "solver", timeLimitMs: HOUR })).body.id;
    await site.dispatch(first);
    await site.tidy();
    await site.run({ feature: "mesher" });
    expect((await site.wait("b", { feature: "solver" })).status).toBe(202);
    await site.restart();

    const { pools, summary } = await site.get("/live/pools?search=units");
    expect(pools).toMatchObject([{ waiting: 1, servers: [{ consumed: 15, free: 5 }] }]);
    expect(summary).toMatchObject({ seats: 20, inUse: 15, waiting: 1 });
    expect(await site.seats(0, 2)).toMatchObject({ consumed: 1, free: 1, shortfall: 0 });
    expect(await site.seats(0, 2)).not.toHaveProperty("total");
    expect((await site.metrics()).filter((line) => line.startsWith("usher_seats_issued{"))).toHaveLength(1);
    expect(await site.queue("?pool=MLM:units")).toMatchObject([
      { user: "b", position: 1, startsBy: new Date(START + HOUR).toISOString(), reason: { code: "full" } },
    ]);
    expect((await site.get("/live/holders?pool=MLM:units")).holders).toMatchObject([
      { id: first, seats: 10, drawnFor: "solver", state: "started" },
      { seats: 5, drawnFor: "mesher" },
    ]);

    await site.release(first);
    expect((await site.wait("b", { feature: "solver" })).status).toBe(201);
    expect(await site.seats()).toMatchObject({ consumed: 5, reserved: 10 });
  });
});

it("counts a suite's seats once for the site, though its components have counts of their own", async () => {
  const component = (feature) => ({ ...poolOf([{ total: 6 }], feature), draws: [{ feature: "suite", seats: 1 }] });
  const site = await startSite(onSqlite, poolOf([{ total: 6 }], "suite"), component("draw"), component("solve"));
  await site.run({ feature: "draw", seats: 2 });
  const latest = async (query = "") => (await site.get(`/live/history?span=day${query}`)).points.at(-1);
  expect((await site.get("/live/pools")).summary).toMatchObject({ seats: 6, inUse: 2 });
  expect(await latest()).toMatchObject({ seats: 6, inUse: 2 });
  expect(await latest("&pool=MLM:draw")).toMatchObject({ seats: 6, inUse: 2 });
});

describe("polls of suites and tokens", () => {
  it.each([
    ["both features", { solver: [out("ana", "n01", 1)], units: [out("ana", "n01", 10)] }, 10],
    ["the drawn pool alone", { units: [out("ana", "n01", 10)] }, 10],
    ["the product's line and the drawn pool's count", { solver: [out("ana", "n01", 1)], units: [] }, 10],
    ["the product alone", { solver: [out("ana", "n01", 1)], units: [] }, 0],
  ])("counts a job or a desktop once where the report shows %s", async (_, lines, unitsInUse) => {
    const site = await startSite(onSqlite, ...POOLS);
    const id = await site.run({ feature: "solver" }, { hosts: ["n01"] });
    await poll(site, lines, unitsInUse);
    await site.tidy();
    await site.restart();
    expect(await holders(site)).toEqual(["units ana 10 checkedOut", "solver ana 1 checkedOut"]);
    expect(await site.seats()).toMatchObject({ consumed: 10, unknownSeats: 0 });
    await site.release(id);
    expect((await site.seats()).free).toBe(20);

    await poll(site, lines, unitsInUse);
    expect(await site.seats()).toMatchObject({ consumed: 10, unknownSeats: 0 });
    expect(await site.seats(0, 1)).toMatchObject({ healthy: true, free: 1 });
  });

  it("frees the drawn seats of a job that ended while the poll ran", async () => {
    const site = await startSite(onSqlite, ...POOLS);
    await poll(site, { units: [] });
    const id = await site.run({ feature: "solver" });
    site.clock.now += 2000;
    await site.release(id);
    const features = [{ vendor: "MLM", feature: "units", total: 20, inUse: 10, checkouts: [out("ana", "n01", 10)] }];
    await site.live.applyPoll([{ server: LIC01, at: START + 1000, staleAfterMs: MINUTE, features }]);
    expect((await site.seats()).free).toBe(20);
  });

  it("replays a job as one request, and a desktop in both pools", async () => {
    const site = await startSite(onSqlite, ...POOLS);
    await site.run({ feature: "solver" });
    await poll(site, { mesher: [out("bo", "pc7", 1)], units: [] });
    await site.pass(MINUTE);
    const { requests } = await site.traffic(START, START + HOUR);
    expect(requests.map(({ feature, user, seats }) => `${feature} ${user} ${seats}`).sort()).toEqual([
      "mesher bo 1",
      "solver ana 1",
      "units bo 5",
    ]);
  });
});

describe("whose checkout it is", () => {
  const startSeven = (site: Site) =>
    site.run({ feature: "units", seats: 2, job: job("7") }, { hosts: ["n7", "cn07.hpc"] });

  it("counts a job's excess like an outside seat, under the job's name, until it is returned", async () => {
    const site = await startSite(onSqlite, units, poolOf([5]));
    await startSeven(site);
    const [asked, extra] = [out("ana", "CN07", 2), out("ana", "cn07", 1)];
    await poll(site, { units: [extra, asked, out("ana", "pc1", 1)] });
    await site.restart();
    await poll(site, { units: [asked, extra, out("ana", "pc1", 1)] });
    expect(await holders(site, "?only=strays&search=7")).toEqual(["units ana 1 overdrawn 7"]);
    expect((await site.seats()).consumed).toBe(4);

    await site.pass(MINUTE);
    await poll(site, { units: [extra] });
    expect(await holders(site)).toEqual(["units ana 2 checkedOut 7"]);
  });

  it("names a job whose one line is larger than its request, or that takes another feature", async () => {
    const site = await startSite(onSqlite, ...POOLS);
    await startSeven(site);
    await site.run({ feature: "units", user: "bo", job: job("8") });
    await poll(site, { units: [out("bo", "n9", 3), out("ana", "n7", 7)], mesher: [out("ana", "n7", 1)] });
    expect(await holders(site, "?only=strays")).toEqual([
      "units bo 2 overdrawn 8",
      "units ana 5 overdrawn 7",
      "mesher ana 1 overdrawn 7",
    ]);
  });

  it("calls a checkout on a compute node undeclared, but not one that a job has just left behind", async () => {
    const site = await startSite(onSqlite, units);
    await poll(site, { units: [] });
    await site.release(await startSeven(site));
    await site.tidy();
    await site.restart();
    await site.pass(1000);
    const lines = { units: [out("cy", "cn07", 1), out("ana", "cn07", 2), out("di", "pc1", 1)] };
    await poll(site, lines);
    expect(await site.get("/live/holders?only=strays")).toMatchObject({
      total: 1,
      holders: [{ user: "cy", state: "undeclared" }],
    });
    await site.pass(MINUTE);
    await poll(site, lines);
    expect((await site.get("/live/holders")).strays).toBe(2);
  });
});
