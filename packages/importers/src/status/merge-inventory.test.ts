import { expect, it } from "vitest";
import { LMSTAT_HEADER, lmstat, users } from "../testing/reports.ts";
import { mergeInventory, mergeWarnings } from "./merge-inventory.ts";
import { parseInventory } from "./parse-status.ts";

const entered = {
  id: "main",
  host: "LIC1.example.com",
  port: 27000,
  total: 5,
  consumed: 1,
  limit: 4,
  costPerSeatHour: 2.5,
};
const other = { host: "lic2", port: 27000, total: 9 };
const current = [{ vendor: "acme", feature: "solver", servers: [other, entered] }];
const merge = (text, choices?, pools = current) => mergeInventory(pools, parseInventory(text), choices);

it("takes the counts, and keeps ids, limits, prices, spellings and other servers", () => {
  const { pools, changes } = merge(lmstat(users("solver", 8, 3) + users("mesher", 2, 0)));
  expect(pools).toMatchObject([
    { feature: "solver", servers: [other, { ...entered, total: 8, consumed: 3 }] },
    { feature: "mesher", servers: [{ host: "LIC1.example.com", total: 2 }] },
  ]);
  expect(changes.map(({ kind }) => kind)).toEqual(["updated", "new-pool"]);
  expect(entered.total).toBe(5);
});

it("changes nothing the second time", () => {
  const inventory = parseInventory(lmstat(users("solver", 8, 3), "27000@lic3"));
  const first = mergeInventory(current, inventory);
  expect(first.changes).toMatchObject([{ kind: "new-server" }]);
  expect(mergeInventory(first.pools, inventory)).toMatchObject({
    pools: first.pools,
    changes: [{ kind: "unchanged" }],
  });
});

it("knows a triad by any of its members, and keeps other domains apart", () => {
  expect(merge(lmstat(users("solver", 8, 3), "27000@x,27000@lic2,27000@y")).pools[0].servers).toHaveLength(2);
  expect(merge(lmstat(users("solver", 8, 3), "27000@lic1.example.org")).pools[0].servers).toHaveLength(3);
});

it("finds a vendor in the inventory, and leaves a feature out until it is given one", () => {
  const text = lmstat(users("solver", 8, 3) + users("mesher", 2, 0), "27000@lic1", "acme: UP v1\nbeta: UP v1");
  expect(merge(text).changes).toMatchObject([{ vendor: "acme" }, { vendor: null, kind: "left-out" }]);
  expect(merge(text).pools).toHaveLength(1);
  expect(merge(text, { vendors: new Map([["mesher", "beta"]]) }).pools[1]).toMatchObject({
    vendor: "beta",
    feature: "mesher",
  });
});

it("marks a server that is down, and keeps its last counts", () => {
  const { pools } = merge(`${LMSTAT_HEADER}License server status: 27000@lic1\nlmgrd is not running: No answer (-96,7)`);
  expect(pools[0].servers).toEqual([other, { ...entered, healthy: false }]);
});

it("flags a feature that its server no longer reports, and takes its seats only when told", () => {
  const text = lmstat(users("mesher", 2, 0));
  expect(mergeWarnings(merge(text).changes)).toMatchObject([
    { code: "MissingFeature", message: expect.stringContaining("solver on LIC1") },
  ]);
  expect(merge(text).pools[0].servers).toEqual([other, entered]);
  expect(merge(text, { emptiesMissing: true }).pools[0].servers).toEqual([
    other,
    { ...entered, total: 0, consumed: 0 },
  ]);
});

it("flags a report that is older than the inventory's, and uses it only when told", () => {
  const { pools } = merge(lmstat(users("solver", 8, 3)));
  const older = lmstat(users("solver", 6, 1)).replace("2/29/2028", "2/1/2028");
  expect(merge(older, {}, pools).pools).toEqual(pools);
  expect(mergeWarnings(merge(older, {}, pools).changes)).toMatchObject([{ code: "OlderReport" }]);
  expect(merge(older, { takesOlder: true }, pools).pools[0].servers[1].total).toBe(6);
});

it("takes seats and dates from a licence file, and lets lmstat add a date but drop none to come", () => {
  const licence = "SERVER lic1 ANY 27000\nINCREMENT solver acme 1.0 30-jun-2028 7 SIGN=AB";
  const { pools } = merge(licence, { licenceUse: "replace" });
  const expiries = [{ date: "2028-06-30", seats: 7 }];
  expect(pools[0].servers[1]).toMatchObject({ total: 7, consumed: 1, limit: 4, expiries });
  const shown = (date) =>
    merge(lmstat(`${users("solver", 7, 1)} "solver" v1.0, vendor: acme, expiry: ${date}`), {}, pools).pools[0]
      .servers[1].expiries;
  expect([shown("30-jun-2028"), shown("permanent(no expiration date)"), shown("1-jan-2030")]).toEqual([
    expiries,
    expiries,
    [...expiries, { date: "2030-01-01" }],
  ]);
  expect(
    merge(licence.replace("30-jun-2028", "permanent"), { licenceUse: "replace" }, pools).pools[0].servers[1],
  ).not.toHaveProperty("expiries");
});

it("drops a date that every seat is seen to outlast, but none that a pooled licence may hide", () => {
  const expiries = [
    { date: "2028-06-20", seats: 1 },
    { date: "2029-01-20", seats: 1 },
  ];
  const pools = [{ ...current[0], servers: [{ ...entered, expiries }] }];
  const after = (date, rest = "") =>
    merge(lmstat(`${users("solver", 2, 2)} "solver" v1.0, vendor: acme, expiry: ${date}\n${rest}`), {}, pools).pools[0]
      .servers[0].expiries;
  expect(after("20-jan-2030")).toEqual([{ date: "2030-01-20" }]);
  expect(after("permanent(no expiration date)")).toBeUndefined();
  expect(after("20-jun-2028")).toEqual(expiries);
  expect(after("20-jan-2029", "1 RESERVATION for USER bo (lic1/27000)")).toEqual(expiries);
});
