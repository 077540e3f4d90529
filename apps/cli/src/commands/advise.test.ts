import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { TEST_TOKENS } from "@usher/server/testing/call-api.ts";
import { inventedLog } from "@usher/server/testing/fixtures.ts";
import { scratchDir } from "@usher/server/testing/scratch.ts";
import { describe, expect, it } from "vitest";
import { runUsher, serveUsher } from "../testing/usher-command.ts";

const servers = [
  { host: "prepaid", port: 1, total: 20 },
  { host: "metered", port: 1, total: 4, costPerSeatHour: 2 },
];
const POOLS = [{ vendor: "MLM", feature: "MATLAB", servers }];

/** Ten jobs of an hour at nine on each day. */
function site(days) {
  const directory = scratchDir();
  const rows = Array.from({ length: days * 10 }, (_, at) => {
    const day = `2027-03-${10 + Math.floor(at / 10)}`;
    return `${day} 09:00,${day} 10:00,ana,MLM,MATLAB,${at % 2 ? "=apollo" : "vega"}`;
  });
  writeFileSync(join(directory, "jobs.csv"), ["start,end,user,vendor,feature,project", ...rows].join("\n"));
  writeFileSync(join(directory, "pools.json"), JSON.stringify({ pools: POOLS }));
  return [join(directory, "jobs.csv"), "--pools", join(directory, "pools.json")];
}

const advise = (...args) => runUsher(["advise", ...args], { TZ: "UTC" });

describe("usher advise", { timeout: 120_000 }, () => {
  it("prints the renewal table when it is given only a file, and says how far to trust that", async () => {
    const { stdout } = await advise(...site(8));
    expect(stdout).toMatch(/MLM:MATLAB +20 +6 +14 to spare +10 +0 +1 /);
    expect(stdout).toContain("A rough guide. Based on 80 requests over 8 days.");
  });

  it("keeps the seats that its pools show in use outside", async () => {
    const args = site(8);
    const inUse = [{ ...servers[0], consumed: 6 }];
    writeFileSync(args[2], JSON.stringify({ pools: [{ ...POOLS[0], servers: inUse }] }));
    expect((await advise(...args)).stdout).toMatch(/MLM:MATLAB +20 +16 +4 to spare[\s\S]+keeps 6 seats for desktops/);
  });

  it("exports the renewal table", async () => {
    expect((await advise(...site(8), "--csv")).stdout).toContain("\r\nMLM:MATLAB,20,10,0,1,80,");
  });

  it("prints the renewal table of a server's live traffic", async () => {
    const { url, call } = await serveUsher([]);
    await call("PUT", "/pools", { body: { pools: POOLS } });
    await call("POST", "/admissions", { body: { vendor: "MLM", feature: "MATLAB", user: "ana", clientHost: "n1" } });
    const { stdout } = await runUsher(["advise", "--days", "28", "--url", url], { USHER_TOKEN: TEST_TOKENS.admin });
    expect(stdout).toMatch(/^MLM:MATLAB +20 +Too little to go on/m);
  });

  it("sizes one pool under more demand, and prices it", async () => {
    const { stdout } = await advise("seats", ...site(8), "--pool", "MLM:MATLAB", "--demand", "2", "--price", "1000");
    expect(stdout).toContain("With 15 seats on prepaid:1, 95% of jobs start within 15 mins; you have 20.");
    expect(stdout).toMatch(/cheapest +15 +15,000 +[\d,]+ +5,000/);
  });

  it("sizes a pool of desktops by the share who would find no seat, and names them", async () => {
    const [jobs, , pools] = site(1);
    const log = join(jobs, "..", "cad.log");
    writeFileSync(log, inventedLog());
    writeFileSync(pools, JSON.stringify({ pools: [{ vendor: "cadflex", feature: "SUITE_F", servers: [servers[0]] }] }));
    const flags = ["--source", "desktops", "--pools", pools, "--pool", "cadflex:SUITE_F", "--desktops", "90"];
    const { stdout } = await advise("seats", log, ...flags);
    expect(stdout).toContain("90% of desktop checkouts find a seat; you have 20.");
    expect(stdout).toMatch(/Desktops with no seat[\s\S]+would have found none:\nUser.*\nUSER\d+ +\d+ +2027-03-/);
  });

  it("leaves out the search's huge tries where seats cannot help", async () => {
    const [jobs, , pools] = site(8);
    const rules = [
      { id: "later", when: { type: "compare", fact: "minutesWaited", op: "lt", value: 60 }, then: [{ kind: "Wait" }] },
    ];
    writeFileSync(pools, JSON.stringify({ pools: POOLS, rules }));
    const { stdout } = await advise("seats", jobs, "--rules", pools, "--pool", "MLM:MATLAB");
    expect(stdout).toContain("No number of seats");
    const totals = Array.from(stdout.matchAll(/^ *([\d,]+) +1 hr/gm), ([, seats]) => Number(seats.replaceAll(",", "")));
    // Around today's 20, and the search's first guess. Its next, 60, is more than twice today's.
    expect(totals).toEqual([14, 16, 18, 20, 21, 23, 25, 27, 30]);
  });

  it("suggests rules, but not from two days", async () => {
    expect((await advise("rules", ...site(8))).stdout).toContain("1. Fill prepaid servers first");
    const { stdout } = await advise("rules", ...site(2));
    expect(stdout).toMatch(/^Too little to go on/);
  });

  it("writes a replay's usage as CSV that is safe to open", async () => {
    expect((await advise("usage", ...site(1), "--csv")).stdout).toContain("\r\n'=apollo,5,5,8,");
  });

  it("reports a server's live usage", async () => {
    const { url, call } = await serveUsher(["--demo"]);
    const { body } = await call("POST", "/admissions", {
      body: { vendor: "sample", feature: "MATLAB", user: "zoe", clientHost: "n1" },
    });
    await call("POST", `/admissions/${body.id}/dispatch`);
    const { stdout } = await runUsher(["advise", "usage", "--by", "user", "--url", url], {
      USHER_TOKEN: TEST_TOKENS.admin,
    });
    expect(stdout).toMatch(/^zoe +0 +0 +1 /m);
  });

  it.each([
    [["--percentile", "101"], "--percentile"],
    [["--wait", "soon"], "--wait"],
    [["--price", "5"], "--pool"],
    [["--pool", "MATLAB"], "Pools include MLM:MATLAB"],
  ])("refuses %j", async (flags, cause) => {
    expect(await advise(...site(1), ...flags)).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  });
});
