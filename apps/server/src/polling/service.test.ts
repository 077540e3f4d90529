import { expect, it, onTestFinished, vi } from "vitest";
import { statusReport } from "../imports/testing/status-report.ts";
import { describeOnBothDatabases, describeOnPostgres } from "../testing/databases.ts";
import { scratchDir } from "../testing/scratch.ts";
import { startTestServer } from "../testing/test-server.ts";
import { addSolver, expectStats } from "./testing/inventory.ts";
import { isRunning, printing, standIn } from "./testing/stand-in.ts";

const report = (used, lines?) => printing(statusReport("27000@lic1", { solver: [10, used, lines] }));
const failed = (problem) => ({ healthy: false, problem: expect.stringMatching(problem) });

async function start(settings) {
  const server = await startTestServer({ pollIntervalMs: 100, ...settings });
  onTestFinished(server.close);
  return server;
}

describeOnBothDatabases("polling", (database) => {
  it("keeps the counts current, and counts a dispatched job's checkout once", async () => {
    const lmutil = standIn(report(0));
    const server = await start({ ...(await database.create()), lmutilPath: lmutil.path });
    await addSolver(server);
    await expectStats(server, { total: 10, free: 10, healthy: true });

    const request = { vendor: "acme", feature: "solver", user: "ana", clientHost: "n01", seats: 4 };
    const { id } = (await server.call("POST", "/admissions", { body: request })).body;
    await server.call("POST", `/admissions/${id}/dispatch`);
    lmutil.does(report(5, "ana n01 n01 (v1.0) (lic1/27000 1), start Mon 3/1 9:00, 4 licenses"));
    await expectStats(server, { consumed: 5, free: 5 });
    expect(lmutil.calls()[0]).toBe("lmstat -a -c 27000@lic1");
  });
});

it.each([
  [
    "says that the server is down",
    printing("Error getting status: Cannot connect to license server system. (-15,570)"),
    /is down: Cannot connect/,
  ],
  [
    "says that the daemon is down",
    printing(statusReport("27000@lic1", {}, "The desired vendor daemon is down. (-97,121)")),
    /vendor daemon is down/,
  ],
  ["prints no report", "echo 'libc.so: not found' >&2; exit 127", /not a status report: libc.so: not found/],
  ["prints nothing", "", /it is empty/],
  ["is killed midway", `${report(0)}kill -9 $$`, /ended by SIGKILL/],
  ["never stops printing", "yes", /more than 16 MB/],
])("marks a server unhealthy, not empty, while the program %s", async (_, script, problem) => {
  const lmutil = standIn(report(7));
  const server = await start({ lmutilPath: lmutil.path });
  await addSolver(server);
  await expectStats(server, { consumed: 7 });
  lmutil.does(script);
  await expectStats(server, { ...failed(problem), consumed: 7 });
  lmutil.does(report(2));
  await expectStats(server, { healthy: true, consumed: 2 });
});

it("ends a program that hangs, with all that it started", async () => {
  const lmutil = standIn("sleep 600 & echo $! > child; wait");
  const server = await start({ lmutilPath: lmutil.path, pollTimeoutMs: 2000, pollIntervalMs: 4000 });
  await addSolver(server);
  await expectStats(server, failed(/no answer within 2 s/));
  await expect.poll(() => isRunning(Number(lmutil.read("child"))), { timeout: 30_000 }).toBe(false);
});

it.each([
  ["-missing", /could not be run: ENOENT/],
  ["/lmutil", /could not be run: ENOTDIR/],
])("says so when the program's path ends in %s", async (ending, problem) => {
  const server = await start({ lmutilPath: `${standIn().path}${ending}` });
  await addSolver(server);
  await expectStats(server, failed(problem));
});

it("asks each manager's own program, a triad by all its members, and never a sample server", async () => {
  vi.stubEnv("USHER_ADMIN_TOKEN", "secret");
  onTestFinished(() => void vi.unstubAllEnvs());
  const lmutil = standIn(`env > env; ${printing(statusReport("1@alias", { solver: [10, 3] }))}`);
  const rlmutil = standIn(
    printing("acme license pool status on r (port 9)\nsolver v1.0\ncount: 6, # reservations: 0, inuse: 2"),
  );
  const server = await start({ demo: true, lmutilPath: lmutil.path, rlmutilPath: rlmutil.path, pollIntervalMs: 4000 });
  const servers = [
    { host: "a", port: 1, total: 1, triad: ["a:1", "b:1", "c:1"] },
    { host: "r", port: 5053, total: 1, manager: "rlm" },
  ];
  const { pools } = (await server.call("GET", "/pools")).body;
  await server.call("PUT", "/pools", { body: { pools: [...pools, { vendor: "acme", feature: "solver", servers }] } });
  await expectStats(server, { consumed: 3 }, { consumed: 2 });
  expect(new Set([...lmutil.calls(), ...rlmutil.calls()])).toEqual(
    new Set(["lmstat -a -c 1@a,1@b,1@c", "rlmstat -a -c 5053@r"]),
  );
  expect(lmutil.read("env")).not.toContain("USHER_");
});

it("returns a server to the inventory's figures when polling is switched off", async () => {
  const dataDir = scratchDir();
  const polling = await start({ dataDir, lmutilPath: standIn("").path });
  await addSolver(polling);
  await expectStats(polling, { healthy: false });
  await polling.close();
  await expectStats(await start({ dataDir }), { healthy: true, total: 1 });
});

describeOnPostgres("two instances", (database) => {
  it("poll a server once between them in each interval", async () => {
    const lmutil = standIn(report(1));
    let time = Date.now();
    const settings = { ...(await database.create()), lmutilPath: lmutil.path, now: () => time };
    const servers = [await start(settings), await start(settings)];
    await addSolver(servers[0]);
    for (const server of servers) await expectStats(server, { consumed: 1 });
    lmutil.does(report(2));
    time += 100;
    for (const server of servers) await expectStats(server, { consumed: 2 });
    expect(lmutil.calls()).toHaveLength(2);
  });
});
