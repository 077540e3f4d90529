import { expect, test } from "vitest";
import { poolsSchema, validate } from "../index.ts";

const pool = (feature, draws, total, vendor = "acme") => ({
  vendor,
  feature,
  servers: [{ host: "lic1", port: 5053, total }],
  draws: draws?.map((drawn) => ({ feature: drawn, seats: 2 })),
});
const units = pool("units", undefined, 20);

test("a pool that draws needs no total, and may come before the one that it draws on", () => {
  expect(validate(poolsSchema, [pool("solver", ["units"]), units]).ok).toBe(true);
});

test.each([
  ["a missing pool", [units, pool("solver", ["units", "unit"])], "1.draws.1.feature", "no such pool"],
  ["another vendor's pool", [units, pool("solver", ["units"], 1, "other")], "1.draws.0.feature", "no such pool"],
  ["itself", [pool("solver", ["solver"])], "0.draws.0.feature", "itself"],
  ["one pool twice", [units, pool("solver", ["units", "units"])], "1.draws.1.feature", "twice"],
  ["a chain", [units, pool("solver", ["units"]), pool("cad", ["solver"])], "2.draws.0.feature", "draws on another"],
  ["nothing, with no total", [pool("solver", [])], "0.servers.0.total", "Required"],
])("drawing on %s is refused with its path", (_, pools, path, words) => {
  expect(validate(poolsSchema, pools).errors).toEqual([{ path, message: expect.stringContaining(words) }]);
});
