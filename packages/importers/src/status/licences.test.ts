import { expect, it } from "vitest";
import { LICENCE_FILE, LICENCE_LIST, lmstat, RLMSTAT, users } from "../testing/reports.ts";
import { parseInventory, parseStatus } from "./parse-status.ts";

const now = Date.UTC(2027, 2, 1);
const read = (input, options?) => parseInventory(input, { now, ...options });
const totals = (...lines) =>
  Object.fromEntries(
    read(["SERVER lic1 ANY 27000", ...lines].join("\n")).pools.map(({ feature, servers }) => [
      feature,
      servers[0].total,
    ]),
  );
const SOLVER = {
  host: "lic1",
  port: 27000,
  total: 17,
  expiries: [
    { date: "2028-06-30", seats: 10 },
    { date: "2029-01-01", seats: 5 },
  ],
};

it("adds a feature's INCREMENT lines to its first FEATURE line, with their dates", () => {
  expect(read(LICENCE_FILE)).toMatchObject({
    pools: [{ vendor: "acme", feature: "solver", servers: [SOLVER] }],
    uncounted: [{ feature: "viewer" }],
    warnings: [{ code: "LineNotUsed", line: 7 }, { code: "Uncounted" }],
  });
});

it("gives out no signature, not even of a line that it cannot read", () => {
  const inventory = read(`${LICENCE_FILE}INCREMENT mesher acme 1.0 soon 4 SIGN=88CC\n(99DD)`);
  expect(inventory.warnings.slice(0, 2)).toMatchObject([{ line: 11, text: "INCREMENT mesher" }, { line: 12 }]);
  expect(JSON.stringify(inventory)).not.toMatch(/SIGN|\d\d[A-F]{2}/);
});

it("reads lmstat -i with its columns in either order", () => {
  const swapped = LICENCE_LIST.replace(/(\S+) +(acme|Vendor)$/gm, "$2 $1").replace(
    "1-jan-0\n",
    "permanent(no expiration date)\n",
  );
  for (const text of [LICENCE_LIST, swapped]) {
    expect(read(text, { server: SOLVER })).toMatchObject({
      pools: [{ vendor: "acme", servers: [SOLVER] }],
      warnings: [],
    });
  }
});

it("leaves out what has expired or is yet to start, unless the feature has nothing else", () => {
  const [old, valid, next] = ["1-jan-2027 10", "1-jan-2028 12", "1-jan-2029 15 START=1-jan-2028"].map(
    (rest) => `INCREMENT a acme 1.0 ${rest}`,
  );
  expect([totals(old, valid, next), totals(old)]).toEqual([{ a: 12 }, { a: 10 }]);
});

it("follows SUPERSEDE and opens packages", () => {
  expect(
    totals(
      "INCREMENT a acme 1 permanent 10 ISSUED=1-jan-2025",
      "INCREMENT a acme 2 permanent 6 SUPERSEDE ISSUED=1-jan-2026",
    ),
  ).toEqual({ a: 6 });
  const bundle = (options) =>
    totals(`PACKAGE all acme 1.0 COMPONENTS="a b:1.0:3" ${options}`, "INCREMENT all acme 1.0 permanent 2");
  expect([bundle(""), bundle("OPTIONS=SUITE")]).toEqual([
    { a: 2, b: 6 },
    { all: 2, a: 2, b: 6 },
  ]);
});

it("reads a triad, and an RLM licence file", () => {
  const triad = read("SERVER a ANY 2100\nSERVER b ANY 2100\nSERVER c ANY 2100\nINCREMENT x acme 1 permanent 3");
  expect(triad.pools[0].servers).toMatchObject([{ host: "a", triad: ["a:2100", "b:2100", "c:2100"] }]);
  expect(
    read('HOST rlm1 0a0b 5053\nISV flow\nLICENSE flow cfd 2.0 1-jul-2028 4 _ck=1a\n  sig="60P04\n  5ABC"'),
  ).toMatchObject({
    pools: [
      {
        vendor: "flow",
        feature: "cfd",
        servers: [{ port: 5053, manager: "rlm", expiries: [{ date: "2028-07-01", seats: 4 }] }],
      },
    ],
    warnings: [],
  });
});

it("makes one server of a report and its licence files, and counts a line that two files have once", () => {
  const report = lmstat(users("solver", 17, 3), "27000@lic1.example.com", "acme: UP v1\nbeta: UP v1");
  const files = [LICENCE_FILE, report, LICENCE_FILE].map((text, name) => ({ name: `${name}`, text }));
  expect(read(files).pools).toMatchObject([
    { vendor: "acme", servers: [{ ...SOLVER, host: "lic1.example.com", consumed: 3 }] },
  ]);
});

it("takes the newer of two reports of one server, in either order", () => {
  const texts = [lmstat(users("solver", 8, 3)), lmstat(users("solver", 6, 1)).replace("2/29/2028", "2/1/2028")];
  for (const order of [texts, texts.toReversed()])
    expect(read(order.join("")).pools[0].servers).toMatchObject([{ total: 8 }]);
});

it("keeps the dates that status reports show", () => {
  const pools = ["30-jun-2028", "permanent(no expiration date)"].map(
    (date) => ` "solver" v1.0, vendor: acme, expiry: ${date}\n`,
  );
  expect(read(lmstat(users("solver", 4, 2) + pools.join(""))).pools[0].servers[0].expiries).toEqual([
    { date: "2028-06-30" },
  ]);
  expect(read(RLMSTAT).pools.map(({ servers }) => servers[0].expiries)).toEqual([
    [],
    [{ date: "2030-01-01", seats: 3 }],
  ]);
});

it("tells the reserved seats that are idle, as seats in use", () => {
  const [solver] = parseStatus(lmstat(`${users("solver", 10, 10)} 4 RESERVATIONs for USER ana (lic1/27000)`)).servers[0]
    .features;
  expect(solver).toMatchObject({ used: 10, reservations: [{ seats: 4, kind: "user", name: "ana" }] });
  const [cfd] = parseStatus(RLMSTAT.replace("reservations: 0", "reservations: 3").replace("2/0", "2/1")).servers[0]
    .features;
  expect(cfd).toMatchObject({
    total: 13,
    used: 5,
    reservations: [{ seats: 2, kind: "unknown" }],
    checkouts: [{ seats: 3 }],
  });
});

it.each([
  ["Ana Lee WS-7 WS-7", "Ana Lee", "WS-7"],
  ["Ana Lee ws7.example.com WS70.0", "Ana Lee", "ws7.example.com"],
  ["Ana van Lee n01 /dev/pts/3", "Ana van Lee", "n01"],
  ["ana n01 n01:0 Layout Editor", "ana", "n01"],
  ["ana n01", "ana", "n01"],
])("finds the user and the host in “%s”", (client, user, host) => {
  const text = lmstat(`${users("solver", 4, 1)} ${client} (v1.0) (lic1/27000 77), start Tue 2/29 9:05`);
  expect(read(text).checkouts).toMatchObject([{ user, host }]);
});
