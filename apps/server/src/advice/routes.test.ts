import { beforeAll, describe, expect, it } from "vitest";
import { HOUR, POOLS, request, START } from "../simulation/testing/site.ts";
import { startTestServer, type TestServer } from "../testing/test-server.ts";

const NDJSON = { Accept: "application/x-ndjson" };
const target = { percentile: 95, waitMs: 0 };
const scenario = { pools: POOLS, requests: [request({ durationMs: HOUR })] };
const seats = { scenario, vendor: "MLM", feature: "MATLAB", target };

describe("advice", { timeout: 120_000 }, () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startTestServer({ demo: true, simulationRuns: 1 });
  });
  const ask = (path, body, options = {}) => server.call("POST", `/advice/${path}`, { as: "viewer", body, ...options });
  const lines = ({ body }) => body.trim().split("\n").map(JSON.parse);

  it("tells the sample site to fill its prepaid servers first, in edits that can be saved", async () => {
    const { suggestions, revision, trust } = (await ask("rules?workload=sample-week")).body;
    const [{ title, edits, before, after }] = suggestions;
    expect(title).toMatch(/^Fill prepaid servers first/);
    expect(after.cost).toBeLessThan(before.cost * 0.8);
    expect(trust).toMatchObject({ level: "good", weeks: 4 });

    expect((await server.call("POST", "/edits", { body: { edits, basedOn: revision } })).status).toBe(200);
    expect((await ask("rules?workload=sample-week")).body.before).toEqual(after);
  });

  it("suggests nothing that would break a saved check", async () => {
    const pools = [{ ...POOLS[0], servers: POOLS[0].servers.map((each) => ({ ...each, consumed: 0 })) }];
    const requests = [0, 0, 9, 9].map((hour) => request({ atMs: hour * HOUR, durationMs: HOUR }));
    const suggest = async () => (await ask("rules", { scenario: { pools, requests } })).body.suggestions;
    expect(await suggest()).toHaveLength(1);

    const value = {
      id: "spreads",
      start: START,
      pools,
      requests: [request(), request()],
      expect: { outcome: "Admitted", server: "metered" },
    };
    const edits = [{ kind: "check", id: value.id, value, version: null }];
    expect((await server.call("POST", "/edits", { body: { edits } })).status).toBe(200);
    expect(await suggest()).toEqual([]);
  });

  it("reports rising progress, then the same answer as without it", async () => {
    const streamed = lines(await ask("pools?workload=sample-week", { target }, { headers: NDJSON }));
    expect(streamed.pop()).toEqual({ answer: (await ask("pools?workload=sample-week", { target })).body });
    const shares = streamed.map(({ progress }) => progress);
    expect(shares.length).toBeGreaterThan(3);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  });

  it("stops a search whose caller leaves, and gives its worker to the next", async () => {
    // With a thousand pools in one job, each is sized by replaying them all: far longer than any test may take.
    const features = Array.from({ length: 1000 }, (_, at) => `f${at}`);
    const requests = Array.from({ length: 100 }, (_, job) =>
      features.map((feature) => request({ feature, job: `${job}`, durationMs: HOUR })),
    ).flat();
    const leaving = new AbortController();
    const response = await fetch(`${server.url}/api/v1/advice/pools`, {
      method: "POST",
      headers: { ...NDJSON, Authorization: `Bearer ${await server.tokenFor("viewer")}` },
      body: JSON.stringify({
        target,
        scenario: { requests, pools: features.map((feature) => ({ ...POOLS[0], feature })) },
      }),
      signal: leaving.signal,
    });
    await response.body.getReader().read();
    leaving.abort();
    expect((await ask("seats", seats)).body.seats).toBe(0);
  });

  it.each([
    ["feature", { feature: "Simulink" }],
    ["server", { server: "elsewhere" }],
    ["target.percentile", { target: { percentile: 0, waitMs: 0 } }],
    ["target.desktopPercentile", { target: { ...target, desktopPercentile: 101 } }],
    ["pricePerSeatYear", { pricePerSeatYear: 99_999_999_999_999 }],
    ["demand", { demand: 11 }],
    ["scenario", { scenario: undefined }],
    ["scenario.requests.0.seats", { scenario: { requests: [request({ seats: 0 })] } }],
  ])("names %s when it is wrong", async (path, fields) => {
    expect((await ask("seats", { ...seats, ...fields })).body).toMatchObject({ status: 422, errors: [{ path }] });
  });

  it("refuses an unknown workload, a workload beside a scenario, and what is not JSON", async () => {
    expect((await ask("seats?workload=none", seats)).status).toBe(404);
    expect((await ask("seats?workload=sample-week", seats)).status).toBe(422);
    expect((await ask("rules", "{")).status).toBe(400);
    expect(lines(await ask("rules", "{", { headers: NDJSON })).at(-1)).toMatchObject({ problem: { status: 400 } });
  });

  it("exports the renewal table", async () => {
    const { status, headers, body } = await ask("pools?format=csv", { scenario, target });
    expect([status, headers.get("Content-Type")]).toEqual([200, "text/csv; charset=utf-8"]);
    expect(body).toMatch(/pool,owned,peak,hoursFull,users,.*\r\nMLM:MATLAB,/);
  });

  it("answers in Japanese", async () => {
    const { trust } = (await ask("seats", seats, { headers: { "Accept-Language": "ja" } })).body;
    expect(trust).toMatchObject({
      level: "tooLittle",
      notes: [expect.stringContaining("履歴は 1 日分"), expect.any(String)],
    });
  });
});
