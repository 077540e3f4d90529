import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  applyEdits,
  compilePolicy,
  describeRule,
  EMPTY_POLICY_SET,
  editsSchema,
  explain,
  listErrors,
  matchingRuleIds,
  ruleSchema,
  timedRequestSchema,
  validate,
} from "../index.ts";
import {
  allOf,
  anyOf,
  deny,
  is,
  limit,
  NOON,
  not,
  pool,
  prefer,
  request,
  rule,
  situationOf,
  wait,
} from "../testing/builders.ts";

const situation = situationOf(pool([{}]));
const matched = (rules, lists, asked) =>
  matchingRuleIds(compilePolicy({ rules, lists, timeZone: "UTC" }), asked, situation, NOON);
const errorsIn = (schema, input) => validate(schema, input).errors;

describe("a named list", () => {
  const USES = [
    ["user", "in", ["ana", "Ana", "bo", "al"]],
    ["userGroups", "containsAny", ["eda", "hpc", "lab"]],
    ["clientHost", "matches", ["LOGIN1", "login?", "log*", "*1", "*gin*", "*", "n0*", "*.example.com", "ÄB*"]],
    [
      "clientHost",
      "inNetwork",
      ["10.0.0.0/8", "10.1.0.0/16", "10.1.2.3/32", "192.168.0.0/24", "2001:db8::/32", "::/0"],
    ],
    ["dayOfWeek", "in", ["Mon", "Tue"]],
    ["serverName", "in", ["lic1", "lic2"]],
  ];

  test("holds just where one of its values would", () => {
    const use = fc
      .constantFrom(...USES)
      .chain(([fact, op, values]) => fc.tuple(fc.constant(fact), fc.constant(op), fc.subarray(values)));
    const asker = fc.record({
      user: fc.constantFrom("ana", "bo", "chen"),
      groups: fc.subarray(["eda", "hpc"]),
      clientHost: fc.constantFrom(
        "login1",
        "n01.example.com",
        "äbc",
        "10.1.2.3",
        "10.9.0.1",
        "192.168.1.0",
        "2001:db8::1",
      ),
    });
    fc.assert(
      fc.property(use, asker, ([fact, op, values], fields) => {
        const spelt = values.map((value) => is(fact, op, op === "in" || op === "containsAny" ? [value] : value));
        const holds =
          spelt.length > 0 && matched([rule("r", anyOf(...spelt), prefer("lic1"))], [], request(fields)).length > 0;
        const listed = is(fact, op, { list: "names" });
        const rules = [rule("is", listed, prefer("lic1")), rule("not", not(listed), prefer("lic1"))];
        expect(matched(rules, [{ id: "names", values }], request(fields))).toEqual([holds ? "is" : "not"]);
      }),
      { seed: 14, numRuns: 400 },
    );
  });

  test("is followed at once by a rule that was compiled and explained before", () => {
    const rules = [rule("r", is("user", "in", { list: "barred" }), deny())];
    const seen = (...values) => {
      const trace = explain(
        compilePolicy({ rules, lists: [{ id: "barred", values }], timeZone: "UTC" }),
        request(),
        situation,
        NOON,
      );
      return [trace.decision.outcome, trace.rules[0].conditions[0].truth];
    };
    expect([seen("bo"), seen("ana"), seen()]).toEqual([
      ["Admitted", "false"],
      ["PolicyDenied", "true"],
      ["Admitted", "false"],
    ]);
  });

  test("must exist, and suit the operators that use it", () => {
    const rules = [
      rule("r", allOf(is("user", "in", { list: "staf" }), is("clientHost", "inNetwork", { list: "staff" })), deny()),
    ];
    expect(
      listErrors({ rules, reservations: [], lists: [{ id: "staff", values: ["10.0.0.0/8", "ana"] }] }),
    ).toMatchObject([
      { path: "rules.0.when.items.0.value", message: 'There is no list "staf". Did you mean "staff"?' },
      { path: "rules.0.when.items.1.value", valueIndex: 1, message: expect.stringContaining('the value "ana"') },
    ]);
  });

  test("cannot stand for a number, or for one name", () => {
    for (const when of [is("seatsRequested", "in", { list: "a" }), is("user", "eq", { list: "a" })]) {
      expect(errorsIn(ruleSchema, { id: "r", when, then: [deny()] })).toMatchObject([{ path: "when.value" }]);
    }
  });
});

test("Wait, Limit and lists read as sentences in both languages", () => {
  const rules = [
    rule("a", not(is("user", "in", { list: "staff" })), limit({ pct: 30 })),
    rule("b", allOf(), limit({ seats: 2, per: "project", borrow: true })),
    rule("c", is("poolFreeSeatsAfter", "lt", 2), wait("desktops")),
  ];
  expect(rules.map((each) => describeRule(each))).toEqual([
    "When user is not in the list staff, limit these jobs together to 30% of the pool.",
    "For every request, give each project a share of 2 seats, and lend idle seats beyond it.",
    "When the number of seats left free after this request is less than 2, make the job wait, saying “desktops”.",
  ]);
  expect(describeRule(rules[0], "ja")).toBe(
    "ユーザーがリスト「staff」のいずれでもない場合、該当するジョブの合計をプールの30%までに制限します。",
  );
});

test.each([
  [{ seats: 2, pct: 30 }, "then.0.params.pct"],
  [{}, "then.0.params.seats"],
  [{ pct: 0 }, "then.0.params.pct"],
  [{ seats: 1, per: "group" }, "then.0.params.per"],
])("a Limit of %j is refused at %s", (params, path) => {
  expect(errorsIn(ruleSchema, { id: "r", when: allOf(), then: [limit(params)] })).toMatchObject([{ path }]);
});

test("a negative time limit is refused by name", () => {
  expect(errorsIn(timedRequestSchema, { ...request(), timeLimitMs: -1 })).toEqual([
    { path: "timeLimitMs", message: "Must be at least 1." },
  ]);
});

describe("edits", () => {
  test("replace, add and delete, keep pools in place and leave the rest as it is", () => {
    const [a, b, c] = ["a", "b", "c"].map((feature) => pool([{}], { feature }));
    const set = { ...EMPTY_POLICY_SET, pools: [b, a], rules: [rule("r", allOf(), deny())] };
    const larger = { ...b, servers: [] };
    const edited = applyEdits(set, [
      { kind: "pool", id: "MLM:c", value: c },
      { kind: "pool", id: "MLM:b", value: larger },
      { kind: "pool", id: "MLM:a", value: null },
    ]);
    expect(edited.pools).toEqual([larger, c]);
    expect(edited.rules).toBe(set.rules);
  });

  test("name their document once, and as it names itself", () => {
    const edit = { kind: "list", id: "staff", value: { id: "staff", values: [] } };
    expect(errorsIn(editsSchema, [{ ...edit, id: "other" }])).toMatchObject([{ path: "0.id" }]);
    expect(errorsIn(editsSchema, [edit, { ...edit, value: null }])).toMatchObject([{ path: "1.id" }]);
  });
});
