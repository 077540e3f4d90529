import { expect, it } from "vitest";
import { LMSTAT_HEADER, lmstat, users } from "../testing/reports.ts";
import { parseInventory } from "./inventory.ts";
import { mergeInventory } from "./merge-inventory.ts";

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
const merge = (text, vendors?) => mergeInventory(current, parseInventory(text), vendors);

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
  expect(merge(text, new Map([["mesher", "beta"]])).pools[1]).toMatchObject({ vendor: "beta", feature: "mesher" });
});

it("marks a server that is down, and keeps its last counts", () => {
  const { pools } = merge(`${LMSTAT_HEADER}License server status: 27000@lic1\nlmgrd is not running: No answer (-96,7)`);
  expect(pools[0].servers).toEqual([other, { ...entered, healthy: false }]);
});
