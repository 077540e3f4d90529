import { MINUTE_MS } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { statusReport } from "../imports/testing/status-report.ts";
import { onSqlite, poolOf, type Site, startSite } from "../live/testing/site.ts";
import { LIC01 } from "../policy/testing/documents.ts";

const pool = (feature, server = {}, draws?) => ({
  ...poolOf([{ total: 2, ...server }], feature),
  vendor: "acme",
  draws,
});
const items = async (site: Site) => (await site.get("/attention")).items;
const inUse = (seats, date) => [2, seats, `"solver" v1.0, vendor: acme, expiry: ${date}`];

async function poll(site: Site, features, daemon?) {
  site.clock.now += MINUTE_MS;
  const body = statusReport("27000@lic01.example.com", features, daemon);
  expect((await site.server.call("POST", "/polls", { body })).status).toBe(200);
}

/** Those of the pool's page, which the alert and the findings must agree with. */
async function dates(site: Site) {
  const shown = ((await site.seats()).expiries ?? []).map(({ date }) => date);
  const due = shown.filter((date) => date < "2027-05").map((date) => expect.stringContaining(date));
  expect((await items(site)).map(({ text }) => text)).toEqual(due.slice(0, 1));
  expect((await site.get("/findings")).findings.map(({ message }) => message)).toEqual(due);
  return shown;
}

describe("an expiry", () => {
  const OLD = { expiries: [{ date: "2027-03-20", seats: 2 }] };

  it("that only polls show stays while its seats are idle, until a licence file says otherwise", async () => {
    const site = await startSite(onSqlite, pool("solver"));
    await poll(site, { solver: inUse(1, "10-mar-2027") });
    await poll(site, { solver: [2, 0] });
    await poll(site, { solver: inUse(1, "10-mar-2028") });
    expect(await dates(site)).toEqual(["2027-03-10", "2028-03-10"]);
    await site.setPools(pool("solver", { expiries: [{ date: "2028-03-10", seats: 2 }] }));
    expect(await dates(site)).toEqual(["2028-03-10"]);
  });

  it("goes for good once every seat is seen to last longer, and till then says what to do", async () => {
    const site = await startSite(onSqlite, pool("solver", OLD));
    await poll(site, { solver: inUse(1, "20-mar-2028") });
    expect((await items(site))[0].text).toContain("import the licence file");
    await poll(site, { solver: inUse(2, "20-mar-2028") });
    await poll(site, { solver: inUse(1, "20-mar-2028") });
    await site.tidy();
    await site.restart();
    expect(await dates(site)).toEqual(["2028-03-20"]);
    // As a merge of that last report leaves it.
    await site.setPools(pool("solver", { expiries: [...OLD.expiries, { date: "2028-03-20" }] }));
    expect(await dates(site)).toEqual(["2028-03-20"]);
  });

  it("of a suite is one item, and a component's own date another", async () => {
    const draws = [{ feature: "suite", seats: 1 }];
    const own = { expiries: [...OLD.expiries, { date: "2027-04-01" }] };
    const site = await startSite(onSqlite, pool("suite", OLD), pool("struct", OLD, draws), pool("cfd", own, draws));
    expect((await items(site)).map(({ text }) => text)).toEqual([
      `Seats of acme:suite on ${LIC01} expire on 2027-03-20.`,
      `Seats of acme:cfd on ${LIC01} expire on 2027-04-01.`,
    ]);
  });
});

it("names a feature that a report lacks, and the server when its daemon or its polls stop", async () => {
  const site = await startSite(onSqlite, pool("solver"), pool("mesher"));
  await poll(site, { solver: [2, 0] });
  expect(await items(site)).toMatchObject([
    { code: "FeatureMissing", text: expect.stringContaining("acme:mesher"), path: "/pools/acme/mesher" },
  ]);
  site.clock.now += 10 * MINUTE_MS;
  expect(await items(site)).toMatchObject([{ code: "ServerDown", text: expect.stringContaining("too old") }]);
  await poll(site, {}, "The desired vendor daemon is down. (-97,121)");
  expect(await items(site)).toMatchObject([{ code: "ServerDown" }]);
  await poll(site, { solver: [2, 0], mesher: [2, 0] });
  expect(await items(site)).toEqual([]);
});
