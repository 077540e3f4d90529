import { MINUTE_MS } from "@usher/engine";
import { expect, it } from "vitest";
import { lmstat, RLMSTAT, users } from "../testing/reports.ts";
import { followCheckouts } from "./follow-checkouts.ts";
import { parseStatus } from "./parse-status.ts";

const out = (user: string, fields = {}) => ({ user, host: "pc", seats: 1, handle: "1", ...fields });
const follow = (before, now) => followCheckouts({ at: 0, checkouts: before }, { at: 10 * MINUTE_MS, checkouts: now });

it("gives each checkout's handle and printed start, and each feature's expiry", () => {
  const text = lmstat(`${users("solver", 5, 1)}
  "solver" v2.0, vendor: acme, expiry: 30-jun-2028
    ana pc7 pc7 (v2.0) (lic1/27000 412), start Tue 2/29 9:12`);
  expect(parseStatus(text).servers[0].features[0]).toMatchObject({
    expiries: [{ date: "2028-06-30" }],
    checkouts: [{ handle: "412", printedStart: "2/29 9:12", start: "2028-02-29T09:12" }],
  });
  expect(parseStatus(RLMSTAT).servers[0].features).toMatchObject([
    { checkouts: [{ handle: "4a", printedStart: "12/31 23:00" }] },
    { expiries: [{ date: "2030-01-01", seats: 3 }] },
    {},
  ]);
});

it("counts nothing before the first report", () => {
  const { begun } = followCheckouts(undefined, {
    at: MINUTE_MS,
    checkouts: [out("ana", { startedAtMs: MINUTE_MS - 5 })],
  });
  expect(begun).toMatchObject([{ startMs: MINUTE_MS }]);
});

it("takes equal lines for several checkouts, and a reused handle for a new one", () => {
  const changes = follow([out("ana"), out("ana")], [out("ana"), out("ana", { printedStart: "1/1 0:05" })]);
  expect(changes).toMatchObject({ kept: [{}], ended: [{ endMs: 5 * MINUTE_MS }], begun: [{ startMs: 5 * MINUTE_MS }] });
});

it("uses a printed start only where it fits between the reports", () => {
  const starts = [-2, 0, 3, 10, 11].map((minute) => out(`u${minute}`, { startedAtMs: minute * MINUTE_MS }));
  expect(follow([], starts).begun.map(({ startMs }) => startMs)).toEqual([1, 180_000, 300_000, 300_000, 600_000]);
});

it("ends a checkout in time for the one that took its seat", () => {
  const { ended } = follow([out("ana"), out("bo")], [out("cy", { startedAtMs: 2 * MINUTE_MS })]);
  expect(ended.map(({ endMs }) => endMs)).toEqual([2 * MINUTE_MS, 5 * MINUTE_MS]);
});
