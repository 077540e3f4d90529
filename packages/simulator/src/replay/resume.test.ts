import { compilePolicy, poolsSchema, reservationsSchema, rulesSchema } from "@usher/engine";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { replay, replayChange } from "../replay.ts";
import { tabulate } from "../request-table.ts";
import { resultAt } from "../result-table.ts";
import { START } from "../testing/scenarios.ts";
import { TiedPools } from "./tied-pools.ts";

const MINUTE = 60_000;
const is = (fact, op, value) => ({ type: "compare", fact, op, value });
const all = (...items) => ({ type: "allOf", items });
const act = (kind, params = {}) => [{ kind, params }];

const RULES = rulesSchema.parse(
  [
    [all(), act("Limit", { seats: 3, per: "user" })],
    [all(), act("Limit", { pct: 40, per: "project", borrow: true })],
    [is("feature", "eq", "c"), act("RoundRobin")],
    [is("poolFreeSeatsAfter", "lt", 1), act("Wait")],
    [is("minutesWaited", "lt", 7), act("KeepOff", { target: "lic2" })],
    [is("queue", "eq", "burst"), act("Throttle", { maxPerSecond: 1, maxHoldSeconds: 1 })],
    [is("user", "eq", "rare"), act("Deny")],
    [all(is("user", "matches", "ra*"), is("timeOfDay", "between", ["01:00", "09:00"])), act("Wait")],
    [is("user", "in", ["rare", "nobody"]), act("Limit", { seats: 1 })],
    [is("clientHost", "inNetwork", "10.0.0.0/30"), act("SendTo", { target: "lic2" })],
    [all(is("userGroups", "containsAny", ["few"]), is("seatsRequested", "ne", 2)), act("Prefer", { target: "lic2" })],
    [is("user", "eq", "rare"), act("Limit", { seats: 2, per: "user" }), true],
    [all(is("feature", "eq", "a"), is("user", "eq", "rare")), act("Wait")],
    [is("projectCostThisMonth", "gte", 9), act("KeepOff", { target: "lic2" })],
    [is("userSeatHoursThisMonth", "gte", 4), act("Deny")],
  ].map(([when, then, desktops], index) => ({ id: `r${index}`, when, then, desktops })),
);
const RESERVATIONS = reservationsSchema.parse([
  { id: "held", vendor: "v", feature: "a", seats: 2, when: is("user", "eq", "bo") },
]);

const poolsWith = (total) =>
  poolsSchema.parse(
    ["a", "b", "c", "suite"].map((feature) => ({
      vendor: "v",
      feature,
      draws: feature === "suite" ? [{ feature: "a", seats: 1 }] : undefined,
      servers: [
        { host: "lic1", port: 1, total: feature === "c" ? total : 5 },
        { host: "lic2", port: 1, total: 3, costPerSeatHour: 2 },
      ],
    })),
  );

const pick = (...values) => fc.constantFrom(...values);
const mostly = (usual, rare, weight) =>
  fc.oneof({ arbitrary: pick(...usual), weight }, { arbitrary: fc.constant(rare), weight: 1 });

const job = fc.record({
  gapMs: pick(0, 400, MINUTE, 90_000, 3 * MINUTE),
  features: pick(["a"], ["a"], ["b"], ["c"], ["c"], ["a", "b"], ["suite"]),
  user: mostly(["ana", "bo", "chen", "dee"], "rare", 60),
  clientHost: mostly(["n1", "10.0.0.9"], "10.0.0.1", 60),
  groups: mostly([[]], ["few"], 40),
  queue: mostly([""], "burst", 5),
  project: pick("x", "y"),
  seats: pick(1, 1, 2, 3),
  durationMs: pick(2 * MINUTE, 5 * MINUTE, 13 * MINUTE),
  timeLimitMs: pick(undefined, 6 * MINUTE, 15 * MINUTE),
  giveUpMs: mostly([undefined], 4 * MINUTE, 4),
  priority: mostly([0], 1, 8),
  outside: mostly([false], true, 5),
});

function tableOf(seed, count) {
  let atMs = 0;
  return tabulate(
    fc.sample(job, { seed, numRuns: count, unbiased: true }).flatMap(({ gapMs, features, ...fields }, index) => {
      atMs += gapMs;
      return features.map((feature) => ({ ...fields, vendor: "v", feature, atMs, job: `j${index}` }));
    }),
  );
}

const side = fc.record({ rules: fc.subarray(RULES, { maxLength: 3 }), reservations: pick([], RESERVATIONS) });
const EVENTS = [200, 230].map((minute, index) => ({ atMs: minute * MINUTE, server: "lic1", healthy: index === 1 }));

function setupOf({ rules, reservations }, total = 5) {
  const policy = compilePolicy({ rules, reservations, timeZone: "UTC" });
  const conditions = { start: Date.parse(START), events: EVENTS, maxRetries: 1, waiting: true, overtakeMs: 5 * MINUTE };
  return { ...conditions, policy, pools: poolsWith(total) };
}

const rowsOf = ({ results, endMs }) => ({
  endMs,
  rows: Array.from(results.outcome, (_, row) =>
    JSON.stringify([resultAt(results, row), results.waitedMs[row], results.refusals[results.waitedFor[row]]]),
  ),
});

test("a replay that starts from an earlier one gives the results of a whole replay", () => {
  let differing = 0;
  fc.assert(
    fc.property(fc.nat(), side, pick(...RULES, ...RULES.slice(6)), pick(5, 5, 5, 3), (seed, saved, toggled, total) => {
      const table = tableOf(seed, 400);
      const others = saved.rules.filter((rule) => rule !== toggled);
      const draft = setupOf(
        { ...saved, rules: others.length < saved.rules.length ? others : [...others, toggled] },
        total,
      );
      const earlier = replay(table, setupOf(saved), { keepCheckpoints: true, keepUsage: true });
      const whole = replay(table, draft, { keepUsage: true });
      expect(rowsOf(replayChange(table, draft, earlier))).toEqual(rowsOf(whole));
      const byGroup = replay(table, draft, { keepUsage: true, since: earlier });
      expect([rowsOf(byGroup), byGroup.tally, byGroup.idle]).toEqual([rowsOf(whole), whole.tally, whole.idle]);
      if (rowsOf(earlier).rows.join() !== rowsOf(whole).rows.join()) differing++;
    }),
    { seed: 22, numRuns: 40, endOnFailure: true },
  );
  expect(differing).toBeGreaterThan(20);
}, 120_000);

/** Eight pools, any two of which a job may need. A ninth draws on the first. */
function tiedSite(seed, total) {
  const features = [..."abcdefgh", "suite"];
  const second = fc.oneof(
    { arbitrary: fc.constant([]), weight: 9 },
    { arbitrary: fc.tuple(pick(...features)), weight: 1 },
  );
  let atMs = 0;
  const drawn = fc.sample(fc.tuple(job, pick(...features), second), { seed, numRuns: 1500, unbiased: true });
  const table = tabulate(
    drawn.flatMap(([{ gapMs, ...fields }, first, others], index) => {
      atMs += gapMs / 4;
      return [first, ...others].map((feature) => ({ ...fields, vendor: "v", feature, atMs, job: `j${index}` }));
    }),
  );
  const [, , model, suite] = poolsWith(total);
  return { table, pools: [...features.slice(0, -1).map((feature) => ({ ...model, feature })), suite] };
}

test("where jobs of two licences tie many pools, playing only those that differ gives the results of a whole replay", () => {
  const inPoolC = ({ id, when, then }) => ({
    id: `${id}-c`,
    when: all(is("feature", "eq", "c"), ...(when.items ?? [when])),
    then,
  });
  const denials = [is("user", "eq", "dee"), all(is("user", "eq", "bo"), is("poolFreeSeatsAfter", "lt", 6))];
  const ordinary = RULES.slice(0, 13);
  const added = rulesSchema.parse([
    ...ordinary.map(inPoolC),
    { id: "small", when: is("project", "eq", "x"), then: act("Limit", { seats: 2, per: "user" }) },
    ...denials.map((when, index) => ({
      id: `d${index}`,
      when: all(is("project", "eq", "x"), when),
      then: act("Deny"),
    })),
  ]);
  const rules = fc
    .tuple(fc.subarray([...ordinary, ...added.slice(0, -3)], { maxLength: 3 }), fc.subarray(added.slice(-3)))
    .map((both) => both.flat());
  const play = vi.spyOn(TiedPools.prototype, "play");
  const isWorthIt = vi.spyOn(TiedPools.prototype, "isWorthIt", "get");
  onTestFinished(() => vi.restoreAllMocks());
  fc.assert(
    fc.property(
      fc.nat(),
      side,
      rules,
      pick(...added),
      pick(4, 8, 12),
      fc.boolean(),
      (seed, { reservations }, saved, toggled, total, waiting) => {
        const { table, pools } = tiedSite(seed, total);
        const others = saved.filter((rule) => rule !== toggled);
        const [before, after] = [saved, others.length < saved.length ? others : [...others, toggled]].map((rules) => ({
          ...setupOf({ rules, reservations }),
          pools,
          waiting,
        }));
        const earlier = replay(table, before, { keepCheckpoints: true });
        const whole = rowsOf(replay(table, after));
        for (const playsApart of [true, false]) {
          isWorthIt.mockReturnValue(playsApart);
          expect(rowsOf(replayChange(table, after, earlier))).toEqual(whole);
        }
      },
    ),
    { seed: 23, numRuns: 40, endOnFailure: true },
  );
  expect(play.mock.calls.length).toBeGreaterThan(20);
}, 120_000);

test("a change for one rare user is played again for few of the jobs", () => {
  const table = tableOf(1, 3000);
  const earlier = replay(table, setupOf({ rules: [], reservations: [] }), { keepCheckpoints: true });
  let share = 0;
  replayChange(table, setupOf({ rules: [RULES[6]], reservations: [] }), earlier, {
    onProgress(done) {
      share = done;
    },
  });
  expect(share).toBeGreaterThan(0);
  expect(share).toBeLessThan(0.5);
});

test("matching a large table by column decides as asking for each request does", () => {
  const table = tableOf(2, 1200);
  for (const rules of [RULES.slice(0, 12), RULES.slice(3, 13), [...RULES.slice(0, 2), ...RULES.slice(5, 12)]]) {
    const setup = setupOf({ rules, reservations: RESERVATIONS });
    const asked = new Set();
    const { policy } = setup;
    const explained = replay(table, setup, { explain: () => true });
    for (const { request, decision } of explained.traces.values()) {
      const possible = policy.rulesFor({ ...request }).map(({ id }) => id);
      expect(request.rulesAmong().map(({ id }) => id)).toEqual(possible);
      for (const id of decision.matchedRuleIds) asked.add(id);
    }
    expect(asked.size).toBeGreaterThan(6);
  }
}, 60_000);
