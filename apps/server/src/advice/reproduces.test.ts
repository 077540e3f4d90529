import { MINUTE_MS } from "@usher/engine";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { startTestServer, type TestServer } from "../testing/test-server.ts";

const FEATURES = ["A", "B", "C"];
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const seldom = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 12 }, { arbitrary, weight: 1 });
const minutes = (max) => fc.integer({ min: 1, max }).map((count) => count * MINUTE_MS);
const is = (fact, value) => ({ type: "allOf", items: [{ type: "compare", fact, op: "eq", value }] });
const rule = (id, when, kind, params, more = {}) => ({ id, when, then: [{ kind, params }], ...more });

const pool = (feature) =>
  fc.tuple(fc.nat(6), fc.nat(4), fc.constantFrom(0, 1.5)).map(([first, second, costPerSeatHour]) => ({
    vendor: "V",
    feature,
    servers: [
      { host: "one", port: 1, total: first },
      { host: "two", port: 1, total: second, costPerSeatHour },
    ],
  }));

const request = fc.record({
  vendor: fc.constant("V"),
  feature: fc.constantFrom(...FEATURES, ...FEATURES, ...FEATURES, "unknown"),
  user: fc.constantFrom("ana", "ana", "bo", "eve"),
  clientHost: fc.constant("n1"),
  seats: fc.integer({ min: 1, max: 3 }),
  atMs: minutes(300),
  durationMs: minutes(120),
  timeLimitMs: maybe(minutes(200)),
  giveUpMs: seldom(minutes(60)),
  job: seldom(fc.constantFrom("j", "k")),
  outside: seldom(fc.constant(true)),
});

const scenario = fc
  .record({
    start: fc.constant("2027-03-01T09:00:00Z"),
    pools: fc.tuple(...FEATURES.map(pool)),
    requests: fc.array(request, { minLength: 10, maxLength: 60, size: "max" }),
    rules: fc.subarray([
      rule("no-eve", is("user", "eve"), "Deny", {}),
      rule("cap", is("feature", "A"), "Limit", { pct: 60, per: "user" }),
      rule("spread", is("feature", "B"), "RoundRobin", {}),
      rule("not-yet", is("user", "bo"), "Wait", {}, { effectiveTo: "2027-03-01T11:00:00Z" }),
    ]),
    reservations: fc.subarray([{ id: "bo", vendor: "V", feature: "C", seats: 4, when: is("user", "bo") }]),
    events: fc.subarray([{ atMs: 100 * MINUTE_MS, server: "two", healthy: false }]),
    endless: seldom(fc.constant(true)),
  })
  .map(({ endless, requests: [first, ...rest], ...settings }) => ({
    ...settings,
    requests: [endless ? { ...first, durationMs: undefined } : first, ...rest],
  }));

const target = fc.record({
  percentile: fc.constantFrom(50, 90, 100),
  waitMs: fc.constantFrom(0, 20 * MINUTE_MS, 300 * MINUTE_MS),
});
const demand = fc.constantFrom(1, 1, 0.7, 1.6);

describe("every figure of advice reproduces through POST /simulate", { timeout: 120_000 }, () => {
  let server: TestServer;
  beforeAll(async () => {
    server = await startTestServer();
  });

  async function post(path, body) {
    const answer = await server.call("POST", path, { body });
    expect(answer.status, JSON.stringify(answer.body)).toBe(200);
    return answer.body;
  }

  /** What a reader would post: the scenario itself or, for a what-if, the one that Usher hands out. */
  const published = (asked) =>
    asked.demand === 1 ? { ...asked.scenario, waiting: true } : post("/advice/scenario", asked);

  const rank = (waits, percentile) =>
    waits.toSorted((a, b) => a - b)[Math.ceil((waits.length * percentile) / 100) - 1] ?? 0;

  /** Works the figures out afresh from each request's result. */
  async function replayed(body) {
    const { results, summary } = await post("/simulate", body);
    const jobs = results.filter((_, at) => !body.requests[at].outside);
    const waits = jobs.flatMap(({ waitedMs }) => waitedMs ?? []);
    const figures = {
      cost: expect.closeTo(summary.cost, 6),
      meanWaitMs: expect.closeTo(waits.reduce((sum, wait) => sum + wait, 0) / (waits.length || 1), 6),
      p95WaitMs: rank(waits, 95),
      maxWaitMs: rank(waits, 100),
      unserved: jobs.filter(({ outcome }) => outcome === "NoCapacity").length,
    };
    return { results, figures, cost: summary.cost, pools: summary.pools };
  }

  /** `totals` are for the pool's first servers. */
  async function withSeats(body, feature, totals, { percentile, waitMs }) {
    const changed = structuredClone(body.pools);
    for (const [at, total] of totals.entries()) changed[FEATURES.indexOf(feature)].servers[at].total = total;
    const { results, figures, cost, pools } = await replayed({ ...body, pools: changed });
    const waitsOf = (isOutside) =>
      results
        .filter((_, at) => body.requests[at].feature === feature && Boolean(body.requests[at].outside) === isOutside)
        .filter(({ outcome }) => ["Admitted", "NoCapacity"].includes(outcome))
        .map(({ waitedMs = Infinity }) => waitedMs);
    const wait = rank(waitsOf(false), percentile);
    const met = wait <= waitMs && rank(waitsOf(true), 99) === 0;
    const { jobs = {}, outside } = pools.find((each) => each.feature === feature) ?? {};
    const pool = { jobs, outside: { foundNoSeat: outside?.foundNoSeat ?? 0 } };
    return { cost, point: { seats: totals[0], met, waitMs: wait === Infinity ? null : wait, figures, pool } };
  }

  it("for one pool", async () => {
    await fc.assert(
      fc.asyncProperty(fc.record({ scenario, demand }), target, async (asked, target) => {
        const { seats, curve } = await post("/advice/seats", {
          ...asked,
          vendor: "V",
          feature: "A",
          target,
          points: 3,
        });
        const body = await published(asked);
        for (const point of curve)
          expect(point).toMatchObject((await withSeats(body, "A", [point.seats], target)).point);
        const met = (total) => curve.find((point) => point.seats === total)?.met;
        if (seats === null) expect(curve.filter((point) => point.met)).toEqual([]);
        else expect([met(seats), seats > 0 && met(seats - 1)]).toEqual([true, false]);
      }),
      { seed: 16, numRuns: 25 },
    );
  });

  it("for all pools", async () => {
    await fc.assert(
      fc.asyncProperty(fc.record({ scenario, demand }), target, async (asked, target) => {
        const body = await published(asked);
        for (const { feature, servers, seats, waitMs, jobs, addedMeteredPerYear } of (
          await post("/advice/pools", { ...asked, target })
        ).pools) {
          const now = await withSeats(
            body,
            feature,
            servers.map(({ today }) => today),
            target,
          );
          expect(waitMs).toBe(now.point.waitMs);
          expect(jobs).toEqual(now.point.pool.jobs);
          if (seats === null) continue;
          const advised = servers.map((server) => server.seats);
          const then = await withSeats(body, feature, advised, target);
          expect(then.point.met).toBe(true);
          expect(addedMeteredPerYear).toBeCloseTo((then.cost - now.cost) * 52, 4);
          if (servers.length > 1 || seats === 0) continue;
          expect((await withSeats(body, feature, [seats - 1], target)).point.met).toBe(false);
        }
      }),
      { seed: 16, numRuns: 15 },
    );
  });

  it("for suggestions, of which none refuses more or is beaten by another", async () => {
    let seen = 0;
    await fc.assert(
      fc.asyncProperty(fc.record({ scenario, demand }), async (asked) => {
        const { suggestions } = await post("/advice/rules", asked);
        const body = await published(asked);
        const today = await replayed(body);
        for (const { edits, before, after } of suggestions) {
          seen++;
          const { results, figures } = await replayed({ ...body, edits });
          expect({ before, after }).toEqual({ before: today.figures, after: figures });
          expect(
            results.filter(({ outcome }, at) => outcome !== "Admitted" && outcome !== today.results[at].outcome),
          ).toEqual([]);
          expect(
            after.cost < before.cost || after.meanWaitMs < before.meanWaitMs || after.unserved < before.unserved,
          ).toBe(true);
          expect(
            suggestions.filter((other) => other.after.cost < after.cost && other.after.meanWaitMs < after.meanWaitMs),
          ).toEqual([]);
        }
      }),
      { seed: 16, numRuns: 30 },
    );
    expect(seen).toBeGreaterThan(10);
  });
});
