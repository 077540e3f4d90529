import { expect, it, onTestFinished } from "vitest";
import { statusReport } from "../imports/testing/status-report.ts";
import { scratchDir } from "../testing/scratch.ts";
import { startTestServer } from "../testing/test-server.ts";
import { addSolver, expectStats, solverServers } from "./testing/inventory.ts";
import { printing, standIn } from "./testing/stand-in.ts";

async function start(settings = {}) {
  const server = await startTestServer(settings);
  onTestFinished(server.close);
  return server;
}

it.each([
  [
    "lmx",
    "lmxendutilPath",
    "Feature: solver Version: 1.0 Vendor: ACME\n3 of 10 license(s) used",
    "-licstat -host lic1 -port 7",
    "",
  ],
  [
    "dsls",
    "DSLicSrvPath",
    "Editor,EditorId,Feature,Count,Inuse\nacme,1,solver,10,3",
    "-admin",
    "connect lic1 7\ngetLicenseUsage -csv\n",
  ],
  ["lsdyna", "lstc_qrunPath", "Using user specified server 7@lic1\nsolver 12/30/2099 3 7 10 | 0", "-s 7@lic1 -R", ""],
])(
  "polls %s with its own program, and says when that prints no report",
  async (manager, setting, report, args, input) => {
    const program = standIn(`cat > typed; cp -n typed input; ${printing(report)}`);
    const server = await start({ [setting]: program.path, pollIntervalMs: 100 });
    await addSolver(server, [{ host: "lic1", port: 7, manager }]);
    await expectStats(server, { total: 10, consumed: 3, healthy: true });
    expect([program.calls()[0], program.read("input")]).toEqual([args, input]);
    program.does("echo Segmentation fault");
    await expectStats(server, { healthy: false, problem: expect.stringContaining("Segmentation fault") });
  },
);

const jsonPoll = (...features) => ({ server: "lic1:27000", features });
const solver = (fields) => ({ vendor: "acme", feature: "solver", total: 2000, ...fields });

it("takes a JSON poll with all its checkouts, and names the place of a fault in one", async () => {
  const server = await start();
  await addSolver(server, [{ host: "lic1", port: 27000, manager: "other" }]);
  const checkouts = Array.from({ length: 1200 }, (_, id) => ({ user: "ana", host: "pc7", id }));
  expect((await server.call("POST", "/polls", { body: jsonPoll(solver({ checkouts })) })).status).toBe(200);
  expect(await solverServers(server)).toMatchObject([{ total: 2000, consumed: 1200, healthy: true }]);

  const body = jsonPoll(solver({ inUse: -1 }));
  expect(await server.call("POST", "/polls", { body })).toMatchObject({
    status: 422,
    body: { errors: [{ path: "features.0.inUse" }] },
  });
  await server.call("POST", "/polls?server=lic1:27000", { body });
  expect(await solverServers(server)).toMatchObject([
    { healthy: false, problem: expect.stringContaining("features.0.inUse") },
  ]);
});

it("takes a script's null for a value that is left out, and says that a comment is not JSON", async () => {
  const server = await start();
  await addSolver(server, [{ host: "lic1", port: 27000, manager: "other" }]);
  const checkouts = [{ user: "ana", host: "pc7", seats: 3, id: null }];
  const body = jsonPoll(solver({ vendor: null, inUse: null, checkouts }), { feature: "idle", checkouts: null });
  await server.call("POST", "/polls", { body });
  expect(await solverServers(server)).toMatchObject([{ consumed: 3, healthy: true }]);
  const commented = await server.call("POST", "/polls", { body: `// by cron\n${JSON.stringify(body)}` });
  expect(commented.body.code).toBe("MalformedJson");
});

const ana = (seats: number) => [{ user: "ana", host: "pc7", seats }];
const PRODUCT = solver({ total: null, checkouts: ana(1) });
const UNITS = { vendor: "acme", feature: "units", total: 20, checkouts: ana(10) };

it.each([
  ["both", [PRODUCT, UNITS]],
  ["only the product", [PRODUCT]],
  ["only the tokens", [UNITS]],
])("counts a desktop's tokens once where a poll shows %s", async (_, features) => {
  const server = await start();
  const address = { host: "lic1", port: 27000 };
  const pools = [
    { vendor: "acme", feature: "units", servers: [{ ...address, total: 20 }] },
    { vendor: "acme", feature: "solver", servers: [address], draws: [{ feature: "units", seats: 10 }] },
  ];
  await server.call("PUT", "/pools", { body: { pools } });
  await server.call("POST", "/polls", { body: jsonPoll(...features) });
  const body = { vendor: "acme", feature: "solver", user: "bo", clientHost: "n01" };
  const admit = async () => (await server.call("POST", "/admissions", { body })).status;
  expect([await admit(), await admit()]).toEqual([201, 409]);
});

const report = (used: number) => printing(statusReport("27000@lic1", { solver: [1, used] }));

it("gives a waiting job the seat that a desktop returns, without waiting for the interval", async () => {
  const lmutil = standIn(report(1));
  const server = await start({ lmutilPath: lmutil.path, pollIntervalMs: 3_600_000 });
  await addSolver(server);
  await expectStats(server, { consumed: 1 });
  lmutil.does(report(0));
  const body = { vendor: "acme", feature: "solver", user: "bo", clientHost: "n01" };
  expect(
    (
      await server.call("POST", "/admissions", {
        body: { ...body, wait: true },
        headers: { Prefer: "wait=25", "Idempotency-Key": "one" },
      })
    ).status,
  ).toBe(201);
});

it("polls at once after a restart", async () => {
  const lmutil = standIn(report(1));
  const settings = { dataDir: scratchDir(), lmutilPath: lmutil.path, pollIntervalMs: 3_600_000 };
  const first = await start(settings);
  await addSolver(first);
  await expectStats(first, { consumed: 1 });
  await first.close();
  lmutil.does(report(0));
  await expectStats(await start(settings), { consumed: 0 });
});
