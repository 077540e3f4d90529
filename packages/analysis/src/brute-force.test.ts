import { compilePolicy, decide, explain, PoolLedger } from "@usher/engine";
import { compareOn, conditionOf, decisionCase, rulesOf } from "@usher/engine/testing/arbitraries.ts";
import {
  cascade,
  deny,
  is,
  keepOff,
  NOON,
  pool,
  request,
  roundRobin,
  sendTo,
  situationOf,
} from "@usher/engine/testing/builders.ts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze } from "./index.ts";

const SLOW = { timeout: 240_000 };
const pick = (...values) => fc.constantFrom(...values);
const product = (choices) =>
  Object.entries(choices).reduce(
    (rows, [key, values]) => rows.flatMap((row) => values.map((value) => ({ ...row, [key]: value }))),
    [{}],
  );

const inventory = pool([{}, {}]);
const policyOf = (rules) => compilePolicy({ rules, timeZone: "UTC" });
const analysisOf = (rules, pools = [inventory]) =>
  analyze({ rules, pools, now: NOON, timeZone: "UTC", hookTimeoutMs: 30_000 });

const compare = fc.oneof(
  fc.tuple(pick("eq", "ne"), pick("ana", "bo")).map(([op, name]) => is("user", op, name)),
  pick(is("user", "matches", "a*"), is("user", "in", ["ana", "bo"])),
  fc.tuple(pick("eq", "gt", "lte", "lt"), pick(1, 2, 2.5)).map(([op, count]) => is("seatsRequested", op, count)),
  pick(["a"], ["b"], ["a", "b"]).map((names) => is("userGroups", "containsAny", names)),
  pick(is("serverHealthy", "eq", true), is("serverSeatsConsumed", "gt", 0)),
);
const action = pick(
  deny(),
  sendTo("lic1"),
  sendTo("lic2"),
  keepOff("lic1"),
  keepOff("@candidate"),
  roundRobin(),
  cascade("lic2"),
);
const smallRules = rulesOf(conditionOf(compare, 2), action, 4);

// One member of every class of request and server that those comparisons can tell apart.
const requests = product({
  user: ["ana", "al", "bo", "cy"],
  seats: [1, 2, 3],
  groups: [[], ["a"], ["b"], ["a", "b"]],
}).map(request);
const states = [{}, { consumed: 1 }, { healthy: false }];
const situations = product({ first: states, second: states }).map(({ first, second }) =>
  situationOf(pool([first, second])),
);
const worlds = product({ request: requests, situation: situations });

function decisionsOf(rules) {
  const policy = policyOf(rules);
  return worlds.map((world) => decide(policy, world.request, world.situation, NOON));
}

test("never-matching, shadowed and all-denying rules are exactly those that brute force finds", SLOW, () => {
  const seen = new Set();
  fc.assert(
    fc.property(smallRules, (rules) => {
      const { findings, undecided } = analysisOf(rules);
      const has = (code, id) => findings.some((finding) => finding.code === code && finding.ruleIds[0] === id);
      for (const { code } of findings) seen.add(code);
      for (const rule of rules.filter(({ enabled, effectiveTo }) => enabled && !effectiveTo)) {
        const matches = (decision) => decision.matchedRuleIds.includes(rule.id);
        const alone = decisionsOf([rule]);
        expect(has("NeverMatches", rule.id)).toBe(!alone.some(matches));
        expect(has("DeniesEverything", rule.id)).toBe(alone.every(({ outcome }) => outcome === "PolicyDenied"));
        const earlier = rules.filter(({ priority }) => priority < rule.priority);
        if (undecided.includes(rule.id) || !alone.some(matches)) continue;
        expect(has("Shadowed", rule.id)).toBe(!decisionsOf([...earlier, rule]).some(matches));
      }
    }),
    { seed: 11, numRuns: 400 },
  );
  expect([...seen]).toEqual(expect.arrayContaining(["NeverMatches", "Shadowed", "DeniesEverything"]));
});

test("every request that meets two clashing actions is reported, with a witness that shows it", SLOW, () => {
  let witnesses = 0;
  fc.assert(
    fc.property(smallRules, (rules) => {
      const { findings, undecided } = analysisOf(rules);
      const policy = policyOf(rules);
      const cancels = worlds.some((world) => explain(policy, world.request, world.situation, NOON).sendsCancelled);
      const conflicts = findings.filter(({ code }) => code === "ConflictingSend");
      if (undecided.length === 0) expect(conflicts.length > 0).toBe(cancels);
      for (const { witness } of conflicts) {
        const [only] = witness.requests;
        const situation = new PoolLedger(witness.pools[0]).situation(policy, only, NOON);
        expect(explain(policy, only, situation, Date.parse(witness.start)).sendsCancelled).toBe(true);
        witnesses++;
      }
    }),
    { seed: 12, numRuns: 200 },
  );
  expect(witnesses).toBeGreaterThan(5);
});

test("over every fact and operator, a rule called idle never acts", SLOW, () => {
  const related = [
    "seatsRequested",
    "userSeats",
    "serverFreeSeats",
    "serverHasCapacity",
    "serverTotalSeats",
    "user",
    "timeOfDay",
    "clientHost",
  ];
  const samples = fc.sample(decisionCase, { seed: 13, numRuns: 300 }).filter(({ now }) => now >= NOON);
  const pools = [{ vendor: "MLM", feature: "MATLAB", servers: samples[0].situation.servers }];
  let claims = 0;
  const anyRules = fc.oneof(
    decisionCase.map(({ rules }) => rules),
    rulesOf(conditionOf(compareOn(related))),
  );
  fc.assert(
    fc.property(anyRules, (rules) => {
      const policy = policyOf(rules);
      for (const { code, ruleIds } of analysisOf(rules, pools).findings) {
        const isOverridden = code === "DistributionOverridden" && ruleIds.length > 1;
        if (code !== "NeverMatches" && code !== "Shadowed" && !isOverridden) continue;
        claims++;
        for (const { request: asked, situation, now } of samples) {
          if (isOverridden) expect(explain(policy, asked, situation, now).distribution?.ruleId).not.toBe(ruleIds[0]);
          else expect(decide(policy, asked, situation, now).matchedRuleIds.includes(ruleIds[0])).toBe(false);
        }
      }
    }),
    { seed: 14, numRuns: 400 },
  );
  expect(claims).toBeGreaterThan(50);
});
