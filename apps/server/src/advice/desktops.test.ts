import { DAY_MS } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { HOUR, onSqlite, poolOf, START, startSite } from "../live/testing/site.ts";
import { LIC01 } from "../policy/testing/documents.ts";
import { startTestServer } from "../testing/test-server.ts";
import { inventedLog, reportsOf } from "./testing/desktop-history.ts";

const target = { percentile: 95, waitMs: 15 * 60_000 };

async function post(server, path, body = undefined) {
  const answer = await server.call("POST", path, { body });
  expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
  return answer.body;
}

const renewal = async (server, id) => (await post(server, `/advice/pools?workload=${id}`, { target })).pools;

describe("advice where polls show desktops on 6 of 10 seats", { timeout: 120_000 }, () => {
  const checkouts = Array.from({ length: 6 }, (_, at) => ({ user: `desk${at}`, host: `pc${at}`, seats: 1 }));
  const features = [{ vendor: "MLM", feature: "MATLAB", total: 10, inUse: 6, checkouts }];

  async function polledFor(days) {
    const site = await startSite(onSqlite, poolOf([{ total: 10, pricePerSeatYear: 1000 }]));
    for (let day = 0; day <= days; day++) {
      site.clock.now = START + day * DAY_MS;
      await site.live.applyPoll([{ server: LIC01, at: site.clock.now, staleAfterMs: 2 * DAY_MS, features }]);
    }
    return site.server;
  }

  /** Three at once, on each of 35 days. */
  const jobsFrom = (start) =>
    Array.from({ length: 105 }, (_, at) => {
      const from = start + Math.floor(at / 3) * DAY_MS + HOUR;
      return `${new Date(from).toISOString()},${new Date(from + HOUR).toISOString()},ana,MLM,MATLAB`;
    });
  const importJobs = async (server, start, path = "/import/workload?name=Jobs") =>
    post(server, path, ["start,end,user,vendor,feature", ...jobsFrom(start)].join("\n"));

  it("works from polls alone, and lays them under the jobs of their period", async () => {
    const server = await polledFor(35);
    const { workload } = await post(server, "/workloads/recent?days=91");
    expect(await renewal(server, workload.id)).toMatchObject([{ seats: 6, peak: 6, users: 6, saving: 4000 }]);

    expect(await renewal(server, (await importJobs(server, START)).workloadId)).toMatchObject([
      { seats: 9, peak: 9, outside: { requests: 6 }, jobs: { asked: 105 }, trust: { level: "good" } },
    ]);
  });

  it("keeps their seats on top of jobs from before the polls, stored or inline", async () => {
    const server = await polledFor(0);
    const before = START - 40 * DAY_MS;
    expect(await renewal(server, (await importJobs(server, before)).workloadId)).toMatchObject([
      { seats: 9, saving: 1000, trust: { level: "rough" } },
    ]);

    const { start, requests } = await importJobs(server, before, "/import/history");
    for (const startEmpty of [true, false]) {
      const question = { scenario: { start, requests, startEmpty }, vendor: "MLM", feature: "MATLAB", target };
      expect((await post(server, "/advice/seats", question)).seats).toBe(9);
    }
  });

  it("keeps them where a history has the desktops of other pools only", async () => {
    const server = await polledFor(0);
    const { start, requests } = await importJobs(server, START - 40 * DAY_MS, "/import/history");
    const other = { vendor: "acme", feature: "solver" };
    const scenario = {
      start,
      requests: [...requests, { ...requests.at(-1), ...other, outside: true }],
      coverage: { hasAllUse: true, onlyIn: [other] },
    };
    expect(await post(server, "/advice/seats", { scenario, vendor: "MLM", feature: "MATLAB", target })).toMatchObject({
      seats: 9,
      trust: { level: "rough" },
    });
  });
});

it("keeps the seats that the inventory shows in use, where live traffic has no polls", {
  timeout: 120_000,
}, async () => {
  const site = await startSite(onSqlite, poolOf([{ total: 10, consumed: 6 }]));
  await site.run();
  await site.pass(HOUR);
  const { workload } = await post(site.server, "/workloads/recent");
  expect(await renewal(site.server, workload.id)).toMatchObject([{ seats: 7 }]);
});

it("advises within a seat from a log and from reports of its checkouts", { timeout: 120_000 }, async () => {
  const server = await startTestServer();
  const log = inventedLog();
  const history = await post(server, "/import/history?source=desktops", log);
  const servers = [{ host: "lic1", port: 27000, total: 15 }];
  const pools = history.source.pools.map(({ vendor, feature }) => ({ vendor, feature, servers }));
  await server.call("PUT", "/pools", { body: { pools } });

  async function advised(query, file) {
    const rows = await renewal(server, (await post(server, `/import/workload?${query}`, file)).workloadId);
    return Object.fromEntries(rows.filter((row) => row.verdict !== "tooLittle").map((row) => [row.feature, row.seats]));
  }
  const fromLog = await advised("name=Log&source=desktops", log);
  const fromReports = await advised("name=Reports", reportsOf(history, 15));
  expect(Object.keys(fromLog).sort()).toEqual(["DRAW_2027", "SUITE_F"]);
  expect(Object.keys(fromReports).sort()).toEqual(["DRAW_2027", "SUITE_F"]);
  for (const [feature, seats] of Object.entries(fromLog)) {
    expect(seats).toBeLessThan(15);
    expect(Math.abs(fromReports[feature] - seats)).toBeLessThanOrEqual(1);
  }
});
