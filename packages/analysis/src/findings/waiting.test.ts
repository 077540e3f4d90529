import {
  allOf,
  anyOf,
  cascade,
  deny,
  is,
  keepOff,
  limit,
  NOON,
  not,
  pool,
  rule,
  sendTo,
  wait,
} from "@usher/engine/testing/builders.ts";
import { describe, expect, test } from "vitest";
import { analyze, deniesEverything } from "../index.ts";

const pools = [pool([{}, {}]), pool([{ total: 3 }], { feature: "sim" })];
const findings = (rules, more = {}) =>
  analyze({ rules, pools, now: NOON, timeZone: "UTC", hookTimeoutMs: 30_000, ...more }).findings;
const codes = (rules, more?) => findings(rules, more).map(({ code }) => code);
const matlab = is("feature", "eq", "MATLAB");
const daytime = is("timeOfDay", "between", ["08:00", "18:00"]);

describe("a limit that nobody can pass", () => {
  test("is one below every request that its rule matches, or a share that comes to no seat", () => {
    expect(codes([rule("r", is("seatsRequested", "gte", 8), limit({ seats: 4 }))])).toEqual(["LimitPassesNobody"]);
    expect(findings([rule("r", allOf(), limit({ pct: 30 }))])).toMatchObject([
      { code: "LimitPassesNobody", path: "then.0.params.pct", message: expect.stringContaining("0 seats of MLM:sim") },
    ]);
  });

  test.each([
    [matlab, { pct: 30 }],
    [allOf(), { pct: 30, borrow: true }],
    [is("seatsRequested", "gte", 4), { seats: 4 }],
  ])("is not %j with %j", (when, params) => {
    expect(codes([rule("r", when, limit(params))])).toEqual([]);
  });
});

describe("a wait that never ends", () => {
  test.each([
    ["nothing that changes", is("user", "eq", "ana")],
    ["one way out of two", anyOf(daytime, is("userGroups", "containsAny", ["eda"]))],
    ["a wait that only grows", is("minutesWaited", "gte", 5)],
    ["every hour of the day", anyOf(daytime, is("timeOfDay", "between", ["18:00", "08:00"]))],
    ["a margin as large as a pool", is("poolFreeSeatsAfter", "lt", 3)],
  ])("reads %s", (_, when) => {
    expect(codes([rule("r", when, wait())])).toEqual(["WaitNeverEnds"]);
  });

  test.each([
    ["the clock", allOf(is("seatsRequested", "gte", 8), daytime), {}],
    ["the wait", is("minutesWaited", "lt", 15), {}],
    ["a margin that fits", allOf(matlab, is("poolFreeSeatsAfter", "lt", 3)), {}],
    ["the user's own jobs", is("userSeats", "gt", 4), {}],
    ["its window", allOf(), { effectiveTo: "2027-04-01T00:00:00Z" }],
  ])("is not one ended by %s", (_, when, more) => {
    expect(codes([rule("r", when, wait(), more)])).toEqual([]);
  });
});

test.each([limit({ seats: 4 }), wait()])(
  "a send that ends the pass before a $kind bypasses it, until the fix",
  (action) => {
    const [pin, guard] = [
      rule("pin", is("user", "eq", "ana"), sendTo("lic1"), { priority: 1 }),
      rule("guard", daytime, action),
    ];
    const [finding] = findings([pin, guard]);
    expect(finding).toMatchObject({
      code: "SendBypassesGuard",
      ruleIds: ["pin", "guard"],
      witness: { requests: [{ user: "ana" }] },
    });
    expect(codes([pin, finding.fix.edits[0].value])).toEqual([]);
  },
);

test("seats left after a request may be fewer than none, but not more than are free", () => {
  expect(codes([rule("r", is("poolFreeSeatsAfter", "lt", -2), keepOff("lic1"))])).toEqual([]);
  const impossible = allOf(is("poolFreeSeatsAfter", "gte", 5), is("poolFreeSeats", "lte", 5));
  expect(codes([rule("r", impossible, keepOff("lic1"))])).toEqual(["NeverMatches"]);
});

test("a denial of jobs that have waited little denies every new job", () => {
  expect(deniesEverything(rule("r", is("minutesWaited", "lt", 15), deny()))).toBe(true);
});

test("findings follow a named list's values", () => {
  const staff = is("user", "in", { list: "staff" });
  const rules = [
    rule("only-staff", not(staff), deny(), { priority: 1 }),
    rule("bo", is("user", "eq", "bo"), keepOff("lic1")),
  ];
  const withStaff = (...values) => codes(rules, { lists: [{ id: "staff", values }] });
  expect([withStaff("ana", "bo"), withStaff("ana"), withStaff()]).toEqual([
    [],
    ["Shadowed"],
    ["DeniesEverything", "Shadowed"],
  ]);
});

test("the fix of a rule that two others shadow moves it ahead of both", () => {
  const rules = [
    rule("a", is("user", "in", ["ana", "al"]), deny(), { priority: 10 }),
    rule("b", is("user", "matches", "an*"), deny(), { priority: 9 }),
    rule("c", is("user", "matches", "a*"), deny(), { priority: 8 }),
    rule("pin", is("user", "eq", "ana"), sendTo("lic1")),
  ];
  for (const order of [rules, rules.toReversed()]) {
    expect(findings(order).find(({ ruleIds }) => ruleIds[0] === "pin").fix.rule.priority).toBe(7);
  }
});

test("seats that expire within 60 days are reported with the rules that depend on them", () => {
  const expiries = [{ date: "2027-04-30", seats: 4 }, { date: "2027-05-01" }];
  const rules = [
    rule("fill", allOf(), cascade("lic1", "lic2")),
    rule("cap", matlab, limit({ seats: 4 })),
    rule("other", is("feature", "eq", "sim"), limit({ seats: 2 })),
  ];
  expect(findings(rules, { pools: [pool([{ expiries }, {}]), pools[1]] })).toMatchObject([
    {
      code: "SeatsExpire",
      ruleIds: ["cap", "fill"],
      message: "4 seats of MLM:MATLAB on lic1:27000 expire on 2027-04-30. cap and fill depend on that pool or server.",
    },
  ]);
});
