import { Calendar, formatDay, parseDay } from "@usher/engine";
import { replay } from "@usher/simulator";
import { describe, expect, it } from "vitest";
import { waitingSetup } from "../basis.ts";
import { DAY, HOUR, is, MINUTE, metered, pool, request, rule, simulated, toBasis } from "../testing/sites.ts";
import { chooseDays, replayUsage } from "./replay-usage.ts";
import { usageCsv } from "./usage-csv.ts";

function usage(scenario, filter = {}, [from, to] = []) {
  const basis = toBasis(scenario);
  const { table } = basis.workload;
  const replayed = replay(table, waitingSetup(basis, basis.set));
  return replayUsage(
    { ...basis.conditions, ...replayed, table, pools: basis.set.pools, coverage: scenario.coverage },
    filter,
    chooseDays(from, to),
  );
}

describe("a calendar", () => {
  it.each([
    ["Europe/Berlin", "2027-03-28", "2027-03-27T23:00:00Z", 23],
    ["Europe/Berlin", "2027-10-31", "2027-10-30T22:00:00Z", 25],
    ["America/Santiago", "2027-09-05", "2027-09-05T04:00:00Z", 23],
    ["Asia/Kolkata", "2027-03-01", "2027-02-28T18:30:00Z", 24],
  ])("in %s starts %s at %s, and gives it %d hours", (zone, date, start, hours) => {
    const calendar = new Calendar(zone);
    const day = parseDay(date);
    expect(calendar.dayStart(day)).toBe(Date.parse(start));
    const parts = [...calendar.hours(calendar.dayStart(day), calendar.dayStart(day + 1))];
    expect(parts.map((part) => [formatDay(part.day), part.ms])).toEqual(new Array(hours).fill([date, HOUR]));
  });
});

describe("a replay's usage", () => {
  const scenario = {
    pools: [pool("MATLAB", 2, metered(1))],
    rules: [rule("no-eve", "Deny", {}, is("user", "eve"))],
    requests: [
      request({ project: "apollo", seats: 2, atMs: 9 * HOUR, durationMs: 90 * MINUTE }),
      request({ project: "apollo", user: "bo", atMs: 9 * HOUR, durationMs: 4 * HOUR }),
      request({ user: "bo", atMs: 10 * HOUR }),
      request({ user: "chen", seats: 9, atMs: DAY }),
      request({ user: "eve", atMs: DAY }),
    ],
  };

  it("adds up by each grouping, to the replay's own figures", () => {
    const { total, by } = usage(scenario);
    const { cost, meanWaitMs, maxWaitMs, unserved } = simulated(scenario).summary.figures;
    expect(total).toMatchObject({ cost, meanWaitMs, maxWaitMs, unserved, jobs: 3, seatHours: 8, waited: 1, denied: 1 });
    expect(by.project).toMatchObject([
      { name: "apollo", seatHours: 7, cost: 8 },
      { name: "", seatHours: 1, maxWaitMs: 30 * MINUTE, unserved: 1 },
    ]);
    expect(by.user.map(({ name }) => name)).toEqual(["bo", "ana", "chen", "eve"]);
    expect(by.server).toMatchObject([
      { name: "lic1:1", seatHours: 4 },
      { name: "lic2:1", seatHours: 4 },
    ]);
    expect(by.day).toMatchObject([
      { name: "2027-03-01", jobs: 3 },
      { name: "2027-03-02", jobs: 0 },
    ]);
  });

  it("shows no wait, and not a wait of 0, for someone who was only denied", () => {
    expect(usage(scenario, { user: "eve" }).total).toMatchObject({ jobs: 0, denied: 1, meanWaitMs: null });
  });

  it("reports on chosen days, with the part of a job that lies in them", () => {
    const overnight = { ...scenario, requests: [request({ atMs: 22 * HOUR, durationMs: 5 * HOUR })] };
    expect(usage(overnight, {}, ["2027-03-02", "2027-03-31"])).toMatchObject({
      from: "2027-03-02",
      to: "2027-03-31",
      total: { jobs: 0, seatHours: 3 },
    });
    expect(usage(overnight, {}, [undefined, "2027-03-01"]).total).toMatchObject({ jobs: 1, seatHours: 2 });
  });

  it("counts a job of two licences once, and once in each of its pools", () => {
    const pools = [pool("MATLAB", 2), pool("Simulink", 2)];
    const two = { pools, requests: [request({ job: "j" }), request({ job: "j", feature: "Simulink" })] };
    const { total, by } = usage(two);
    expect([total, ...by.user, ...by.server, ...by.pool].map(({ jobs }) => jobs)).toEqual([1, 1, 1, 1, 1]);
    expect(usage(two, { pool: "MLM:Simulink" }).total).toMatchObject({ jobs: 1, seatHours: 1 });
  });

  it("names the pools that are not in the inventory", () => {
    const report = usage({
      ...scenario,
      requests: [request({}), request({ job: "j" }), request({ job: "j", feature: "CFD" })],
    });
    expect(report).toMatchObject({ unknownPools: ["MLM:CFD"], total: { jobs: 1, unknownPool: 1 } });
  });

  it("covers desktops: their hours and groups, how full the pool was, who found no seat, and gaps", () => {
    const desktop = (fields) => request({ outside: true, durationMs: 2 * HOUR, ...fields });
    const periods = [
      [0, HOUR],
      [3 * HOUR, DAY],
    ];
    const { total, by, noSeat, gaps } = usage({
      pools: [pool("MATLAB", 2)],
      coverage: { hasAllUse: true, watched: [{ vendor: "MLM", feature: "MATLAB", periods }] },
      requests: [
        request({ groups: ["a"], durationMs: 3 * HOUR }),
        desktop({ user: "bo", groups: ["a", "b"] }),
        desktop({ user: "chen", atMs: HOUR }),
        desktop({ user: "bo", groups: ["a", "b"], atMs: 5 * HOUR }),
      ],
    });
    expect(total).toMatchObject({
      jobs: 1,
      checkouts: 3,
      seatHours: 9,
      outsideSeatHours: 6,
      foundNoSeat: 1,
      maxWaitMs: 0,
    });
    expect(by.group.map(({ name, seatHours }) => [name, seatHours])).toEqual([
      ["a", 7],
      ["b", 4],
      ["", 2],
    ]);
    expect(by.pool).toMatchObject([{ peak: 2, hoursFull: 3, users: 3 }]);
    expect(noSeat).toEqual([
      { at: "2027-03-01T01:00:00.000Z", user: "chen", pool: "MLM:MATLAB", seats: 1, waitedMs: HOUR },
    ]);
    expect(gaps).toEqual([{ from: "2027-03-01T01:00:00.000Z", to: "2027-03-01T03:00:00.000Z", pools: ["MLM:MATLAB"] }]);
  });

  it("narrows to one name", () => {
    expect(usage(scenario, { project: "", user: "bo" }).total).toMatchObject({ jobs: 1, seatHours: 1, unserved: 0 });
  });

  it("maps the mean seats in use by local weekday and hour", () => {
    const [monday, tuesday, wednesday] = usage(scenario).heatMap;
    expect(monday.slice(8, 14)).toEqual([0, 3, 2.5, 1.5, 1, 0]);
    expect([tuesday[0], tuesday[1], wednesday[0]]).toEqual([0, null, null]);
    expect(usage({ ...scenario, timeZone: "Asia/Kolkata" }).heatMap[0].slice(4, 6)).toEqual([null, 0]);
    expect(usage({ ...scenario, timeZone: "Asia/Kolkata" }).heatMap[0].slice(14, 20)).toEqual([1.5, 3, 2, 1, 0.5, 0]);
  });

  it("exports names so that a spreadsheet runs none of them", () => {
    const report = usage({ ...scenario, requests: [request({ project: '=HYPERLINK("x")', durationMs: 20 * MINUTE })] });
    expect(usageCsv(report, "project").split("\r\n")).toEqual([
      "\uFEFFproject,jobs,seatHours,cost,waited,meanWaitMs,maxWaitMs,unserved,denied,unusedSeatHours,outsideSeatHours,checkouts,foundNoSeat,throttled,unknownPool",
      `"'=HYPERLINK(""x"")",1,0.3333,0,0,0,0,0,0,0,0,0,0,0,0`,
      "",
    ]);
  });
});

describe("suites and tokens", () => {
  const pools = [{ ...pool("solver", {}), draws: [{ feature: "units", seats: 10 }] }, pool("units", metered(20))];
  const figures = (rows) => rows.map(({ name, seatHours, cost }) => [name, seatHours, cost]);

  it("shows drawn seats in their pool, and counts them once everywhere else", () => {
    const scenario = { pools, requests: [request({ feature: "solver", seats: 2, project: "apollo" })] };
    const { total, by, heatMap } = usage(scenario);
    expect(total).toMatchObject({ jobs: 1, seatHours: 2, cost: 40 });
    expect(by.pool).toMatchObject([
      { name: "MLM:units", jobs: 1, seatHours: 20, cost: 40, peak: 20, hoursFull: 1, users: 1 },
      { name: "MLM:solver", jobs: 1, seatHours: 2, cost: 0, peak: 2, hoursFull: 0, users: 1 },
    ]);
    expect(figures([...by.project, ...by.server])).toEqual([
      ["apollo", 2, 40],
      ["lic1:1", 2, 40],
    ]);
    expect(heatMap[0][0]).toBe(2);
    expect(figures(usage(scenario, { pool: "MLM:units" }).by.user)).toEqual([["ana", 20, 40]]);
  });

  it("counts a desktop once though it shows in both pools, and its own use of the tokens besides", () => {
    const desktop = (feature, seats, user = "bo") => request({ feature, seats, user, outside: true });
    const { total, by } = usage({
      pools,
      requests: [desktop("solver", 1), desktop("units", 13), desktop("solver", 1, "cy")],
    });
    expect(total).toMatchObject({ seatHours: 5, outsideSeatHours: 5, cost: 26, checkouts: 2 });
    expect(figures(by.pool)).toEqual([
      ["MLM:units", 13, 26],
      ["MLM:solver", 2, 0],
    ]);
  });
});
