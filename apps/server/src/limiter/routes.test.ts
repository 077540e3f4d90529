import { beforeAll, describe, expect, it, vi } from "vitest";
import { describeOnBothDatabases, describeOnPostgres } from "../testing/databases.ts";
import { startTestServer, type TestServer } from "../testing/test-server.ts";

const save = (server, body, etag, as = "admin") =>
  server.call("PUT", "/limiter/settings", { body, as, headers: etag ? { "If-Match": etag } : {} });

describe("parsing and simulating", () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startTestServer();
  });
  const post = (path, body, headers) => server.call("POST", `/limiter/${path}`, { body, headers, as: "viewer" });
  const requests = (count) =>
    Array.from({ length: count }, (_, atMs) => ({ atMs, user: "ana", category: "QUERY", durationMs: 2 }));

  it("answers a policy with its defaults filled in", async () => {
    const { body } = await post("parse", {
      text: 'PROXYD_POLICIES="QUERY[max=50 nominal=15 THROTTLE=100] SUBMISSION[ max=200 ]"',
    });
    expect(body.policy).toEqual({
      QUERY: { max: 50, nominal: 15, throttle: 100 },
      SUBMISSION: { max: 200, nominal: 50, throttle: 1 },
      OTHER: { max: 100, nominal: 50, throttle: 1 },
    });
  });

  it("gives the position of a mistake, in the caller's language", async () => {
    const { status, body } = await post("parse", { text: "\nQUERY[max=0]" }, { "Accept-Language": "ja" });
    expect(status).toBe(422);
    expect(body.errors).toMatchObject([
      { path: "text", line: 2, column: 11, message: expect.stringContaining("2 行 11 列") },
    ]);
  });

  it.each([3, 20_000])("simulates %i requests", async (count) => {
    const { body } = await post("simulate", { text: "QUERY[max=1]", requests: requests(count) });
    expect(body.results).toHaveLength(count);
    expect(body.results.slice(0, 3)).toEqual([
      { outcome: "Granted", grantedAtMs: 0 },
      { outcome: "Refused" },
      { outcome: "Granted", grantedAtMs: 2 },
    ]);
  });

  it.each([3, 20_000])("refuses a bad scenario of %i requests", async (count) => {
    const invalid = await post("simulate", { text: "", daemons: 0, requests: requests(count) });
    expect([invalid.status, invalid.body.errors[0].path]).toEqual([422, "daemons"]);
    expect((await post("simulate", JSON.stringify({ requests: requests(count) }).slice(0, -1))).status).toBe(400);
  });
});

describeOnBothDatabases("the stored policy", (database) => {
  it("keeps each change, with its author, across a restart", async () => {
    const first = await startTestServer(await database.create());
    const unsaved = await first.call("GET", "/limiter/settings");
    expect(unsaved.body).toMatchObject({ revision: 0, settings: { policy: {}, enforce: false } });
    await save(first, { policy: { QUERY: { max: 5 } } }, unsaved.headers.get("etag"));
    await save(first, { policy: { QUERY: { max: 6 } }, enforce: true }, '"1"');
    await save(first, { enforce: true, policy: { QUERY: { max: 6 } } }, '"2"');

    const server = await first.restart();
    const { revisions } = (await server.call("GET", "/limiter/history")).body;
    expect(revisions.map(({ revision, settings }) => [revision, settings.policy.QUERY.max])).toEqual([
      [2, 6],
      [1, 5],
    ]);
    expect(revisions[0]).toMatchObject({ author: expect.any(String), savedAt: expect.stringMatching(/^20/) });
    expect((await server.call("GET", "/limiter/history?before=2")).body.revisions).toEqual([revisions[1]]);
    expect(server.services.limiter.privileged()).toEqual(new Set(["root"]));
  });

  it("refuses a write that is blind, stale, contradictory or not an admin's", async () => {
    const server = await startTestServer(await database.create());
    const racing = await Promise.all([2, 3].map((daemons) => save(server, { daemons }, '"0"')));
    expect(racing.map(({ status }) => status).sort()).toEqual([200, 412]);
    expect((await save(server, {})).status).toBe(428);
    expect((await save(server, {}, '"1"', "editor")).status).toBe(403);
    const { body } = await save(server, { policy: { OTHER: { max: 9 } }, maxConcurrentQuery: 8 }, '"1"');
    expect(body.errors[0].path).toBe("policy.OTHER.max");
  });
});

describeOnPostgres("the stored policy of two instances", (database) => {
  it("is enforced by both once either saves it", async () => {
    const location = await database.create();
    const [one, other] = [await startTestServer(location), await startTestServer(location)];
    await save(one, { enforce: true, admins: ["ops"] }, '"0"');
    await vi.waitFor(() => expect(other.services.limiter.privileged()).toContain("ops"), { timeout: 20_000 });
  });
});
