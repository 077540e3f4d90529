import { execFileSync } from "node:child_process";
import { userInfo } from "node:os";
import { gzipSync } from "node:zlib";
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
  const answer = await post("/import/history", new Uint8Array([0, 1, 0]), { headers: { "Accept-Language": "ja" } });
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

/** A multipart body, of files given as [name, bytes, type]. */
async function postFiles(path, ...files) {
  const form = new FormData();
  for (const [name, bytes, type] of files) form.append("file", new Blob([bytes], { type }), name);
  const encoded = new Response(form);
  const headers = { "Content-Type": encoded.headers.get("Content-Type") };
  return post(path, new Uint8Array(await encoded.arrayBuffer()), { headers });
}

it("has nobody wait for a seat that was taken, returned and taken again in one second", async () => {
  const lines = ["OUT ana", "IN ana", "OUT bo"].map((line) =>
    line.replace(/(\w+) (\w+)/, '9:00:00 (acme) $1: "solver" $2@pc (2 licenses)'),
  );
  const { body } = await post("/import/history", lines.join("\n"));
  expect((await post("/simulate", body)).body.results).toMatchObject([{ waitedMs: 0 }, { waitedMs: 0 }]);
});

it("joins files, gzipped or not, each in its own encoding", async () => {
  const [stamp, out, , back] = LOG.replaceAll("ana", "müller").split("\n");
  const first = ["x.log.1.gz", gzipSync(`${stamp}\n${out}`)];
  const second = ["x.log", Buffer.from(back, "latin1")];
  expect((await postFiles("/import/history", first, second)).body).toMatchObject({
    status: 422,
    question: "encoding",
    detail: expect.stringMatching(/^x.log: /),
  });
  const { body } = await postFiles("/import/history", first, [...second, "text/plain;charset=windows-1252"]);
  expect(body.requests).toMatchObject([{ user: "müller", durationMs: 1_800_000 }]);
  expect(
    (await post("/import/history?encoding=latin1", Buffer.from(`${stamp}\n${out}`, "latin1"))).body.requests,
  ).toMatchObject([{ user: "müller" }]);
  expect((await post("/import/history?encoding=morse", LOG)).body.errors).toMatchObject([{ path: "encoding" }]);
});

it("holds its limits after unpacking, and refuses a damaged upload or an endless row", async () => {
  const nineMegabytes = ["a.gz", gzipSync(Buffer.alloc(9 * 2 ** 20, "\n"))];
  expect((await postFiles("/import/lmstat", nineMegabytes, nineMegabytes)).body).toMatchObject({
    status: 413,
    code: "TooLarge",
  });
  expect((await post("/import/history", gzipSync(LOG).subarray(0, 40))).body.detail).toMatch(/gzip file is damaged/);
  expect(
    (await post("/import/history", LOG, { headers: { "Content-Type": "multipart/form-data; boundary=x" } })).status,
  ).toBe(400);
  expect((await post("/import/history", `time,feature,user\n${",".repeat(2 ** 20)}`)).body).toMatchObject({
    status: 413,
    detail: expect.stringMatching(/^Line 2: /),
  });
});

it("stores a workload once, however often its id is sent", async () => {
  for (const _ of [1, 2]) expect((await post("/import/workload?name=Twice&id=0123456789abcdef", LOG)).status).toBe(201);
  expect((await server.call("GET", "/workloads")).body.workloads.filter(({ name }) => name === "Twice")).toHaveLength(
    1,
  );
});

it("reads a licence file, and flags what the inventory has but a report lacks", async () => {
  const { body } = await post(
    "/import/lmstat",
    "SERVER lic1 ANY 27000\nINCREMENT mesher acme 1.0 30-jun-2099 4 SIGN=AB",
  );
  expect(body.pools[0].servers[0].expiries).toEqual([{ date: "2099-06-30", seats: 4 }]);
  expect(body.warnings).toMatchObject([{ code: "MissingFeature" }]);
});

it("reads an options file into edits that can be saved, and a later one into what differs", async () => {
  const read = async (text) => (await post("/import/options?vendor=acme", text, { as: "viewer" })).body;
  const first = "GROUP design ana\nINCLUDE solver GROUP design\nRESERVE 1 solver USER ana";
  const { edits, revision } = await read(first);
  expect((await post("/edits", { edits, basedOn: revision })).status).toBe(200);
  const request = { vendor: "acme", feature: "solver", user: "bo", clientHost: "n01" };
  expect((await post("/simulate", { requests: [request] })).body.results).toMatchObject([{ outcome: "PolicyDenied" }]);
  expect((await read(first)).edits).toEqual([]);
  expect((await read("GROUP design ana bo\nINCLUDE solver GROUP design")).edits).toMatchObject([
    { kind: "list", value: { values: ["ana", "bo"] } },
    { kind: "reservation", value: null },
  ]);
  expect((await post("/import/options", first)).body.errors).toMatchObject([{ path: "vendor" }]);
});

it("refuses too many files and a binary one for what they are", async () => {
  const files = Array.from({ length: 401 }, (_, index) => [`${index}.log`, LOG]);
  expect((await postFiles("/import/history", ...files)).body).toMatchObject({ status: 413, code: "TooLarge" });
  const { body } = await post("/import/history", new Uint8Array([0x7f, 0x45, 0x4c, 0x46, 2, 1, 0, 0xf0, 0xff]));
  expect(body).toMatchObject({ code: "NotText", detail: expect.stringContaining("it is binary") });
});

it("fills a user's own reservation before their group's", async () => {
  const text = "GROUP g ana bo\nRESERVE 2 f USER ana\nRESERVE 2 f GROUP g";
  const { edits } = (await post("/import/options?vendor=two", text)).body;
  const pool = { vendor: "two", feature: "f" };
  const pools = [{ ...pool, servers: [{ host: "lic1", port: 27000, total: 4 }] }];
  const requests = ["ana", "bo"].map((user) => ({ ...pool, user, clientHost: "n", seats: 2, durationMs: 60_000 }));
  const { results } = (await post("/simulate", { rules: [], reservations: [], edits, pools, requests })).body;
  expect(results).toMatchObject([{ outcome: "Admitted" }, { outcome: "Admitted" }]);
});

it("has no checkout of saved reports wait on the reported seats, though a seat changes hands", async () => {
  const report = (time, user, since) => `Flexible License Manager status on Mon 3/1/2027 ${time}
License server status: 27000@lic1
Users of solver:  (Total of 2 licenses issued;  Total of 2 licenses in use)
  ${user} pc pc (v1) (lic1/27000 7), start Mon 3/1 ${since}, 2 licenses\n`;
  const text = report("09:00", "ana", "8:00") + report("09:05", "bo", "9:00") + report("09:10", "cy", "9:10");
  const scenario = { ...(await post("/import/history", text)).body, rules: [], reservations: [] };
  const { summary } = (await post("/simulate", scenario)).body;
  expect(summary.outside).toMatchObject({ requests: 3, foundNoSeat: 0 });
});

it("gives imported desktops the groups of their user's latest job, or else those of the host", async () => {
  const pools = [{ vendor: "acme", feature: "solver", servers: [{ host: "lic1", port: 27000, total: 2 }] }];
  const site = await startTestServer();
  await site.call("PUT", "/pools", { body: { pools } });
  const job = { vendor: "acme", feature: "solver", user: "ana", clientHost: "n01", groups: ["eng"] };
  await site.call("POST", "/admissions", { body: job });
  const body = LOG.replace("bo@", `${userInfo().username}@`);
  const { requests } = (await site.call("POST", "/import/history?source=desktops", { body })).body;
  const own = execFileSync("id", ["-gn"], { encoding: "utf8" }).trim();
  expect(requests.map(({ groups }) => groups)).toEqual([["eng"], expect.arrayContaining([own])]);
});
