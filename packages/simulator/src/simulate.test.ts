import fc from "fast-check";
import { describe, expect, it } from "vitest";
import decisions from "./fixtures/decisions.json";
import seats from "./fixtures/seats.json";
import waiting from "./fixtures/waiting.json";
import { HOUR, is, POOLS, request, rule, run } from "./testing/scenarios.ts";

describe("the model-labelled cases of deciding, of waiting and of seats", () => {
  it.each([...decisions.cases, ...waiting.cases, ...seats.cases])("$name", ({ scenario, results }) => {
    expect(run(scenario).results).toMatchObject(results);
    expect(run({ ...scenario, explain: true }).results).toMatchObject(results);
  });
});

describe("the summary", () => {
  it("prices metered seat-hours, counting a job that never ends to the end of the run", () => {
    const rules = [rule("metered", "SendTo", { target: "metered" })];
    const { summary } = run({
      pools: POOLS,
      rules,
      requests: [request({ seats: 2, durationMs: 3 * HOUR }), request({ atMs: HOUR })],
    });
    expect(summary).toMatchObject({ meteredSeatHours: 8, cost: 16, endMs: 3 * HOUR });
    expect(summary.servers[1]).toMatchObject({ server: "metered:1", jobs: 2, landed: 3, peak: 3 });
  });

  it("gives the waits of the jobs that were held, without their time in the queue", () => {
    const rules = [rule("pace", "Throttle", { maxPerSecond: 1, maxHoldSeconds: 60 })];
    const { summary } = run({ pools: POOLS, rules, requests: Array(6).fill(request({ queueMs: 70 })) });
    expect(summary.waits).toEqual({ count: 5, medianMs: 3000, p95Ms: 5000, worstMs: 5000 });
    expect(summary.rules).toEqual([{ id: "pace", matched: 6, decided: 6 }]);
  });

  it("counts refusals by cause", () => {
    const { summary } = run({
      pools: POOLS,
      rules: [rule("no-eve", "Deny", {}, is("user", "eve"))],
      requests: [
        request({ user: "eve" }),
        request({ user: "eve" }),
        request({ seats: 5 }),
        request({ queueMs: 9 }),
        request({ feature: "__proto__" }),
      ],
      events: [{ atMs: 5, server: "PREPAID:1", healthy: false }],
    });
    expect(summary.refusals).toEqual([
      { outcome: "PolicyDenied", by: "no-eve", count: 2 },
      { outcome: "NoCapacity", cause: "tooLarge", count: 1 },
      { outcome: "NoCapacity", cause: "outage", count: 1 },
      { outcome: "UnknownPool", count: 1 },
    ]);
    expect(summary.unknownPools).toEqual([{ vendor: "MLM", feature: "__proto__", requests: 1 }]);
  });
});

describe("a replay", () => {
  it("never overfills a server, and does not depend on the order of requests at different times", () => {
    const rules = [rule("pace", "Throttle", { maxPerSecond: 2, maxHoldSeconds: 1 })];
    const drawn = fc.record({
      atMs: fc.nat(5000),
      queueMs: fc.nat(3).map((step) => step * 7000),
      seats: fc.integer({ min: 1, max: 3 }),
      durationMs: fc.integer({ min: 1, max: 3000 }),
    });
    fc.assert(
      fc.property(fc.uniqueArray(drawn.map(request), { selector: ({ atMs }) => atMs, maxLength: 40 }), (requests) => {
        const { results, summary } = run({ pools: POOLS, rules, requests });
        for (const { peak, total } of summary.servers) expect(peak).toBeLessThanOrEqual(total);
        expect(run({ pools: POOLS, rules, requests: requests.toReversed() }).results.toReversed()).toEqual(results);
      }),
      { seed: 1 },
    );
  });

  it("lays edits over the stored reservations", () => {
    const stored = { id: "old", vendor: "MLM", feature: "MATLAB", seats: 8, enabled: true, when: is("user", "bo") };
    const outcome = (...edits) =>
      run({ requests: [request()], edits }, { pools: POOLS, reservations: [stored] }).results[0].outcome;
    const added = { kind: "reservation", id: "new", value: { ...stored, id: "new", seats: 1 } };
    expect(outcome(added)).toBe("NoCapacity");
    expect(outcome(added, { kind: "reservation", id: "old", value: null })).toBe("Admitted");
  });
});
