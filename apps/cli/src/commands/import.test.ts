import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { TEST_TOKENS } from "@usher/server/testing/call-api.ts";
import { statusReport } from "@usher/server/testing/fixtures.ts";
import { scratchDir } from "@usher/server/testing/scratch.ts";
import { expect, it } from "vitest";
import { runUsher, serveUsher } from "../testing/usher-command.ts";

const REPORT = statusReport("27000@lic1", { solver: [10, 6, "a stray line"] });
const POOLS = [{ vendor: "acme", feature: "solver", servers: [{ host: "lic1", port: 27000, total: 1, limit: 8 }] }];

function file(text) {
  const path = join(scratchDir(), "input");
  writeFileSync(path, text);
  return path;
}

it("prints a report as a table, and its warnings apart", async () => {
  const { code, stdout, stderr } = await runUsher(["import", file(REPORT)]);
  expect([code, stdout.split("\n")[1].split(/ {2,}/)]).toEqual([0, ["acme", "solver", "lic1:27000", "6", "10", "up"]]);
  expect(stderr).toMatch(/Line 7 was not understood.\n +a stray line/);
});

it("merges a report into an inventory file, keeping its limits", async () => {
  const { stdout } = await runUsher([
    "import",
    file(REPORT),
    "--json",
    "--pools",
    file(JSON.stringify({ pools: POOLS })),
  ]);
  expect(JSON.parse(stdout).pools).toMatchObject([{ servers: [{ total: 10, consumed: 6, limit: 8 }] }]);
});

it("names the flag that an ambiguous history needs, and follows it", async () => {
  const args = ["import", file("When,What,User\n03/04/2027 09:00,solver,ana"), "--time-zone", "Asia/Tokyo"];
  expect(await runUsher(args)).toMatchObject({ code: 1, stderr: expect.stringContaining("--column FIELD=HEADER") });
  args.push("--column", "feature=What");
  expect((await runUsher(args)).stderr).toContain("--date-order day-first");
  args.push("--date-order", "day-first", "--licence", "solver=acme");
  expect((await runUsher(args)).stdout).toMatch(
    /^1 request from 2027-04-03T00:00:00.000Z.*acme:solver +1 +1 +1 +60.*as read.*ana/s,
  );
  expect(JSON.parse((await runUsher([...args, "--json"])).stdout).requests).toMatchObject([
    { vendor: "acme", user: "ana" },
  ]);
});

it.each([
  [[join(scratchDir(), "absent")], /Cannot read .*absent/],
  [[file("hello")], /no kind of file that Usher reads/],
  [[file(Buffer.from("m\xFCller", "latin1"))], /not UTF-8.*--encoding/s],
  [[file("INCREMENT a acme 1 permanent 3"), file("MAX 1 a USER ana")], /no SERVER or HOST line.*--server/s],
  [
    [file("SERVER lic1 ANY 27000\nINCREMENT solver acme 1 permanent 3"), "--pools", file(JSON.stringify(POOLS))],
    /--seats add or --seats replace/,
  ],
  [[file("time,feature,user"), "--time-zone", "Mars"], /--time-zone: /],
])("fails with a message for %j", async (args, message) => {
  expect(await runUsher(["import", ...args])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

it("makes one scenario of a licence file, an options file and rotated logs", async () => {
  const files = [
    "MAX 1 solver USER ALL_USERS",
    gzipSync(
      '8:00:00 (acme) TIMESTAMP 3/1/2027\n9:00:00 (acme) OUT: "solver" ana@a\n9:10:00 (acme) OUT: "solver" ana@b',
    ),
    '9:30:00 (acme) IN: "solver" ana@a\n9:40:00 (acme) IN: "solver" ana@b',
    "SERVER lic1 ANY 27000\nINCREMENT solver acme 1.0 30-jun-2099 4",
  ].map(file);
  expect((await runUsher(["import", ...files])).stdout).toMatch(
    /Options file.*2099-06-30.*rule acme.max-each.*2 requests/s,
  );
  const scenario = file((await runUsher(["import", ...files, "--json"])).stdout);
  const { results } = JSON.parse((await runUsher(["simulate", scenario, "--json"])).stdout);
  expect(results).toMatchObject([{ waitedMs: 0 }, { waitedMs: 1_200_000 }]);
});

it("makes a scenario of saved reports, with the pools that they show, and takes an answer for one file", async () => {
  const report = (time) =>
    `Flexible License Manager status on Mon 3/1/2027 ${time}\n${REPORT.replace(/^.*status on.*$/m, "")}`;
  const table = file("time,feature,user,Units\n2027-03-01 12:00,solver,ana,2");
  const args = ["import", file(report("09:00")), file(report("09:05")), table, "--for", `${table}:column.seats=Units`];
  const { pools, requests } = JSON.parse((await runUsher([...args, "--json"])).stdout);
  expect(pools).toMatchObject([{ feature: "solver", servers: [{ total: 10 }] }]);
  expect(requests.filter(({ outside }) => outside)).toHaveLength(6);
  expect(requests.at(-1)).toMatchObject({ vendor: "acme", user: "ana", seats: 2 });
});

it("pushes a report as a poll, but does not pass an old file off as fresh", async () => {
  const usher = await serveUsher();
  await usher.call("PUT", "/pools", { body: { pools: POOLS } });
  const push = (path) => runUsher(["import", path, "--push", "--url", usher.url], { USHER_TOKEN: TEST_TOKENS.admin });
  const server = async () => (await usher.call("GET", "/stats")).body.pools[0].servers[0];

  const old = file(REPORT);
  utimesSync(old, new Date(Date.now() - 3_600_000), new Date(Date.now() - 3_600_000));
  await push(old);
  await expect.poll(server, { timeout: 30_000 }).toMatchObject({ healthy: false });
  expect(await push(file(REPORT))).toMatchObject({ code: 0, stdout: expect.stringMatching(/lic1:27000 +1 +up/) });
  expect(await server()).toMatchObject({ healthy: true, total: 10, consumed: 6 });
});
