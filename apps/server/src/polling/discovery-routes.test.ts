import { expect, it, onTestFinished } from "vitest";
import { statusReport } from "../imports/testing/status-report.ts";
import { startTestServer } from "../testing/test-server.ts";
import { addSolver } from "./testing/inventory.ts";
import { printing, standIn } from "./testing/stand-in.ts";

const DOWN = printing("Error getting status: Cannot connect to license server system. (-15,570)");
const reportOf = (address) => printing(statusReport(address, { solver: [10, 6] }));

async function start(settings) {
  const server = await startTestServer(settings);
  onTestFinished(server.close);
  const find = (address, as = "editor") => server.call("POST", "/polls/discover", { body: { server: address }, as });
  return { ...server, find };
}

it.each(["27000@alias.example.com", " alias.example.com:27000 ", "@alias.example.com", "alias.example.com"])(
  "finds the pools at %j, under the name that reached them, and saves nothing",
  async (address) => {
    const lmutil = standIn(reportOf("27000@lic1"));
    const { find, call } = await start({ lmutilPath: lmutil.path });
    expect((await find(address)).body.pools).toMatchObject([
      { vendor: "acme", feature: "solver", servers: [{ host: "alias.example.com", port: 27000, total: 10 }] },
    ]);
    expect(lmutil.calls()).toEqual(["lmstat -a -c 27000@alias.example.com"]);
    expect((await call("GET", "/pools")).body.pools).toEqual([]);
  },
);

it("knows a server of the inventory by an alias", async () => {
  const server = await start({ lmutilPath: standIn(reportOf("27000@lic1")).path });
  await addSolver(server);
  expect((await server.find("alias")).body.pools).toMatchObject([{ servers: [{ host: "lic1" }] }]);
});

it("asks a triad as one server", async () => {
  const lmutil = standIn(reportOf("27000@a,27000@b,27000@c"));
  const { find } = await start({ lmutilPath: lmutil.path });
  const triad = ["a.example.com:27000", "b.example.com:27000", "c.example.com:27000"];
  expect((await find(triad.join(", "))).body.pools).toMatchObject([{ servers: [{ host: "a.example.com", triad }] }]);
  expect(lmutil.calls()).toEqual(["lmstat -a -c 27000@a.example.com,27000@b.example.com,27000@c.example.com"]);
});

it("tries each program, and says why neither found a server", async () => {
  const [lmutil, rlmutil] = [standIn(DOWN), standIn("echo 'libc.so: not found'")];
  const { find } = await start({ lmutilPath: lmutil.path, rlmutilPath: rlmutil.path });
  expect((await find("lic1")).body).toMatchObject({
    code: "NoAnswer",
    detail: expect.stringMatching(/^lic1:27000: .*Cannot connect.* lic1:5053: .*libc.so: not found/),
  });
});

it("runs nothing for a viewer, a scheduler, or text that is no address", async () => {
  const lmutil = standIn(reportOf("27000@lic1"));
  const { find } = await start({ lmutilPath: lmutil.path });
  expect([(await find("lic1", "viewer")).status, (await find("lic1", "scheduler")).status]).toEqual([403, 403]);
  for (const text of ["-i", "licences/acme.dat", "lic1 lic2", "27000@a,27000@b", "99999@lic1", "27000@a:27000@b"]) {
    expect((await find(text)).body.errors, text).toMatchObject([{ path: "server" }]);
  }
  expect(lmutil.calls()).toEqual([]);
});

it("says how to turn polling on", async () => {
  const { find, call } = await start({});
  expect((await call("GET", "/polls/managers")).body).toEqual({ managers: [] });
  expect((await find("lic1")).body).toMatchObject({ code: "NoProgram", detail: expect.stringContaining("--lmutil") });
});
