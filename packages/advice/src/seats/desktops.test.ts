import { describe, expect, it } from "vitest";
import { renew, size, watched } from "../testing/advise.ts";
import { DAY, daily, desktops, HOUR, MINUTE, metered, pool, request, requests } from "../testing/sites.ts";

const both = async (scenario) => [size(scenario).seats, (await renew(scenario)).pools[0].seats];

describe("seats beside desktops", () => {
  const pools = [pool("MATLAB", 10)];

  it("cover the desktops and the jobs", async () => {
    const held = desktops(6, { durationMs: 35 * DAY });
    expect(await both({ pools, requests: [...held, ...daily(35, requests(3))], coverage: watched([0, 35]) })).toEqual([
      9, 9,
    ]);
  });

  it("let the target's share of desktops find a seat at once, and say who would not and when", async () => {
    const rush = request({ outside: true, user: "late", atMs: 3 * DAY + MINUTE, giveUpMs: 0 });
    const scenario = { pools, requests: [...daily(30, desktops(4)), rush] };
    expect(size(scenario, { target: { desktopPercentile: 100 } }).seats).toBe(5);
    const { seats, curve, seatless } = size(scenario);
    expect(seats).toBe(4);
    expect(curve.find((point) => point.seats === 3)).toMatchObject({
      met: false,
      pool: { outside: { requests: 121, foundNoSeat: 31 } },
    });
    expect(seatless).toMatchObject([
      { seats: 10, users: [] },
      { seats: 4, users: [{ name: "late", foundNoSeat: 1, firstAtMs: rush.atMs }] },
    ]);
  });

  describe("that the history lacks", () => {
    const coverage = { hasAllUse: false, unwatched: [{ vendor: "MLM", feature: "MATLAB", outsideSeats: 6 }] };

    it.each([
      [3, 9],
      [7, 10],
      [12, 12],
    ])("are kept on top of jobs that need %d, and never bought", async (need, advised) => {
      expect(await both({ pools, coverage, requests: daily(35, requests(need)) })).toEqual([advised, advised]);
    });

    it("are not counted again where the replay starts with them in use", async () => {
      const inUse = [pool("MATLAB", { total: 20, consumed: 6 })];
      expect(await both({ pools: inUse, coverage, requests: daily(35, requests(3)) })).toEqual([9, 9]);
    });

    it("are no part of a saving", async () => {
      const priced = [pool("MATLAB", { total: 10, pricePerSeatYear: 100 }, metered(0))];
      const scenario = { pools: priced, coverage, requests: daily(35, requests(3)) };
      expect(size(scenario).yearly).toMatchObject({ fewest: { seats: 9 }, cheapest: { seats: 9, saving: 100 } });
      expect((await renew(scenario)).pools).toMatchObject([{ saving: 100, trust: { level: "rough" } }]);
    });

    it("keep a pool that no job asks for from looking unused", async () => {
      expect(await renew({ pools, coverage, requests: [] })).toMatchObject({
        unasked: [],
        pools: [{ seats: 6, trust: { notes: expect.arrayContaining([expect.stringContaining("up to 6 seats")]) } }],
      });
    });
  });

  describe("in a pool that polls saw full", () => {
    // One long checkout in hundreds fills the last seat, so the percentile alone would give that seat up.
    const site = (fullHours, fields = {}) => ({
      pools: [pool("MATLAB", 4)],
      requests: [
        ...daily(40, desktops(3, { durationMs: 23 * HOUR })),
        request({ outside: true, atMs: MINUTE, durationMs: fullHours * HOUR, ...fields }),
      ],
      coverage: watched([0, 40]),
    });

    it("are not cut, as nobody knows who was refused", async () => {
      const scenario = site(10);
      expect(size(scenario, { target: { desktopPercentile: 90 } })).toMatchObject({ seats: 4, needed: 3 });
      expect((await renew(scenario, { desktopPercentile: 90 })).pools).toMatchObject([
        { seats: 4, hoursFull: 10, verdict: "oftenFull", isUnmetDemandUnknown: true },
      ]);
    });

    it("are not cut back to the old number after more were bought", async () => {
      const scenario = { ...site(10), pools: [pool("MATLAB", 6)] };
      scenario.coverage.watched[0].fullMs = 10 * HOUR;
      expect(await both(scenario)).toEqual([6, 6]);
    });

    it("are cut if that was under 1% of the time, or the denials are on record", () => {
      const seats = (scenario) => size(scenario, { target: { desktopPercentile: 90 } }).seats;
      expect([site(9), site(10, { giveUpMs: 0 }), { ...site(10), coverage: undefined }].map(seats)).toEqual([3, 3, 3]);
    });
  });
});
