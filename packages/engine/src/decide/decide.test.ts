import fc from "fast-check";
import { expect, test } from "vitest";
import { compilePolicy, decide, explain, headroom, reservationSchema } from "../index.ts";
import { foldCase, matchesFolded } from "../match/pattern.ts";
import { decisionCase } from "../testing/arbitraries.ts";
import {
  allOf,
  anyOf,
  deny,
  is,
  keepOff,
  NOON,
  pool,
  prefer,
  request,
  rule,
  sendTo,
  situationOf,
  throttle,
} from "../testing/builders.ts";
import { plainDecision, plainTruth } from "../testing/plain-decision.ts";

const policyOf = (rules, reservations = []) => compilePolicy({ rules, reservations, timeZone: "UTC" });
const decisionOf = (world, rules = world.rules) => decide(policyOf(rules), world.request, world.situation, world.now);
const forAll = (check) => fc.assert(fc.property(decisionCase, check), { seed: 2027, numRuns: 2_000 });
const SLOW = { timeout: 120_000 };

test("the engine agrees with the decision written out step by step", SLOW, () => {
  forAll((world) => void expect(decisionOf(world)).toMatchObject(plainDecision(world)));
});

test("no rule puts seats on a full or unhealthy server", SLOW, () => {
  forAll((world) => {
    const decision = decisionOf(world);
    const server = world.situation.servers[decision.serverIndex];
    return decision.outcome !== "Admitted" || (server.healthy && headroom(server) >= world.request.seats);
  });
});

test("the order of the rule list does not matter", SLOW, () => {
  forAll((world) => void expect(decisionOf(world, world.rules.toReversed())).toEqual(decisionOf(world)));
});

test("explaining gives the same answer, and each condition its three-valued truth", SLOW, () => {
  forAll((world) => {
    const trace = explain(policyOf(world.rules), world.request, world.situation, world.now);
    expect(trace.decision).toEqual(decisionOf(world));
    for (const { id, conditions } of trace.rules) {
      const { when } = world.rules.find((other) => other.id === id);
      const truthOn = (server) => String(plainTruth(when, world, server) ?? "unknown");
      expect(conditions[0].truth).toBe(truthOn(undefined));
      if (conditions[0].byServer)
        expect(conditions[0].byServer.map(({ truth }) => truth)).toEqual(world.situation.servers.map(truthOn));
    }
  });
});

test("a condition on the request is tested once, however many servers there are", () => {
  let reads = 0;
  const counted = Object.defineProperty(request(), "user", { get: () => ++reads && "ana" });
  const rules = ["a", "b"].map((id) =>
    rule(id, anyOf(is("user", "matches", "z*"), is("serverFreeSeats", "lt", 1)), keepOff("@candidate")),
  );
  decide(policyOf(rules), counted, situationOf(pool([{}, {}, {}])), NOON);
  expect(reads).toBe(rules.length);
});

test("rules for other names are never looked at", () => {
  const policy = policyOf([rule("other", allOf(is("feature", "eq", "sim"), is("queue", "matches", "l*")), deny())]);
  const unreadable = Object.defineProperty(request(), "queue", { get: () => expect.unreachable() });
  expect(decide(policy, unreadable, situationOf(pool([{}])), NOON).outcome).toBe("Admitted");
});

test("filing a pattern under its start or its end loses no request that it matches", () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 4 });
  const long = ".compute.example.";
  fc.assert(
    fc.property(text("a", "Σ", "😀", long, "*", "?"), text("A", "ς", "😀", long.toUpperCase()), (pattern, user) => {
      const policy = policyOf([rule("r", is("user", "matches", pattern), deny())]);
      const { outcome } = decide(policy, request({ user }), situationOf(pool([{}])), NOON);
      return (outcome === "PolicyDenied") === matchesFolded(foldCase(pattern), user);
    }),
    { seed: 1, numRuns: 3_000 },
  );
});

test("a rule with long lists on two facts matches without filing every pair", () => {
  const names = (prefix) => Array.from({ length: 10_000 }, (_, index) => prefix + index);
  const policy = policyOf([rule("wide", allOf(is("user", "in", names("u")), is("project", "in", names("p"))), deny())]);
  const outcomeFor = (project) =>
    decide(policy, request({ user: "u9999", project }), situationOf(pool([{}])), NOON).outcome;
  expect([outcomeFor("p5"), outcomeFor("q5")]).toEqual(["PolicyDenied", "Admitted"]);
});

test("the slowest throttle applies, then the shortest hold, and a blank hold is five seconds", () => {
  const throttleOf = (...all) =>
    decide(
      policyOf(all.map((params, index) => rule(`t${index}`, allOf(), throttle(params)))),
      request(),
      situationOf(pool([{}])),
      NOON,
    ).throttle;
  expect(throttleOf({}, { maxPerSecond: 3 })).toEqual({ maxPerSecond: 3, maxHoldSeconds: 5, ruleId: "t1" });
  expect(throttleOf({ maxPerSecond: 3 }, { maxPerSecond: 3, maxHoldSeconds: 0 }).ruleId).toBe("t1");
});

test("a refusal names its cause and the rule behind it", () => {
  const held = reservationSchema.parse({
    id: "constructor",
    vendor: "MLM",
    feature: "MATLAB",
    seats: 20,
    when: is("user", "eq", "bo"),
  });
  const refusal = (servers, rules = [], reservations = []) => {
    const { cause, decidedBy } = decide(policyOf(rules, reservations), request(), situationOf(pool(servers)), NOON);
    return [cause, decidedBy];
  };
  expect(refusal([{ consumed: 10 }], [], [held])).toEqual(["full", undefined]);
  expect(refusal([{ healthy: false }])).toEqual(["unhealthy", undefined]);
  expect(refusal([{}], [rule("drain", allOf(), keepOff("lic1"))])).toEqual(["keptOff", "drain"]);
  expect(refusal([{ consumed: 10 }, {}], [rule("pin", allOf(), [prefer("lic2"), sendTo("lic1")])])).toEqual([
    "sentTo",
    "pin",
  ]);
  expect(refusal([{}, {}], [], [held])).toEqual(["reserved", "constructor"]);
});

test("a pool of more servers than one word has bits is decided like any other", SLOW, () => {
  const busy = (at) => ({ total: 4, consumed: (at * 7) % 5, healthy: at % 11 !== 0 });
  for (const size of [30, 31, 61]) {
    const situation = situationOf(pool(Array.from({ length: size }, (_, at) => busy(at))));
    fc.assert(
      fc.property(decisionCase, (drawn) => {
        const world = { ...drawn, situation };
        expect(decisionOf(world)).toMatchObject(plainDecision(world));
      }),
      { seed: size, numRuns: 200 },
    );
  }
});
