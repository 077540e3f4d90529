import { beforeEach, expect, it } from "vitest";
import { statusReport } from "../imports/testing/status-report.ts";
import { startTestServer, type TestServer } from "../testing/test-server.ts";
import { addSolver, expectStats, solverServers } from "./testing/inventory.ts";

const REPORT = statusReport("27000@LIC1", { solver: [10, 6] });

let server: TestServer;
let time: number;
const push = (body, query = "", as = "editor") => server.call("POST", `/polls${query}`, { body, as });

beforeEach(async () => {
  time = Date.now();
  server = await startTestServer({ now: () => time });
  await addSolver(server, [{ host: "lic1.example.com", port: 27000, limit: 8 }]);
  return server.close;
});

it("takes a pushed report as a poll of the servers that the inventory has", async () => {
  const { body } = await push(REPORT + statusReport("27000@other", { solver: [5, 5] }));
  expect(body).toEqual({ servers: [{ server: "lic1.example.com:27000", features: 1 }], ignored: ["other:27000"] });
  expect(await solverServers(server)).toMatchObject([{ total: 10, consumed: 6, limit: 8 }]);
});

it("marks a server whose pushes have stopped, until its polls are forgotten", async () => {
  await push(REPORT, "?staleAfter=60&age=50");
  time += 11_000;
  await expectStats(server, { healthy: false });
  expect((await server.call("DELETE", "/live/polls/lic1.example.com:27000")).status).toBe(204);
  await expectStats(server, { healthy: true, total: 1 });
});

it("places a failure that names no server only where the push says which it is about", async () => {
  const failure = "Error getting status: Cannot connect to license server system. (-15,570)";
  expect((await push(failure)).body.code).toBe("UnknownServer");
  expect((await push("sh: lmutil: not found")).body.code).toBe("NotAReport");
  expect(await solverServers(server)).toMatchObject([{ healthy: true }]);
  await push(failure, "?server=27000@lic1");
  expect(await solverServers(server)).toMatchObject([
    { healthy: false, problem: expect.stringContaining("Cannot connect") },
  ]);
});

it("is closed to viewers and to the scheduler's token", async () => {
  expect([(await push(REPORT, "", "viewer")).status, (await push(REPORT, "", "scheduler")).status]).toEqual([403, 403]);
});
