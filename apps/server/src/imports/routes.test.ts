import { beforeAll, expect, it } from "vitest";
import { startTestServer, type TestServer } from "../testing/test-server.ts";
import { statusReport } from "./testing/status-report.ts";

const LOG = ` 8:00:00 (lmgrd) TIMESTAMP 3/1/2027
 9:00:00 (acme) OUT: "solver" ana@n01  (2 licenses)
 9:10:00 (acme) DENIED: "solver" bo@n02  (Licensed number of users already reached. (-4,342))
 9:30:00 (acme) IN: "solver" ana@n01  (2 licenses)`;
const sacct = (licence) =>
  `JobID|User|Submit|Start|End|AllocTRES\n1|ana|2027-03-01T09:00:00|2027-03-01T09:00:00|2027-03-01T10:00:00|license/${licence}=1`;

let server: TestServer;
const post = (path, body, options?) => server.call("POST", path, { body, ...options });

beforeAll(async () => {
  server = await startTestServer({ timeZone: "Europe/Berlin" });
  const servers = [{ host: "lic1", port: 27000, total: 2, consumed: 2 }];
  await server.call("PUT", "/pools", { body: { pools: [{ vendor: "acme", feature: "solver", servers }] } });
  const when = { type: "allOf", items: [{ type: "compare", fact: "clientHost", op: "eq", value: "login1" }] };
  await post("/rules/router-admission", { id: "no-login", when, then: [{ kind: "Deny", params: {} }] });
  await post("/reservations", { id: "for-login", vendor: "acme", feature: "mesher", seats: 1, when });
});

it("reads a status report, of one feature or thousands, and changes nothing", async () => {
  const small = await post("/import/lmstat", statusReport("27000@lic2", { mesher: [4, 1] }), { as: "viewer" });
  expect(small.body).toMatchObject({
    pools: [{ vendor: "acme", feature: "mesher", servers: [{ host: "lic2", port: 27000, total: 4, consumed: 1 }] }],
    warnings: [],
  });
  const many = Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`f${index}`, [4, 1]]));
  expect((await post("/import/lmstat", statusReport("27000@lic2", many))).body.pools).toHaveLength(2000);
  expect((await server.call("GET", "/pools")).body.pools).toHaveLength(1);
});

it("answers text that is no report or history with a 422 in the caller's language", async () => {
  expect(await post("/import/lmstat", "hello")).toMatchObject({ status: 422, body: { code: "NotAReport" } });
  const answer = await post("/import/history", new Uint8Array([0, 255, 0]), { headers: { "Accept-Language": "ja" } });
  expect(answer).toMatchObject({ status: 422, body: { code: "NotAHistory", detail: expect.stringContaining("履歴") } });
});

it("answers a history that /simulate takes as it is, and replays from empty servers", async () => {
  const { body } = await post("/import/history", LOG);
  expect(body).toMatchObject({ start: "2027-03-01T08:00:00.000Z", estimatedDurations: 1 });
  expect((await post("/simulate", body)).body.results).toMatchObject([
    { outcome: "Admitted" },
    { outcome: "NoCapacity" },
  ]);
});

it("finds a licence in the inventory, and names the rules that sacct leaves untested", async () => {
  const { body } = await post("/import/history?timeZone=UTC", sacct("SOLVER"));
  expect(body).toMatchObject({ start: "2027-03-01T09:00:00.000Z", requests: [{ vendor: "acme", feature: "solver" }] });
  expect(body.warnings.at(-1)).toEqual({
    code: "UntestedRules",
    message: expect.stringContaining("no-login, for-login"),
  });
});

it("names the option that an ambiguous file needs, and refuses a bad one", async () => {
  const csv = "When;What;Who\n03/04/2027 09:00;solver;ana";
  const path = "/import/history?column.feature=What&column.user=Who";
  expect((await post(path, csv)).body).toMatchObject({ status: 422, code: "NeedsAnswer", question: "dateOrder" });
  expect((await post(`${path}&dateOrder=day-first`, csv)).body.start).toMatch("2027-04-03");
  expect((await post(`${path}&timeZone=Mars`, csv)).body).toMatchObject({
    status: 422,
    errors: [{ path: "timeZone" }],
  });
});

it("stores a workload only once every vendor is known, and sends none of its rows", async () => {
  const path = "/import/workload?name=March";
  expect((await post(path, sacct("mesher"))).body).toMatchObject({ question: "licences", names: ["mesher"] });
  expect((await post(path, LOG, { as: "viewer" })).status).toBe(403);

  const { status, body } = await post(`${path}&licences=mesher=beta:Mesh`, sacct("mesher"));
  expect([status, body.requests, body.source.pools]).toMatchObject([
    201,
    undefined,
    [{ vendor: "beta", feature: "Mesh" }],
  ]);
  expect((await server.call("GET", "/workloads")).body.workloads).toMatchObject([
    { id: body.workloadId, name: "March" },
  ]);
});

it("reads a log without dates with a warning, and stores it only once it is dated", async () => {
  const undated = LOG.slice(LOG.indexOf("\n"));
  expect((await post("/import/history", undated)).body.warnings[0].code).toBe("AssumedStartDate");
  expect((await post("/import/workload?name=a", undated)).body).toMatchObject({ status: 422, question: "startDate" });
  expect((await post("/import/workload?name=a&startDate=2027-03-01", undated)).status).toBe(201);
});

it("answers every one of many imports that arrive at once", async () => {
  const answers = await Promise.all(
    [LOG, "nonsense", LOG, "nonsense", LOG].map((text) => post("/import/history", text)),
  );
  expect(answers.map(({ status }) => status)).toEqual([200, 422, 200, 422, 200]);
});
