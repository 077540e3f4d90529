import { SIMULATION_LIMITS, scenarioSchema, simulate } from "@usher/simulator";
import { beforeAll, describe, expect, it } from "vitest";
import type { TestServer } from "../testing/test-server.ts";
import { denying, POOLS, request, START, save, startSite } from "./testing/site.ts";

describe("POST /simulate", { timeout: 120_000 }, () => {
  let server: TestServer;
  const post = (body, options = {}) => server.call("POST", "/simulate", { body, ...options });
  const outcomes = ({ body }) => body.results.map(({ outcome }) => outcome);

  beforeAll(async () => {
    server = await startSite();
  });

  it("falls back on the stored rules and the current pools, and changes neither", async () => {
    const scenario = { requests: [request(), request({ user: "eve" })] };
    const { body } = await post(scenario, { as: "viewer" });
    expect(body.results).toEqual([
      { outcome: "Admitted", server: "metered:1", startMs: 0 },
      { outcome: "PolicyDenied", ruleId: "no-eve" },
    ]);
    expect(body.summary.servers).toMatchObject([
      { server: "prepaid:1", landed: 0, peak: 3 },
      { server: "metered:1", landed: 1, peak: 1 },
    ]);
    expect((await post(scenario)).body).toEqual(body);
  });

  it("takes an imported history as it is, and starts it from empty servers", async () => {
    const answer = await post({
      start: START,
      requests: [request()],
      startEmpty: true,
      warnings: [],
      source: {},
      estimatedDurations: 0,
      missingFacts: [],
    });
    expect(answer.body.results[0].server).toBe("prepaid:1");
  });

  it("lays edits over the stored rules", async () => {
    const requests = [request(), request({ user: "eve" })];
    const edits = [
      { kind: "rule", id: "no-eve", value: null },
      { kind: "rule", id: "renamed", value: denying("renamed", "ana") },
    ];
    expect(outcomes(await post({ requests, edits }))).toEqual(["PolicyDenied", "Admitted"]);
    expect(outcomes(await post({ requests }))).toEqual(["Admitted", "PolicyDenied"]);
  });

  it("follows a saved change at once", async () => {
    await save(server, { rules: [denying("no-eve", "eve"), denying("no-bo", "bo")] });
    expect(outcomes(await post({ requests: [request({ user: "bo" })] }))).toEqual(["PolicyDenied"]);
  });

  it("explains the listed requests only, and refuses an explanation that would be enormous", async () => {
    const { body } = await post({ requests: [request(), request()], explain: [1] });
    expect(body.results.map(({ trace }) => trace?.decision.outcome)).toEqual([undefined, "Admitted"]);

    const rules = Array.from({ length: 1000 }, (_, index) => denying(`r${index}`, `u${index}`));
    const refused = await post({ rules, requests: Array(2000).fill(request()), explain: true });
    expect(refused.body).toMatchObject({ status: 422, errors: [{ path: "explain" }] });
  });

  it("names the place of bad input, in the caller's language", async () => {
    const { body } = await post({ requests: [request({ seats: 0 })] }, { headers: { "Accept-Language": "ja" } });
    expect(body).toMatchObject({
      status: 422,
      errors: [{ path: "requests.0.seats", message: expect.stringContaining("以上") }],
    });
    expect((await post("{")).body).toMatchObject({ status: 400, code: "MalformedJson" });
    expect((await post("null")).status).toBe(422);
  });

  it("gives a large scenario the same answer as the library does", async () => {
    const requests = Array.from({ length: 30_000 }, (_, index) =>
      request({ atMs: (index * 7919) % 30_000, durationMs: 9 }),
    );
    const scenario = { start: START, timeZone: "UTC", rules: [], reservations: [], pools: POOLS, requests };
    const expected = simulate(scenarioSchema.parse(scenario), { ...scenario, now: 0 });
    expect((await post(scenario)).body).toEqual(JSON.parse(JSON.stringify(expected)));
  });

  it("finishes a small scenario that turns out to be long", async () => {
    const rules = [
      {
        id: "slow",
        when: { type: "allOf", items: [] },
        then: [{ kind: "Throttle", params: { maxPerSecond: 1, maxHoldSeconds: 0 } }],
      },
    ];
    const pools = [{ vendor: "MLM", feature: "MATLAB", servers: [{ host: "a", port: 1, total: 9000 }] }];
    const { body } = await post({ rules, pools, maxRetries: 1000, requests: Array(4000).fill(request()) });
    expect(body.summary.outcomes).toMatchObject({ Admitted: 1001, ThrottleDeferred: 2999 });
  });

  it("refuses more than a million requests before it reads any", async () => {
    const { body } = await post(`{"requests":[${"0,".repeat(SIMULATION_LIMITS.requests)}0]}`);
    expect(body).toMatchObject({
      status: 422,
      errors: [{ path: "requests", message: expect.stringContaining("1,000,000") }],
    });
  });
});
