import { describe, expect, it } from "vitest";
import { renew, size, watched } from "./testing/advise.ts";
import { DAY, daily, desktops, HOUR, is, MINUTE, pool, request, requests, rule } from "./testing/sites.ts";

const later = (days, list) => list.map((each) => ({ ...each, atMs: (each.atMs ?? 0) + days * DAY }));
const pools = [pool("MATLAB", 40), pool("other", 40)];
const other = request({ feature: "other" });

describe("trust", () => {
  const trust = (days, fields = {}, scenario = {}) =>
    size({ pools, requests: daily(days, requests(20, fields)), ...scenario }).trust;

  it("grows with the length of the history", () => {
    expect([3, 10, 40].map((days) => trust(days).level)).toEqual(["tooLittle", "rough", "good"]);
  });

  it("sets replayed waits beside recorded ones, and doubts a replay that is far off", () => {
    expect(trust(40, { recordedWaitMs: MINUTE }).level).toBe("good");
    expect(trust(40, { recordedWaitMs: HOUR })).toMatchObject({
      level: "rough",
      waits: { requests: 800, recorded: { meanWaitMs: HOUR }, replayed: { meanWaitMs: 0 } },
    });
  });

  it("doubts estimated durations, and rules that read what the history lacks", () => {
    const rules = [rule("apollo", "Deny", {}, is("project", "apollo"))];
    expect(trust(40, {}, { estimatedDurations: 400, rules, missingFacts: ["project", "queue"] }).notes).toEqual([
      "How long seats were held is estimated for 50% of the requests.",
      "The history does not record project, on which some rules depend.",
    ]);
  });

  it("gives each pool its own share of estimated durations", () => {
    const coverage = { hasAllUse: false, estimated: [{ vendor: "MLM", feature: "other", requests: 30 }] };
    const scenario = { pools, coverage, estimatedDurations: 30, requests: daily(40, [...requests(2), other]) };
    expect(["MATLAB", "other"].map((feature) => size(scenario, { feature }).trust.estimatedShare)).toEqual([0, 0.75]);
  });

  it("is not lent by an old row of another pool", async () => {
    const scenario = { pools, requests: [other, ...later(330, daily(2, requests(40)))] };
    expect(size(scenario).trust).toMatchObject({ level: "tooLittle", days: 2 });
    expect(await renew(scenario)).toMatchObject({ trust: { level: "tooLittle", days: 3 }, total: { saving: null } });
  });

  it("counts days in the site's time zone", () => {
    const scenario = { pools, requests: [request({ atMs: 14 * HOUR }), request({ atMs: 16 * HOUR })] };
    expect(["UTC", "Asia/Tokyo"].map((timeZone) => size({ ...scenario, timeZone }).trust.days)).toEqual([1, 2]);
  });

  it("counts the days that polls watched, and needs weeks of them where checkouts are few", () => {
    const polled = (...days) => size({ pools, requests: desktops(3), coverage: watched(...days) }).trust;
    expect(polled([0, 10])).toMatchObject({ level: "tooLittle", days: 10 });
    expect(polled([0, 14], [70, 84])).toMatchObject({ level: "rough", days: 28, weeks: 4 });
  });

  it("names the pools that are not in the inventory", async () => {
    const { trust, unknownPools, total } = await renew({
      pools: [pools[0]],
      requests: daily(40, [...requests(3), other]),
    });
    expect(unknownPools).toEqual([{ vendor: "MLM", feature: "other", requests: 40 }]);
    expect(trust).toMatchObject({ level: "rough", requests: 120, notes: [expect.stringContaining("MLM:other")] });
    expect(total.leftOut.at(-1)).toContain("MLM:other");
  });
});

describe("the weeks that a year is scaled from", () => {
  const weeks = (list) => size({ pools, requests: list }).trust.weeks;
  const week = daily(5, requests(1));

  it("are the pool's own, rounded up", () => {
    expect(weeks(week)).toBe(1);
    expect(weeks([...week, ...daily(49, [other])])).toBe(1);
    expect(weeks(daily(8, requests(1)))).toBe(2);
    expect(weeks([request({ atMs: 12 * HOUR }), request({ atMs: 7 * DAY + 11 * HOUR })])).toBe(1);
  });

  it("are named where a metered pool's history falls short of them", () => {
    const metered = pools.map((each) => ({ ...each, servers: [{ ...each.servers[0], costPerSeatHour: 1 }] }));
    const notes = (days) => size({ pools: metered, requests: daily(days, requests(2)) }).trust.notes;
    expect([notes(28), notes(31)]).toEqual([[], [expect.stringContaining("5 whole weeks")]]);
  });

  it("leave out over four weeks in which no pool has a request, but not a pool's own quiet weeks", () => {
    expect(weeks([...week, ...later(70, week)])).toBe(2);
    expect(weeks([...week, ...later(70, week), ...daily(70, [other])])).toBe(11);
    expect(weeks([...week, ...later(28, week)])).toBe(5);
  });
});
