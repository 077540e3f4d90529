import fc from "fast-check";
import { expect, test } from "vitest";
import {
  BUILT_IN_RULES,
  FACT_NAMES,
  poolsSchema,
  reservationSchema,
  ruleSchema,
  rulesSchema,
  validate,
} from "../index.ts";
import { compareOn, conditionOf, rulesOf } from "../testing/arbitraries.ts";
import { allOf, anyOf, cascade, deny, is, not, sendTo, throttle } from "../testing/builders.ts";

const base = { id: "r", when: allOf(), then: [deny()] };
const user = is("user", "eq", "ana");
const errorsOf = (changes, locale?) => validate(ruleSchema, { ...base, ...changes }, locale).errors;
const nested = (levels) => Array.from({ length: levels }).reduce((inner) => not(inner), user);
const many = (length, item) => Array.from({ length }, () => item);

test("defaults are filled in and nothing else is added", () => {
  expect(
    validate(ruleSchema, { ...base, then: [throttle({})], effectiveFrom: "2027-03-01T09:00+01:00" }).value,
  ).toEqual({
    ...base,
    then: [throttle({})],
    effectiveFrom: "2027-03-01T09:00+01:00",
    ruleSet: "router-admission",
    priority: 100,
    enabled: true,
  });
});

test("a valid rule reads back unchanged", () => {
  fc.assert(
    fc.property(rulesOf(conditionOf(compareOn(FACT_NAMES))), (rules) => {
      expect(JSON.stringify(validate(rulesSchema, rules).value)).toBe(JSON.stringify(rules));
    }),
    { seed: 3 },
  );
});

test("any JSON anywhere gets an answer, never an exception", () => {
  fc.assert(
    fc.property(fc.jsonValue(), (junk) => {
      const spoilt = [
        { when: junk },
        { when: { type: "not", items: junk } },
        { when: { ...user, op: junk } },
        { then: [cascade(junk, 0)] },
      ];
      return spoilt.every((changes) => errorsOf({ ...changes, id: "" }).length > 0);
    }),
    { seed: 4, numRuns: 300 },
  );
});

test.each([
  [{ priorty: 1 }, "priorty", 'Did you mean "priority"?'],
  [{ id: "baseline-x" }, "id", "built-in"],
  [{ id: "-x" }, "id", "starting with a letter or digit"],
  [{ priority: 1.5 }, "priority", "whole number"],
  [{ then: [] }, "then", "at least one action"],
  [{ when: allOf(is("featur", "eq", "x")) }, "when.items.0.fact", 'Did you mean "feature"?'],
  [{ when: is("user", "gt", 1) }, "when.op", "eq, ne, in, matches"],
  [{ when: is("seatsRequested", "in", [1, "2"]) }, "when.value.1", "number"],
  [{ when: is("dayOfWeek", "eq", "mon") }, "when.value", 'Did you mean "Mon"?'],
  [{ when: is("timeOfDay", "between", ["08:00", "08:00"]) }, "when.value", "must differ"],
  [{ when: is("timeOfDay", "between", ["08:00", "24:00"]) }, "when.value.1", "Midnight is 00:00"],
  [{ when: is("clientHost", "inNetwork", "10.0.0.0") }, "when.value", "CIDR"],
  [{ when: anyOf() }, "when.items", "empty"],
  [{ when: allOf(user, allOf()) }, "when.items.1.items", "empty"],
  [{ then: [{ kind: "Deney", params: {} }] }, "then.0.kind", 'Did you mean "Deny"?'],
  [{ then: [sendTo("27000@lic1")] }, "then.0.params.target", "lic1:27000"],
  [{ then: [sendTo("@candidate")] }, "then.0.params.target", "Only Prefer and KeepOff"],
  [{ then: [cascade({ target: "a", maxUsagePct: 0 })] }, "then.0.params.servers.0.maxUsagePct", "above 0"],
  [{ then: [cascade({ target: "a", maxUsagePct: 5, maxSeats: 5 })] }, "then.0.params.servers.0", "exactly one"],
  [
    { then: [{ kind: "WeightedRoundRobin", params: { servers: [{ target: "a", weight: 0 }] } }] },
    "then.0.params.servers",
    "above 0",
  ],
  [{ effectiveFrom: "2027-03-01T09:00:00" }, "effectiveFrom", "offset"],
  [{ effectiveFrom: "2027-03-01T09:00:00Z", effectiveTo: "2027-03-01T10:00:00+01:00" }, "effectiveTo", "later"],
])("%j is refused at %s", (changes, path, words) => {
  expect(errorsOf(changes)).toEqual([{ path, message: expect.stringContaining(words) }]);
});

test("each limit is allowed, and named once it is passed", () => {
  const atLimit = [
    { when: nested(32) },
    { when: anyOf(...many(2_000, user)) },
    { then: many(64, deny()) },
    { when: is("user", "in", many(10_000, "a")) },
  ];
  expect(atLimit.map((changes) => errorsOf(changes))).toEqual(many(4, undefined));
  expect(errorsOf({ when: nested(33) })[0].message).toContain("32");
  expect(errorsOf({ when: nested(50_000) })[0].message).toContain("32");
  expect(errorsOf({ when: anyOf(...many(2_001, user)) })[0].message).toContain("2,000");
  expect(errorsOf({ then: many(65, deny()) })[0].message).toContain("64");
  expect(errorsOf({ when: is("user", "in", many(10_001, "a")) })[0].message).toContain("10,000");
  expect(errorsOf({ when: is("user", "eq", "a".repeat(1_025)) })[0].message).toContain("1,024");
  expect(validate(rulesSchema, many(20_001, base)).errors[0].message).toContain("20,000");
});

test("errors come in Japanese", () => {
  expect(errorsOf({ priority: -1 }, "ja")).toEqual([{ path: "priority", message: "0 以上にしてください。" }]);
});

test("a reservation tests requests in when, and the time in during", () => {
  const reservation = {
    id: "r",
    vendor: "v",
    feature: "f",
    seats: 1,
    when: allOf(is("dayOfWeek", "eq", "Mon")),
    during: user,
  };
  expect(validate(reservationSchema, reservation).errors.map(({ path }) => path)).toEqual([
    "when.items.0.fact",
    "during.fact",
  ]);
});

test("a rule, a pool or a server listed twice is refused", () => {
  const server = { host: "lic1", port: 1, total: 1 };
  const pool = { vendor: "v", feature: "f", servers: [server] };
  expect(validate(rulesSchema, [base, base]).errors[0].path).toBe("1.id");
  expect(validate(poolsSchema, [pool, pool]).errors[0].path).toBe("1.feature");
  expect(validate(poolsSchema, [{ ...pool, servers: [server, { ...server, host: "LIC1" }] }]).errors[0].path).toBe(
    "0.servers.1.host",
  );
});

test("a long list of the wrong things is refused without looking at them all", () => {
  const last = Object.defineProperty({}, "vendor", { enumerable: true, get: () => expect.unreachable() });
  expect(validate(poolsSchema, [...many(5_000, {}), last]).errors[0]).toEqual({
    path: "0.vendor",
    message: "Required.",
  });
});

test("a list may hold the built-in rules as they are, and no changed one", () => {
  expect(validate(rulesSchema, [...BUILT_IN_RULES, base]).value.map(({ id }) => id)).toEqual(["r"]);
  expect(validate(rulesSchema, [base, { ...BUILT_IN_RULES[0], enabled: false }]).errors[0].path).toBe("1.id");
});
