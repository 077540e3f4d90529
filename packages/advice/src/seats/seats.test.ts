import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scaleDemand } from "../scale-demand.ts";
import { size } from "../testing/advise.ts";
import {
  DAY,
  daily,
  HOUR,
  is,
  MINUTE,
  metered,
  pool,
  request,
  requests,
  rule,
  simulated,
  toBasis,
} from "../testing/sites.ts";
import { writeScenario } from "../write-scenario.ts";
import { cheapestSeats } from "./cheapest-seats.ts";
import { fewestSeats } from "./fewest-seats.ts";
import { findServer } from "./find-server.ts";

describe("sizing a pool", () => {
  const tenAtOnce = { pools: [pool("MATLAB", 60)], requests: requests(10) };

  it.each([
    [100, 0, 10],
    [100, HOUR, 5],
    [100, HOUR - 1, 10],
    [50, 0, 5],
    [51, 0, 6],
    [100, 9 * HOUR, 1],
  ])("starts %d%% of ten jobs of an hour within %d ms with %d seats", (percentile, waitMs, seats) => {
    const advice = size(tenAtOnce, { target: { percentile, waitMs } });
    expect(advice.seats).toBe(seats);
    expect(advice.curve.find((point) => point.seats === seats - 1).met).toBe(false);
  });

  it("grows from no seats to a job of thousands", () => {
    expect(size({ pools: [pool("MATLAB", 0)], requests: [request({ seats: 5000 })] }).seats).toBe(5000);
  });

  it("needs none where the other servers suffice, and sizes the server that is named", () => {
    const scenario = { pools: [pool("MATLAB", 4, 12)], requests: requests(10) };
    expect(size(scenario).seats).toBe(0);
    expect(size(scenario, { server: "LIC2" })).toMatchObject({ server: "lic2:1", today: 12, seats: 6 });
  });

  it("leaves out denied requests, and counts one that gives up as waiting for ever", () => {
    const rules = [rule("no-eve", "Deny", {}, is("user", "eve"))];
    const scenario = {
      pools: [pool("MATLAB", 1)],
      rules,
      requests: [...requests(9, { user: "eve" }), ...requests(3, { giveUpMs: MINUTE })],
    };
    const advice = size(scenario, { target: { percentile: 95, waitMs: DAY } });
    expect(advice.seats).toBe(3);
    expect(advice.curve[0]).toMatchObject({ seats: 1, waitMs: null, figures: { unserved: 2 } });
  });

  it("counts a request that is denied for want of seats as waiting for ever", () => {
    const full = { type: "compare", fact: "poolFreeSeatsAfter", op: "lt", value: 0 };
    const rules = [rule("no-eve", "Deny", {}, is("user", "eve")), rule("full", "Deny", {}, full)];
    const scenario = { ...tenAtOnce, rules, requests: [...requests(5, { user: "eve" }), ...requests(10)] };
    expect(size(scenario, { target: { percentile: 95, waitMs: 15 * MINUTE } }).seats).toBe(10);
  });

  it("gives a metered server no yearly price, and a prepaid one its stored price", () => {
    const scenario = {
      pools: [pool("MATLAB", { total: 20, pricePerSeatYear: 100 }, metered(0))],
      requests: requests(4),
    };
    expect(size(scenario).yearly.cheapest).toMatchObject({ seats: 4, saving: 1600 });
    expect(size(scenario, { server: "lic2", pricePerSeatYear: 100 }).yearly).toBeUndefined();
  });

  it("follows a priority that was raised in the queue, whatever other pools' rows come first", () => {
    const raised = request({ atMs: 2 * MINUTE, durationMs: MINUTE, amendments: [{ afterMs: MINUTE, priority: 5 }] });
    const list = [request({ feature: "other" }), request(), request({ atMs: MINUTE }), raised];
    const scenario = { pools: [pool("MATLAB", 1), pool("other", 1)], requests: list };
    expect(size(scenario).curve.find(({ seats }) => seats === 1).figures.maxWaitMs).toBe(HOUR);
  });

  it("buys enough for a limit that is a share of the pool", () => {
    const rules = [rule("share", "Limit", { pct: 1, per: "user" })];
    expect(size({ ...tenAtOnce, rules }).seats).toBe(1000);
  });

  it("names what seats cannot cure", () => {
    const capped = size({ ...tenAtOnce, pools: [pool("MATLAB", { total: 4, limit: 4 })] });
    expect(capped).toMatchObject({ seats: null, reason: expect.stringContaining("limit of 4 seats") });

    const jobs = ["a", "b"].flatMap((job) => [request({ job }), request({ job, feature: "Simulink" })]);
    const tied = size({ pools: [pool("MATLAB", 9), pool("Simulink", 1)], requests: jobs });
    expect(tied).toMatchObject({ seats: null, reason: expect.stringContaining("MLM:Simulink") });

    const rules = [rule("loose", "Limit", { seats: 50 }), rule("two-each", "Limit", { seats: 2, per: "user" })];
    expect(size({ ...tenAtOnce, rules }).reason).toMatch(/waiting for two-each to let them start\.$/);
  });

  it("finds the cheapest mix: a seat is owned if metered use of it would cost more", () => {
    // Four seats are busy for 10 hours a day, and six more for one: 5,200 and 520 a year each, if metered on working days.
    const day = [...requests(4, { durationMs: 10 * HOUR }), ...requests(6, { atMs: HOUR })];
    const rules = [rule("prepaid", "Prefer", { target: "lic1" })];
    const { yearly } = size(
      { pools: [pool("MATLAB", 20, metered(50))], rules, requests: daily(5, day) },
      { pricePerSeatYear: 1000 },
    );
    expect(yearly).toEqual({
      today: { seats: 20, owned: 20_000, metered: 0, saving: 0 },
      fewest: { seats: 0, owned: 0, metered: 23_920, saving: -3920 },
      cheapest: { seats: 4, owned: 4000, metered: 3120, saving: 12_880 },
    });
  });

  it("refuses an unknown pool or server, and a host that has two", () => {
    const { pools } = toBasis({ pools: [pool("MATLAB", 1, { host: "lic1", port: 2, total: 1 })], requests: [] }).set;
    const fault = (asked) => findServer(pools, { vendor: "MLM", feature: "MATLAB", ...asked }, "en").errors?.[0].path;
    expect([{ feature: "x" }, { server: "x" }, { server: "lic1" }, { server: "lic1:2" }].map(fault)).toEqual([
      "feature",
      "server",
      "server",
      undefined,
    ]);
  });
});

describe("the searches", () => {
  it("end beside a total that fails, however waits rise and fall", () => {
    fc.assert(
      fc.property(
        fc.array(fc.nat(9), { maxLength: 80 }),
        fc.nat(99),
        fc.integer({ min: -9, max: 99 }),
        (lates, today, floor) => {
          const late = (seats) => lates[seats] ?? 0;
          const seats = fewestSeats(
            (total) => ({ seats: total, late: late(total), mayBeLate: 2, count: 40, peak: 50 }),
            {
              today,
              floor,
              seatsFor: (lateShare) => 60 * (1 - lateShare),
            },
          );
          expect(late(seats)).toBeLessThanOrEqual(2);
          if (seats > 0) expect(late(seats - 1)).toBeGreaterThan(2);
        },
      ),
      { seed: 1 },
    );
  });

  it("find the bottom of a cost that falls and rises", () => {
    fc.assert(
      fc.property(fc.nat(50), fc.nat(500), fc.nat(600), fc.array(fc.nat(600)), (least, width, bottom, tried) => {
        const found = cheapestSeats((seats) => Math.abs(seats - bottom), { least, most: least + width }, tried);
        expect(found).toBe(Math.min(least + width, Math.max(least, bottom)));
      }),
      { seed: 1 },
    );
  });
});

describe("a what-if on demand", () => {
  it.each([0.5, 1.3, 2])("has %d times the jobs, each of them whole", (factor) => {
    const jobs = Array.from({ length: 200 }, (_, at) =>
      ["MATLAB", "Simulink"].map((feature) => request({ job: `${at}.0`, feature })),
    );
    const basis = toBasis({ pools: [pool("MATLAB", 999), pool("Simulink", 999)], requests: jobs.flat() });
    const scenario = JSON.parse([...writeScenario(scaleDemand(basis, factor))].join(""));
    const names = new Set(scenario.requests.map(({ job }) => job));
    expect(Math.abs(names.size - 200 * factor)).toBeLessThanOrEqual(3);
    expect(new Set(scenario.requests.map(({ job, feature }) => job + feature)).size).toBe(2 * names.size);
    expect(simulated(scenario).summary.outcomes.Admitted).toBe(2 * names.size);
  });
});
