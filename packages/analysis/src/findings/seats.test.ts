import { poolsSchema, reservationSchema } from "@usher/engine";
import {
  allOf,
  deny,
  is,
  keepOff,
  limit,
  NOON,
  pool,
  roundRobin,
  rule,
  sendTo,
} from "@usher/engine/testing/builders.ts";
import { describe, expect, test } from "vitest";
import { analyze } from "../index.ts";

const feature = (name) => is("feature", "eq", name);
const pools = [pool([{}, { costPerSeatHour: 2 }]), pool([{ total: 40 }], { feature: "units" })];
const [matlab, units] = pools;
pools.push({
  ...units,
  feature: "solver",
  servers: units.servers.map(({ total, ...server }) => server),
  draws: [{ feature: "units", seats: 10 }],
});
const findingsOf = (rules, more = {}) =>
  analyze({ rules, pools, now: NOON, timeZone: "UTC", hookTimeoutMs: 30_000, ...more }).findings;

describe("NotForDesktops", () => {
  const meant = (when, action, fields = {}) => [rule("r", when, [action], { desktops: true, ...fields })];
  const ana = allOf(feature("units"), is("user", "eq", "ana"));

  test.each([
    ["from or until when", meant(ana, deny(), { effectiveTo: "2030-01-01T00:00:00Z" })],
    ["“project is apollo”", meant(is("project", "eq", "apollo"), deny())],
    ["“user matches a*”", meant(is("user", "matches", "a*"), deny())],
    ["“Round-robin across servers”", meant(ana, roundRobin())],
    ["a percentage", meant(ana, limit({ pct: 50 }))],
    ["each project", meant(ana, limit({ seats: 20, per: "project" }))],
    ["idle seats are lent", meant(ana, limit({ seats: 20, borrow: true }))],
    ["the name “john doe”", meant(is("user", "in", ["ana", "john doe"]), deny())],
    ["no group of everyone", meant(allOf(feature("units"), is("user", "ne", "ana")), limit({ seats: 20 }))],
  ])("says that the file cannot say %s, and its fix ends it", (words, rules) => {
    const [finding, ...others] = findingsOf(rules);
    expect([finding.code, others]).toEqual(["NotForDesktops", []]);
    expect(finding.message).toContain(words);
    expect(findingsOf(rules, { locale: "ja" })[0].message).toContain("表現できません");
    expect(findingsOf([finding.fix.rule])).toEqual([]);
  });

  test("a limit or a reservation needs a pool of one server, and a denial does not", () => {
    expect(findingsOf(meant(ana, limit({ seats: 20 })))).toEqual([]);
    expect(findingsOf(meant(is("user", "eq", "ana"), deny()))).toEqual([]);
    expect(findingsOf(meant(allOf(), limit({ seats: 20, per: "user" })))[0].message).toContain("alone in MLM:MATLAB");
    const reserving = ({ vendor, feature }) => ({
      reservations: [
        reservationSchema.parse({
          id: "r",
          vendor,
          feature,
          seats: 1,
          when: allOf(is("user", "eq", "ana")),
          desktops: true,
        }),
      ],
    });
    expect(findingsOf([], reserving(units))).toEqual([]);
    expect(findingsOf([], reserving(matlab))).toMatchObject([{ code: "NotForDesktops", subject: "reservation" }]);
  });

  test("only FlexLM and RLM have an options file", () => {
    const messages = (manager) =>
      findingsOf(meant(ana, deny()), { pools: [pool([{ manager }], { feature: "units" })] }).map(
        ({ message }) => message,
      );
    expect([messages("rlm"), messages("lmx")]).toEqual([[], [expect.stringContaining("alone in MLM:units")]]);
  });
});

describe("budgets", () => {
  test("a quota's wait ends with the month", () => {
    expect(findingsOf([rule("quota", is("userSeatHoursThisMonth", "gte", 100), [{ kind: "Wait" }])])).toEqual([]);
  });

  test("a witness brings the spending that it needs, on the server that has a price", () => {
    const spent = allOf(
      is("serverCostThisMonth", "gt", 5000),
      is("serverCostPerSeatHour", "gt", 0),
      is("projectCostThisMonth", "gte", 99.5),
    );
    const [{ code, witness }] = findingsOf([
      rule("send", feature("MATLAB"), [sendTo(matlab.servers[1].host)]),
      rule("budget", spent, [keepOff("@candidate")]),
    ]);
    expect(code).toBe("SendToKeptOff");
    expect(witness.spent).toMatchObject([
      { fact: "projectCostThisMonth", amount: 100 },
      { fact: "serverCostThisMonth", name: `${matlab.servers[1].host}:${matlab.servers[1].port}`, amount: 5001 },
    ]);
    expect(witness.pools[0].servers.map(({ costPerSeatHour }) => costPerSeatHour)).toEqual([0, 2]);
  });
});

describe("tokens", () => {
  test("a limit below what one seat of a product draws passes none of its jobs", () => {
    const capped = (params, name = "units") => findingsOf([rule("cap", feature(name), [limit(params)])]);
    expect(capped({ seats: 8 })[0].message).toContain("8 seats of MLM:units, and one seat of solver draws 10");
    expect(capped({ pct: 20 })).toMatchObject([{ code: "LimitPassesNobody", path: "then.0.params.pct" }]);
    expect([capped({ seats: 10 }), capped({ seats: 1 }, "solver")]).toEqual([[], []]);
  });

  test("a witness for a product needs no other pool", () => {
    const { host } = units.servers[0];
    const [{ witness }] = findingsOf([rule("both", feature("solver"), [sendTo(host), keepOff(host)])]);
    expect(poolsSchema.parse(witness.pools)).toMatchObject([{ feature: "solver", servers: [{ total: 4 }] }]);
  });
});
