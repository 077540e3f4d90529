import { emptied, generate, recipeSchema, replayWorkload, toWorkload } from "@usher/simulator";
import { describe, expect, it, vi } from "vitest";
import { describeOnBothDatabases, describeOnPostgres } from "../testing/databases.ts";
import { startTestServer } from "../testing/test-server.ts";
import { denying, finishedRun, HOUR, POOLS, request, START, save, startSite, untilState } from "./testing/site.ts";
import { packWorkload } from "./workload-codec.ts";

const timeout = 180_000;
const recipe = {
  shape: "burst",
  count: 12_000,
  start: START,
  spanMs: 1000,
  medianDurationMs: 1,
  pools: [{ vendor: "MLM", feature: "MATLAB" }],
  users: ["ana"],
  clientHosts: ["n1"],
};

async function addWorkload(server, history) {
  const packed = await packWorkload({ start: START, estimatedDurations: 0, missingFacts: [], ...history });
  return (
    await server.services.simulation.workloads.add({ name: "w", source: "import", createdBy: "test" }, packed, "en")
  ).id;
}

/** Settings that take minutes: every job is deferred a thousand times. */
async function endlessSettings(server) {
  const pools = [{ ...POOLS[0], servers: [{ ...POOLS[0].servers[0], total: 1e6 }] }];
  const pace = {
    ...denying("pace", "ana"),
    then: [{ kind: "Throttle", params: { maxPerSecond: 1, maxHoldSeconds: 0 } }],
  };
  await save(server, { pools, rules: [pace] });
  const workloadId = await addWorkload(server, generate(recipeSchema.parse({ ...recipe, count: 300_000 }), "UTC"));
  return { workloadId, maxRetries: 1000, waiting: false };
}

const start = async (server, body, query = "") => (await server.call("POST", `/runs${query}`, { body })).body.id;
describe("the library", () => {
  it("gives workloads of one name names that differ", async () => {
    const server = await startSite();
    for (const _ of [1, 2, 3]) await addWorkload(server, { requests: [request()] });
    const { workloads } = (await server.call("GET", "/workloads")).body;
    expect(workloads.map(({ name }) => name).sort()).toEqual(["w", "w (2)", "w (3)"]);
  });

  it("keeps the oldest of 50 runs once it has been reopened", { timeout }, async () => {
    let now = Date.parse(START);
    const server = await startSite({ now: () => now++ });
    const workloadId = await addWorkload(server, { requests: [request()] });
    const ids = [];
    for (let maxRetries = 0; maxRetries < 50; maxRetries++)
      ids.push((await finishedRun(server, { workloadId, maxRetries })).id);
    await start(server, { workloadId, maxRetries: 0 });
    await finishedRun(server, { workloadId, maxRetries: 50 });
    const statusOf = async (id) => (await server.call("GET", `/runs/${id}`)).status;
    expect([await statusOf(ids[0]), await statusOf(ids[1])]).toEqual([200, 404]);
  });
});

const noAna = { kind: "rule", id: "no-ana", value: denying("no-ana", "ana") };

describeOnBothDatabases("runs", (database) => {
  it("replays from empty servers, and serves the results in parts after a restart", { timeout }, async () => {
    const first = await startSite(await database.create());
    const users = ["ana", "eve", "=1+1", "bo;=2"];
    const workloadId = await addWorkload(first, {
      requests: users.map((user, at) => request({ user, atMs: at, durationMs: HOUR })),
    });
    const settings = { workloadId, edits: [noAna] };
    const { id, report } = await finishedRun(first, settings);
    expect(report.saved).toMatchObject({ outcomes: { Admitted: 3, PolicyDenied: 1 }, cost: 2 });
    expect(report.comparison.changes).toMatchObject({ refused: 1, moved: 2 });
    expect(await start(first, settings)).toBe(id);

    await save(first, { rules: [] });
    const server = await first.restart();
    const get = async (path) => (await server.call("GET", `/runs/${id}/${path}`, { as: "viewer" })).body;
    expect(await get("rows?show=changed&offset=1&limit=1")).toMatchObject({
      total: 3,
      rows: [{ index: 2, change: "moved" }],
    });
    expect((await get("usage?vendor=MLM&feature=MATLAB")).servers.map(({ saved }) => Math.max(...saved))).toEqual([
      2, 1,
    ]);
    expect((await get("explanation?index=1")).trace.decision.ruleId).toBe("no-eve");
    expect((await get("explanation?index=0&side=draft")).trace.decision.ruleId).toBe("no-ana");
    expect((await get("explanation?index=4")).status).toBe(404);
    expect((await get("rows?offset=-1")).status).toBe(422);
    expect(await get("export?format=csv")).toMatch(/,'=1\+1,.*,"bo;'=2",/s);
    expect(await start(server, settings)).not.toBe(id);
  });

  it("keeps workloads and scenarios, and deletes what depends on a workload with it", { timeout }, async () => {
    const server = await startSite(await database.create());
    expect(
      (await server.call("POST", "/workloads/generated", { body: { name: "w", recipe }, as: "viewer" })).status,
    ).toBe(403);
    const workload = (await server.call("POST", "/workloads/generated", { body: { name: "w", recipe } })).body;
    expect((await server.call("GET", "/workloads")).body.workloads).toEqual([workload]);
    const settings = { workloadId: workload.id, outages: [{ server: "prepaid:1", fromMs: 0 }] };
    const scenario = (await server.call("POST", "/scenarios", { body: { name: "down", settings } })).body;
    expect((await server.call("GET", `/scenarios/${scenario.id}`)).body).toMatchObject({ name: "down", settings });

    await server.call("DELETE", `/scenarios/${scenario.id}`);
    expect((await server.call("GET", `/scenarios/${scenario.id}`)).status).toBe(404);
    await server.call("POST", `/scenarios/${scenario.id}/restore`);
    expect((await server.call("GET", "/scenarios")).body.scenarios).toEqual([scenario]);

    const { id, report } = await finishedRun(server, scenario.settings);
    expect(report.saved.servers[0].jobs).toBe(0);
    const exported = (await server.call("GET", `/runs/${id}/export?format=json`)).body;
    expect(exported.report).toEqual(report);
    expect(exported.rows.map(({ index }) => index)).toEqual([...Array(12_000).keys()]);
    expect((await server.call("GET", `/runs/${id}/export?format=json&user=nobody`)).body.rows).toEqual([]);

    await server.call("DELETE", `/workloads/${workload.id}`);
    for (const path of [`/scenarios/${scenario.id}`, `/runs/${id}`, `/runs/${id}/rows`]) {
      expect((await server.call("GET", path)).status).toBe(404);
    }
    expect((await server.call("POST", "/runs", { body: settings })).status).toBe(404);
  });
});

describeOnBothDatabases("POST /compare", (database) => {
  it("tries edits on the last four weeks of live traffic, which is not listed", { timeout }, async () => {
    const server = await startSite(await database.create());
    const compare = async (edits) => (await server.call("POST", "/compare", { body: { edits }, as: "viewer" })).body;
    expect(await compare([noAna])).toEqual({ run: null });

    for (const user of ["ana", "bo"]) await server.call("POST", "/admissions", { body: request({ user }) });
    const { run } = await compare([noAna]);
    expect(run.report.comparison.byUser[0]).toMatchObject({ name: "ana", addedRefusals: 1 });
    expect(run.report.edited).toEqual([{ kind: "rule", id: "no-ana", change: "added" }]);
    await server.call("POST", "/admissions", { body: request() });
    expect((await compare([noAna])).run.report.workload.requests).toBe(3);
    expect((await server.call("GET", "/workloads")).body.workloads).toEqual([]);

    const cap = { ...noAna.value, then: [{ kind: "Limit", params: { seats: 1 } }] };
    const capped = (await compare([{ ...noAna, value: cap }])).run.report;
    expect(capped.comparison.changes, "behind a job that still runs").toMatchObject({ later: 1, refused: 0 });
    expect(capped.workload.estimatedDurations).toBe(3);

    const when = { type: "compare", fact: "user", op: "in", value: { list: "missing" } };
    expect(await compare([{ ...noAna, value: { ...noAna.value, when } }])).toMatchObject({
      status: 422,
      errors: [{ path: "edits.0.value.when.value" }],
    });
  });
});

describe("long runs", { timeout }, () => {
  it("wait their turn, leave dry runs free, and give way when cancelled", async () => {
    const server = await startSite({ simulationRuns: 1 });
    const settings = await endlessSettings(server);
    const long = await start(server, settings);
    const short = await start(server, { ...settings, maxRetries: 0 });
    await untilState(server, long, "running");
    expect((await server.call("POST", "/simulate", { body: { requests: [request()] } })).status).toBe(200);
    expect((await server.call("GET", `/runs/${short}`)).body.state).toBe("queued");
    expect((await server.call("GET", `/runs/${long}/rows`)).body.code).toBe("RunUnfinished");

    await server.call("POST", `/runs/${long}/cancel`);
    await untilState(server, short, "done");
    await untilState(server, long, "cancelled");
  });

  it("go on while anyone follows them", async () => {
    const server = await startSite();
    const settings = await endlessSettings(server);
    const id = await start(server, settings, "?follower=ana");
    expect(await start(server, settings, "?follower=bo")).toBe(id);
    const leave = async (follower) => {
      await server.call("POST", `/runs/${id}/cancel?follower=${follower}`);
      return (await server.call("GET", `/runs/${id}`)).body.state;
    };
    expect([await leave("ana"), await leave("ana")]).not.toContain("cancelled");
    expect(await leave("bo")).toBe("cancelled");
  });

  it("are followed as lines, and stop when the last follower hangs up", async () => {
    const server = await startSite();
    const settings = await endlessSettings(server);
    const headers = { Accept: "application/x-ndjson" };
    const leaving = new AbortController();
    const following = server.call("POST", "/runs", { body: settings, headers, signal: leaving.signal });
    const { db } = server.services.store;
    const { id } = await vi.waitFor(
      () => db.selectFrom("simulation_runs").select("id").executeTakeFirstOrThrow(),
      timeout,
    );
    await untilState(server, id, "running");
    leaving.abort();
    await expect(following).rejects.toThrow();
    await untilState(server, id, "cancelled");

    const { body } = await server.call("POST", "/runs", { body: { ...settings, maxRetries: 0 }, headers });
    const lines = body
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const { answer } = lines.at(-1);
    expect(answer).toMatchObject({ state: "done", report: { workload: { requests: 300_000 } } });
    expect(lines.slice(0, 2)).toEqual([{ progress: 0, queued: true }, { found: { id: answer.id } }]);
  });

  it("give the report of two whole replays, from shared groups and a kept baseline", async () => {
    const server = await startSite();
    const pools = ["a", "b", "c", "d", "e", "f"].map((feature) => ({ ...POOLS[0], feature }));
    const rules = [denying("no-eve", "eve")];
    await save(server, { pools, rules });
    const users = ["ana", "bo", "eve", "cy", "dee"];
    const requests = Array.from({ length: 90_000 }, (_, at) =>
      request({ feature: pools[at % 6].feature, user: users[at % 5], atMs: at * 60_000, durationMs: (at % 7) * 1e6 }),
    );
    const workloadId = await addWorkload(server, { requests });
    const workload = toWorkload({ start: START, estimatedDurations: 0, missingFacts: [], requests });
    const conditions = { start: Date.parse(START), events: [], maxRetries: 3, timeZone: "UTC", waiting: true };
    const whole = (rules) => {
      const saved = { rules, reservations: [], lists: [], pools: emptied(pools) };
      return JSON.parse(
        JSON.stringify(replayWorkload(workload, { saved }, conditions, { keepUsage: true }).report.saved),
      );
    };
    const onOnePool = { ...noAna.value, when: { type: "compare", fact: "feature", op: "eq", value: "c" } };
    for (const value of [noAna.value, onOnePool]) {
      const { report } = await finishedRun(server, { workloadId, edits: [{ ...noAna, value }] });
      expect([report.saved, report.draft]).toEqual([whole(rules), whole([...rules, value])]);
    }
  });

  it("are refused once the queue is full, and are marked when the server stops", async () => {
    const server = await startSite({ simulationRuns: 1 });
    const settings = await endlessSettings(server);
    const ids = [];
    for (let fewer = 0; fewer < 17; fewer++) ids.push(await start(server, { ...settings, maxRetries: 1000 - fewer }));
    const refused = await server.call("POST", "/runs", { body: { ...settings, maxRetries: 1 } });
    expect([refused.status, refused.headers.get("Retry-After")]).toEqual([429, "5"]);

    const next = await server.restart();
    for (const id of ids) expect((await next.call("GET", `/runs/${id}`)).body.state).toBe("interrupted");
  });
});

describeOnPostgres("runs behind two instances", (database) => {
  it("are followed, cancelled and read through the other", { timeout }, async () => {
    const place = await database.create();
    const [one, other] = [await startSite({ ...place, simulationRuns: 1 }), await startTestServer(place)];
    const settings = await endlessSettings(one);
    const long = await start(one, settings);
    const short = await start(one, { ...settings, maxRetries: 0 });
    await untilState(other, long, "running");
    await other.call("POST", `/runs/${long}/cancel`);
    await untilState(other, short, "done");
    expect((await other.call("GET", `/runs/${short}/rows`)).body.total).toBe(300_000);
  });
});

describe("the sample week", { timeout }, () => {
  it("comes with the demo, and is removed with the other samples", async () => {
    const server = await startTestServer({ demo: true });
    const { report } = await finishedRun(server, { workloadId: "sample-week" });
    expect(report.pools).toHaveLength(3);
    expect((await server.call("DELETE", "/workloads/sample-week")).status).toBe(409);
    await server.call("DELETE", "/samples");
    expect((await server.call("GET", "/workloads")).body.workloads).toEqual([]);
  });

  it("outlives the other samples while a scenario is saved on it", async () => {
    const server = await startTestServer({ demo: true });
    const body = { name: "mine", settings: { workloadId: "sample-week" } };
    const scenario = (await server.call("POST", "/scenarios", { body })).body;
    await server.call("DELETE", "/samples");
    expect((await server.call("GET", "/workloads")).body.workloads).toHaveLength(1);
    expect((await server.call("GET", `/scenarios/${scenario.id}`)).body).toEqual(scenario);
    expect((await server.call("DELETE", "/workloads/sample-week")).status).toBe(204);
  });
});
