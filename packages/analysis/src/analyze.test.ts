import { reservationSchema } from "@usher/engine";
import {
  allOf,
  anyOf,
  cascade,
  deny,
  is,
  keepOff,
  NOON,
  not,
  pool,
  prefer,
  roundRobin,
  rule,
  sendTo,
  throttle,
} from "@usher/engine/testing/builders.ts";
import { describe, expect, test } from "vitest";
import { analyze, deniesEverything } from "./index.ts";

const pools = [
  pool([{}, {}, {}]),
  pool([{ host: "cad.example.com" }, { host: "lic1" }], { vendor: "snps", feature: "sim" }),
];
const analysisOf = (rules, more = {}) =>
  analyze({ rules, pools, now: NOON, timeZone: "UTC", hookTimeoutMs: 30_000, ...more });
const found = (rules, more?) =>
  analysisOf(rules, more).findings.map(({ code, ruleIds }) => `${code} ${ruleIds.join(" ")}`);
const early = { priority: 10 };
const seats = (op, value) => is("seatsRequested", op, value);
const user = (op, value) => is("user", op, value);
const network = (cidr) => is("clientHost", "inNetwork", cidr);
const hours = (from, to) => is("timeOfDay", "between", [from, to]);
const groups = (...names) => is("userGroups", "containsAny", names);

describe("NeverMatches", () => {
  test.each([
    ["no whole number in between", allOf(seats("gt", 2), seats("lt", 3))],
    ["below the least value", seats("lt", 1)],
    ["a range with every number excluded", allOf(seats("lte", 2), not(seats("in", [1, 2])))],
    ["two names", allOf(user("eq", "ana"), user("eq", "bo"))],
    ["a name against a pattern", allOf(user("in", ["ana", "al"]), not(user("matches", "A*")))],
    ["two patterns", allOf(user("matches", "a*"), user("matches", "b*"))],
    ["a pattern inside a barred one", allOf(user("matches", "ab*c"), not(user("matches", "a*")))],
    ["a network inside a barred one", allOf(network("10.1.0.0/16"), not(network("10.0.0.0/8")))],
    [
      "a network whose halves are barred",
      allOf(network("10.0.0.0/8"), not(network("10.0.0.0/9"), network("10.128.0.0/9"))),
    ],
    ["night and day", allOf(hours("18:00", "08:00"), hours("08:00", "18:00"))],
    ["groups that are all barred", allOf(groups("a", "b"), not(groups("a"), groups("b")))],
    ["the counts of an unhealthy server", allOf(is("serverHealthy", "eq", false), is("serverFreeSeats", "gte", 0))],
    ["more asked than held with the request", allOf(seats("gt", 4), is("userSeats", "lte", 4))],
    ["nested Not", not(not(not(allOf(anyOf(user("eq", "a"), user("ne", "a"))))))],
  ])("%s", (_, when) => {
    expect(found([rule("r", when, roundRobin())])).toEqual(["NeverMatches r"]);
  });

  test.each([
    ["a percentage in between", allOf(is("poolSaturationPct", "gt", 2), is("poolSaturationPct", "lt", 3))],
    ["an overdrawn server", is("serverSaturationPct", "gt", 100)],
    ["another spelling of a pattern", allOf(user("matches", "ana"), user("ne", "ana"))],
    ["two groups", allOf(groups("a"), groups("b"))],
    ["a name with an address beside it", allOf(is("clientHost", "eq", "login1"), network("10.0.0.0/8"))],
  ])("but not %s", (_, when) => {
    expect(found([rule("r", when, roundRobin())])).toEqual([]);
  });

  test("a weekday that the effective window does not hold, in the given zone", () => {
    const window = { effectiveFrom: "2027-03-01T12:00:00Z", effectiveTo: "2027-03-05T20:00:00Z" };
    const rules = [rule("r", is("dayOfWeek", "eq", "Sat"), roundRobin(), window)];
    expect([found(rules), found(rules, { timeZone: "Asia/Tokyo" })]).toEqual([["NeverMatches r"], []]);
  });
});

describe("Shadowed", () => {
  test("several rules cover one together, and only they are named", () => {
    const rules = [
      rule("small", seats("lte", 4), deny(), early),
      rule("idle", user("eq", "bo"), deny(), early),
      rule("large", seats("gte", 5), sendTo("lic1"), early),
      rule("late", user("eq", "ana"), prefer("lic2")),
    ];
    expect(found(rules)).toEqual(["Shadowed late large small"]);
  });

  test.each([
    ["of the same priority", deny(), { priority: 100 }],
    ["that is disabled", deny(), { enabled: false }],
    ["that starts later", deny(), { effectiveFrom: "2027-04-01T00:00:00Z" }],
    ["whose target is missing from a pool", sendTo("lic2"), {}],
  ])("not by a rule %s", (_, action, more) => {
    expect(
      found([rule("a", user("eq", "ana"), action, { ...early, ...more }), rule("b", user("eq", "ana"), roundRobin())]),
    ).toEqual([]);
  });

  test("with no inventory, a send's target is taken to exist", () => {
    expect(
      found([rule("a", allOf(), sendTo("x:1"), early), rule("b", user("eq", "ana"), prefer("y"))], { pools: [] }),
    ).toEqual(["Shadowed b a"]);
  });

  describe("in hundreds of pools that early rules close two by two", () => {
    const features = Array.from({ length: 200 }, (_, index) => `f${index}`);
    const many = { pools: features.map((feature) => pool([{}], { feature })) };
    const closers = features.flatMap((name) => [
      rule(`${name}-small`, allOf(is("feature", "eq", name), seats("lte", 4)), sendTo("lic1"), early),
      rule(`${name}-large`, allOf(is("feature", "eq", name), seats("gte", 5)), sendTo("lic1"), early),
    ]);
    const late = rule("late", user("eq", "ana"), roundRobin());

    test("a later rule is shadowed by them all", () => {
      const { findings, undecided } = analysisOf([...closers, late], many);
      expect([findings.map(({ code, ruleIds }) => [code, ruleIds.length]), undecided]).toEqual([
        [["Shadowed", 401]],
        [],
      ]);
    });

    test("but not if the last pool closes after it", () => {
      const lagging = { ...closers.at(-1), priority: 500 };
      expect(analysisOf([...closers.slice(0, -1), lagging, late], many)).toEqual({ findings: [], undecided: [] });
    });
  });

  test("the fix moves a rule ahead only where it would then act", () => {
    const fixFor = (action) =>
      analysisOf([rule("a", user("matches", "a*"), deny(), early), rule("b", user("eq", "ana"), action)]).findings[0]
        .fix;
    expect([fixFor(sendTo("lic1")).rule.priority, fixFor(roundRobin())]).toEqual([9, undefined]);
  });
});

describe("conflicts", () => {
  const witnessClash = (rules, code, more?) =>
    analysisOf(rules, more).findings.find((finding) => finding.code === code)?.witness;

  test("two sends meet in a request that has every fact they ask for", () => {
    const rules = [
      rule(
        "a",
        allOf(user("matches", "dev-*"), hours("22:30", "23:00"), groups("eda"), is("poolSaturationPct", "gte", 80)),
        sendTo("lic1"),
      ),
      rule(
        "b",
        allOf(network("10.2.0.0/16"), is("dayOfWeek", "eq", "Sat"), is("poolAdmitsPerSecond", "gt", 2)),
        sendTo("lic2"),
      ),
    ];
    const witness = witnessClash(rules, "ConflictingSend");
    expect(witness.start).toBe("2027-03-06T22:30:00.000Z");
    expect(witness.requests).toHaveLength(3);
    expect(witness.requests[2]).toMatchObject({
      feature: "MATLAB",
      user: "dev-1",
      groups: ["eda"],
      clientAddress: "10.2.0.0",
    });
  });

  test("sends of different priorities meet only in the passes of different servers", () => {
    const later = rule("b", is("feature", "eq", "MATLAB"), sendTo("lic2"));
    expect(found([rule("a", user("eq", "ana"), sendTo("lic1"), early), later])).toEqual([]);
    expect(found([rule("a", is("serverFreeSeats", "gt", 50), sendTo("lic1"), early), later])).toEqual([
      "ConflictingSend a b",
    ]);
  });

  test("sends with a server in common, or in no one pool, do not conflict", () => {
    expect(found([rule("a", allOf(), sendTo("lic1")), rule("b", allOf(), sendTo("LIC1:27000"))])).toEqual([]);
    expect(found([rule("a", allOf(), sendTo("lic2")), rule("b", allOf(), sendTo("cad.example.com"))])).toEqual([]);
  });

  test("the witness steers round a rule that would deny it", () => {
    const rules = [
      rule("no", user("eq", "ana"), deny(), early),
      rule("a", user("in", ["ana", "bo"]), [sendTo("lic1"), sendTo("lic2")]),
    ];
    expect(witnessClash(rules, "ConflictingSend").requests[0].user).toBe("bo");
  });

  test("a send to a server that load shedding keeps off", () => {
    const rules = [
      rule("shed", is("serverSaturationPct", "gte", 95), keepOff("@candidate"), early),
      rule("pin", user("eq", "ana"), sendTo("lic2")),
    ];
    const { total, consumed } = witnessClash(rules, "SendToKeptOff").pools[0].servers[1];
    expect(consumed / total).toBeGreaterThanOrEqual(0.95);
  });

  test("a send that ends the pass before a guard, and the fix", () => {
    const pin = rule("pin", user("eq", "ana"), sendTo("lic1"), early);
    expect(found([pin, rule("cap", is("userSeats", "gt", 8), deny())])).toEqual(["SendBypassesGuard pin cap"]);
    expect(found([pin, rule("drain", allOf(), keepOff("lic1"))])).toEqual(["SendBypassesGuard pin drain"]);
    expect(found([pin, rule("drain", allOf(), keepOff("lic2"))])).toEqual([]);
    expect(found([pin, analysisOf([pin, rule("cap", seats("gt", 8), deny())]).findings[0].fix.rule])).toEqual([]);
  });

  test("with no inventory, a conflict is shown on mock servers", () => {
    const witness = witnessClash([rule("a", allOf(), [sendTo("x:1"), sendTo("y")])], "ConflictingSend", { pools: [] });
    expect(witness.pools[0].servers.map(({ id }) => id)).toEqual(expect.arrayContaining(["x:1", "y:27000"]));
  });
});

describe("DistributionOverridden", () => {
  const turns = rule("turns", user("eq", "ana"), roundRobin(), early);

  test("a stronger kind wins whatever its priority", () => {
    expect(found([turns, rule("fill", allOf(), cascade("lic1"))])).toEqual(["DistributionOverridden turns fill"]);
  });

  test("not where a send may end the pass before the stronger rule", () => {
    expect(
      found([
        turns,
        rule("pin", seats("gt", 4), sendTo("lic1"), { priority: 50 }),
        rule("fill", allOf(), cascade("lic1")),
      ]),
    ).toEqual([]);
  });

  test("within one rule, and the fix removes the loser", () => {
    expect(analysisOf([rule("r", allOf(), [roundRobin(), cascade("lic1")])]).findings[0].fix.rule.then).toEqual([
      cascade("lic1"),
    ]);
  });
});

test.each([
  ["UnknownName", rule("r", is("vendor", "in", ["snps", "mlm"]), roundRobin()), "“MLM”"],
  ["UnknownTarget", rule("r", allOf(), cascade({ target: "cad:27000", maxSeats: 1 })), "“cad.example.com:27000”"],
  ["ServerConditionDenies", rule("r", is("serverSaturationPct", "gte", 95), deny()), "whole request"],
  ["HoldExceedsAdapterTimeout", rule("r", allOf(), throttle({ maxHoldSeconds: 31 })), "30 s"],
])("%s is explained, and its fix clears it", (code, faulty, words) => {
  const { findings } = analysisOf([faulty]);
  expect(findings).toMatchObject([{ code, message: expect.stringContaining(words) }]);
  expect(found([findings[0].fix.rule])).toEqual([]);
});

test("a target outside every pool that the rule can match is unknown to it", () => {
  expect(found([rule("r", is("feature", "eq", "sim"), prefer("lic3"))])).toEqual(["UnknownTarget r"]);
});

test("a vendor and a feature that are each known, but of different pools", () => {
  expect(found([rule("r", allOf(is("vendor", "eq", "MLM"), is("feature", "eq", "sim")), roundRobin())])).toEqual([
    "UnknownName r",
  ]);
});

test("an expired rule is reported as that alone, and shadows nothing", () => {
  expect(
    found([
      rule("old", allOf(), deny(), { ...early, effectiveTo: "2027-03-01T12:00:00Z" }),
      rule("b", allOf(), roundRobin()),
    ]),
  ).toEqual(["Expired old"]);
});

test("denying everything is found however it is spelt", () => {
  const denies = (when, more?) => deniesEverything(rule("r", when, deny(), more));
  expect([
    denies(allOf()),
    denies(user("matches", "?*")),
    denies(anyOf(hours("08:00", "18:00"), hours("17:00", "09:00"))),
    denies(seats("gte", 1)),
  ]).not.toContain(false);
  expect([
    denies(allOf(), { enabled: false }),
    denies(is("queue", "matches", "?*")),
    denies(anyOf(network("0.0.0.0/0"), network("::/0"))),
    denies(is("serverFreeSeats", "gte", 0)),
  ]).not.toContain(true);
});

test("reservations are checked too", () => {
  const reservations = [
    reservationSchema.parse({ id: "hold", vendor: "MLM", feature: "Matlab", seats: 1, when: seats("lt", 1) }),
  ];
  expect(analysisOf([], { reservations }).findings).toMatchObject([
    { code: "NeverMatches", subject: "reservation" },
    { code: "UnknownName", fix: { reservation: { feature: "MATLAB" } } },
  ]);
});

test("a draft's findings include what it does to other rules, and nothing else", () => {
  const rules = [
    rule("draft", user("eq", "ana"), deny(), early),
    rule("b", user("eq", "ana"), roundRobin()),
    rule("c", seats("lt", 0), roundRobin()),
  ];
  expect(found(rules, { focus: { subject: "rule", id: "draft" } })).toEqual(["Shadowed b draft"]);
});

describe("the budget", () => {
  // Eleven pigeons in ten holes: impossible, and every proof by search is exponential.
  const range = (length) => Array.from({ length }, (_, index) => index);
  const sits = (pigeon, hole) => groups(`${pigeon}-${hole}`);
  const housed = range(11).map((pigeon) => anyOf(...range(10).map((hole) => sits(pigeon, hole))));
  const alone = range(10).flatMap((hole) =>
    range(11).flatMap((a) => range(a).map((b) => not(allOf(sits(a, hole), sits(b, hole))))),
  );
  const puzzle = (id) => rule(id, allOf(...housed, ...alone), roundRobin());

  test("a puzzle past it is left undecided, with no finding", () => {
    expect(analysisOf([puzzle("r")])).toEqual({ findings: [], undecided: ["r"] });
  });

  test("a draft whose effects on the other rules run past it keeps its own findings, and is undecided", () => {
    const draft = rule("draft", is("serverFreeSeats", "lt", 2), deny(), early);
    const rules = [draft, ...range(30).map((index) => puzzle(`r${index}`))];
    const { findings, undecided } = analysisOf(rules, { focus: { subject: "rule", id: "draft" } });
    expect(findings.map(({ code }) => code)).toEqual(["ServerConditionDenies"]);
    expect(undecided).toEqual(["draft"]);
  });
});

test("findings come in Japanese", () => {
  expect(analysisOf([rule("r", allOf(), deny())], { locale: "ja" }).findings[0].message).toBe(
    "r は、評価されるすべてのリクエストを拒否します。",
  );
});
