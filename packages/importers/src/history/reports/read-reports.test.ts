import { MINUTE_MS } from "@usher/engine";
import fc from "fast-check";
import { expect, it } from "vitest";
import { DEBUG_LOG, read, SACCT, timeline } from "../../testing/histories.ts";
import { RLMSTAT, section, users } from "../../testing/reports.ts";

const NINE = Date.UTC(2027, 2, 1, 9);
const clock = (minute: number) => new Date(NINE + minute * MINUTE_MS).toISOString().slice(11, 16);
const head = (minute: number, day = "3/1") => `lmutil - Copyright (c) 1989-2024 Flexera. All Rights Reserved.
Flexible License Manager status on Mon ${day}/2027 ${clock(minute)}\n`;
const out = (user: string, since = 0, seats = 1, handle = 1) => ({ user, since, seats, handle });

function feature(checkouts, used = checkouts.reduce((sum, { seats }) => sum + seats, 0)) {
  const lines = checkouts.map(
    ({ user, since, seats, handle }) =>
      `  ${user} pc pc (v1) (lic1/27000 ${handle}), start Mon 3/1 ${clock(since)}, ${seats} licenses\n`,
  );
  return users("solver", 6, used) + lines.join("");
}
const report = (minute: number, checkouts, server = "27000@lic1") => head(minute) + section(server, feature(checkouts));
const failed = (minute: number) =>
  `${head(minute)}Error getting status: Cannot connect to license server system. (-15,570:115)\n`;
const heldAt = (requests, at: number) =>
  requests.reduce((sum, { atMs, durationMs, seats }) => sum + (atMs <= at && at < atMs + durationMs ? seats : 0), 0);
const minutes = (history) => timeline(history).map((row) => row.replace(/2027-\d\d-\d\dT|\.\d+$/g, ""));

it("makes outside requests of the checkouts, from the first report on", () => {
  const history = read(report(0, []) + report(10, [out("ana", 4, 2)]) + report(20, []) + report(30, [out("bo", 22)]));
  expect(minutes(history)).toEqual(["ana 09:04 11", "bo 09:22 8"]);
  expect(history).toMatchObject({
    start: "2027-03-01T09:00:00.000Z",
    requests: [{ outside: true, server: "lic1:27000", vendor: "acme", feature: "solver", seats: 2 }, {}],
    coverage: { hasAllUse: true, watched: [{ feature: "solver", periods: [[0, 30 * MINUTE_MS]] }] },
    source: { series: { reports: 4, inventory: { pools: [{ servers: [{ total: 6 }] }] } } },
  });
});

it.each([
  ["failed", failed(20)],
  ["missing", ""],
  ["without its date", report(20, []).replace(/status on.*/, "status on")],
  ["without its date line", report(20, []).replace(/Flexible.*/, "")],
  ["cut short", report(20, []).replace(/ture usage.*/s, "")],
  ["of a daemon that is down", head(20) + section("27000@lic1", users("solver", 6, 0), "acme: The daemon is down")],
])("takes a report that is %s for a gap, which ends nothing", (_, bad) => {
  const good = (minute) => report(minute, [out("ana")]);
  const history = read(good(0) + good(10) + bad + good(30) + good(40));
  expect(minutes(history)).toEqual(["ana 09:00 40"]);
  expect(history.coverage.watched[0].periods.flat()).toEqual([0, 10, 30, 40].map((minute) => minute * MINUTE_MS));
  expect(history.warnings).toContainEqual(expect.objectContaining({ code: "Gaps" }));
});

it("joins files in any order, counts their overlap once, and keeps servers apart", () => {
  const both = (minute) => report(minute, [out("ana")]) + report(minute, [out("ana")], "27000@lic2");
  const files = [both(20) + both(10), both(0) + both(10)].map((text, name) => ({ name: `${name}`, text }));
  const pools = [{ vendor: "acme", feature: "solver", servers: [{ host: "lic2.example.com", port: 27000 }] }];
  expect(read(files, { pools }).requests).toMatchObject([
    { server: "lic1:27000", durationMs: 20 * MINUTE_MS + 1 },
    { server: "lic2.example.com:27000", durationMs: 20 * MINUTE_MS + 1 },
  ]);
});

it("goes by the stated count, less idle reservations, where the lines differ from it", () => {
  const features = [
    feature([out("ana"), out("ana", 0, 1, 2), out("bo")], 2),
    feature([out("ana")], 2),
    `${feature([out("ana"), out("bo")], 6)}  3 RESERVATIONs for GROUP g (lic1/27000)`,
  ];
  const history = read(features.map((text, index) => head(10 * index) + section("27000@lic1", text)).join(""));
  expect(minutes(history)).toEqual(["ana 09:00 20", "bo 09:00 20", "- 09:15 5"]);
});

it("takes a feature that lmstat -A leaves out for idle", () => {
  const idle = [10, 20, 30].map((minute) => head(minute) + section("27000@lic1", "")).join("");
  const history = read(report(0, [out("ana")]) + idle + report(40, [out("bo", 38)]));
  expect(minutes(history)).toEqual(["ana 09:00 5", "bo 09:38 2"]);
  expect(history.coverage.watched[0].periods).toEqual([[0, 40 * MINUTE_MS]]);
});

it("counts the time in which every server of a pool was full", () => {
  const both = (minute, first, second) =>
    report(minute, [out("ana", 0, first)]) + report(minute, [out("bo", 0, second)], "27000@lic2");
  const { coverage } = read(both(0, 6, 1) + both(10, 6, 6) + both(20, 1, 6) + both(30, 6, 6));
  expect(coverage.watched).toMatchObject([{ fullMs: 10 * MINUTE_MS }]);
});

it("follows the hour that autumn repeats", () => {
  const at = (minute, checkouts) => head(minute - 7 * 60, "10/31") + section("27000@lic1", feature(checkouts));
  const text = at(0, [out("ana")]) + at(30, [out("ana")]) + at(0, [out("ana")]) + at(30, [out("ana")]);
  expect(read(text, { timeZone: "Europe/Berlin" }).requests).toMatchObject([{ durationMs: 90 * MINUTE_MS + 1 }]);
});

it("reads rlmstat, with the output of date between its runs", () => {
  const later = RLMSTAT.replace("Statistics (00:20:00)", "Statistics (00:25:30)");
  const history = read(`${RLMSTAT}Sun Jan  2 10:05:30 UTC 2028\n${later}`);
  expect(history.requests[0]).toMatchObject({ user: "ana", server: "rlm1:5053", seats: 2, durationMs: 330_001 });
  expect(history.source.linesNotUnderstood).toBe(0);
});

it("counts once what a job or a log beside the reports has too", () => {
  const held = [out("ana", 5, 2), out("cy", -60)];
  const reports = [0, 10, 20, 30, 40].map((minute) => report(minute, minute % 40 ? held : held.slice(1))).join("");
  const beside = (text) => read([reports, text].map((each, name) => ({ name: `${name}`, text: each }))).requests;
  expect(beside(SACCT).map(({ user, outside }) => `${user} ${outside}`)).toEqual(["cy true", "ana undefined"]);
  expect(beside(DEBUG_LOG).filter(({ user }) => user === "ana")).toMatchObject([{ outside: true }]);
});

it("says why one report is no history", () => {
  expect(() => read(report(0, [out("ana")]))).toThrow(/several times/);
});

it("takes logs for jobs, and says so, unless their source is desktops", () => {
  expect(read(DEBUG_LOG)).toMatchObject({ source: { outside: 0, shows: "jobs" }, coverage: { hasAllUse: true } });
  expect(read(DEBUG_LOG).source.assumed.join()).toContain("taken to show jobs");
  expect(read(DEBUG_LOG, { source: "desktops" }).requests).toMatchObject([{ outside: true }, { outside: true }]);
  expect(read(SACCT).coverage.hasAllUse).toBe(false);
});

it("holds each report's seats at its time, and never more than the server has", () => {
  const wish = fc.record({
    user: fc.constantFrom("ana", "bo"),
    since: fc.nat(60),
    length: fc.integer({ min: 1, max: 25 }),
    seats: fc.integer({ min: 1, max: 3 }),
    handle: fc.nat(1),
    skew: fc.constantFrom(0, 0, -7, 3),
  });
  const step = fc.record({ minute: fc.nat(70), fails: fc.constantFrom(false, false, false, true) });
  const steps = fc.uniqueArray(step, { selector: ({ minute }) => minute, minLength: 6, maxLength: 20 });
  const property = fc.property(fc.array(wish, { maxLength: 40, size: "max" }), steps, (wishes, polls) => {
    const served = [];
    const at = (minute) => served.filter(({ since, length }) => since <= minute && minute < since + length);
    const used = (minute) => at(minute).reduce((sum, { seats }) => sum + seats, 0);
    for (const each of wishes.sort((a, b) => a.since - b.since)) {
      if (used(each.since) + each.seats <= 6) served.push(each);
    }
    const good = polls.filter(({ fails }) => !fails).map(({ minute }) => minute);
    fc.pre(good.length > 1 && good.some(used));
    const printed = (minute) => at(minute).map((each) => ({ ...each, since: each.since + each.skew }));
    const text = polls.map(({ minute, fails }) => (fails ? failed(minute) : report(minute, printed(minute))));
    const { start, requests } = read(text.join(""));
    for (const minute of good)
      expect(heldAt(requests, NINE + minute * MINUTE_MS - Date.parse(start))).toBe(used(minute));
    for (const { atMs } of requests) expect(heldAt(requests, atMs)).toBeLessThanOrEqual(6);
  });
  fc.assert(property, { seed: 20270301, numRuns: 150 });
}, 60_000);
