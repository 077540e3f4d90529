import { rmSync } from "node:fs";
import { sql } from "kysely";
import { expect, it } from "vitest";
import { RULES, rule } from "../policy/testing/documents.ts";
import { storeFile } from "../store/sqlite.ts";
import { callApi } from "../testing/call-api.ts";
import { describeOnPostgres, testPostgres } from "../testing/databases.ts";
import { startTestServer } from "../testing/test-server.ts";

const statusOf = async (server, path) => (await callApi("GET", server.url + path)).status;
const addUser = (server, name) => server.call("POST", "/users", { body: { name, role: "viewer" } });
const addRule = (server, id) => server.call("POST", RULES, { body: rule(id, { description: "x".repeat(400) }) });

it("opens health and readiness to anyone, and metrics to a viewer", async () => {
  const server = await startTestServer();
  expect(await Promise.all(["/healthz", "/readyz", "/metrics"].map((path) => statusOf(server, path)))).toEqual([
    200, 200, 401,
  ]);
  const { body } = await callApi("GET", `${server.url}/metrics`, { token: await server.tokenFor("viewer") });
  expect(body).toMatch(/^usher_build_info\{version="[\d.]+"\} 1$/m);
});

it("answers 503 on a full disk, keeps exactly what it acknowledged, and recovers when there is room", async () => {
  let server = await startTestServer();
  // SQLite reports this limit as it does a full disk.
  await sql`pragma max_page_count = 1`.execute(server.services.store.db);
  const saved = [];
  let answer = await addRule(server, "r0");
  while (answer.status === 201) {
    saved.push(answer.body.id);
    answer = await addRule(server, `r${saved.length}`);
  }
  expect(answer).toMatchObject({
    status: 503,
    body: { code: "StorageUnavailable", detail: expect.stringContaining("full") },
  });

  await sql`pragma max_page_count = 100000`.execute(server.services.store.db);
  expect((await addRule(server, "r-later")).status).toBe(201);
  server = await server.restart();
  const ids = (await server.call("GET", RULES)).body.rules.map(({ id }) => id);
  expect(ids.filter((id) => /^r[\d-]/.test(id)).sort()).toEqual([...saved, "r-later"].sort());
});

it("acknowledges nothing once the SQLite file has been deleted", async () => {
  const server = await startTestServer();
  rmSync(storeFile(server.services.config.dataDir));
  expect(await addUser(server, "ana")).toMatchObject({ status: 503, body: { code: "StorageUnavailable" } });
  expect([await statusOf(server, "/readyz"), await statusOf(server, "/healthz")]).toEqual([503, 200]);
  expect(await server.services.metrics.getSingleMetricAsString("usher_storage_failures_total")).toMatch(/ 2$/);
});

it("is not ready once a newer version has upgraded the store", async () => {
  const server = await startTestServer();
  await sql`update store_format set version = version + 1`.execute(server.services.store.db);
  expect((await callApi("GET", `${server.url}/readyz`)).body.code).toBe("NewerStore");
});

describeOnPostgres("a lost database", (database) => {
  it("gives 503 until it is back", async () => {
    const server = await startTestServer(await database.create());
    const postgres = await testPostgres();
    await postgres.stop();
    const refused = await addUser(server, "ana");
    expect([refused.status, refused.body.code, refused.headers.get("retry-after")]).toEqual([
      503,
      "StorageUnavailable",
      "5",
    ]);
    expect([await statusOf(server, "/readyz"), await statusOf(server, "/healthz")]).toEqual([503, 200]);

    await postgres.start();
    await expect.poll(() => statusOf(server, "/readyz")).toBe(200);
    expect((await addUser(server, "ana")).status).toBe(201);
  });
});
