import fc from "fast-check";
import { FACT_NAMES, FACTS, OPERATORS } from "../index.ts";
import { DAY_MS, HOUR_MS } from "../time.ts";
import { is, NOON, pool, request, rule, situationOf } from "./builders.ts";

const pick = (...values) => fc.constantFrom(...values);
const some = (item, maxLength = 3) => fc.array(item, { minLength: 1, maxLength });

const NAMES = {
  vendor: ["MLM", "snps"],
  feature: ["MATLAB", "sim"],
  user: ["ana", "Ana", "bo"],
  queue: ["", "long"],
  project: ["", "apollo"],
  clientHost: ["login1", "10.1.2.3"],
  userGroups: ["eda", "hpc", "lab"],
  dayOfWeek: ["Mon", "Tue", "Sun"],
  serverId: ["lic1:27000", "lic2:27000"],
  serverName: ["lic1", "lic2"],
};

function valueFor(fact, op) {
  if (op === "between") return pick(["08:00", "18:00"], ["18:00", "08:00"], ["12:00", "12:01"], ["23:00", "12:00"]);
  if (op === "inNetwork") return pick("10.0.0.0/8", "10.2.0.0/16", "::/0");
  if (op === "matches") return pick("*", "a*", "?o", "*1*", "l*", "MAT*b", "*NA", "*l?b", "*lab");
  if (op === "in" || op === "containsAny") return some(valueFor(fact, "eq"));
  if (FACTS[fact].type === "number") return fact.endsWith("Pct") ? pick(0, 50, 75, 100) : pick(0, 1, 2, 2.5, 3, 4, 8);
  return FACTS[fact].type === "boolean" ? fc.boolean() : pick(...NAMES[fact]);
}

export const compareOn = (facts) =>
  pick(...facts).chain((fact) =>
    pick(...OPERATORS[FACTS[fact].type]).chain((op) => valueFor(fact, op).map((value) => is(fact, op, value))),
  );

export const conditionOf = (compare, depth = 3) =>
  depth === 0
    ? compare
    : fc.oneof(
        compare,
        fc.record({ type: pick("allOf", "anyOf", "not"), items: some(conditionOf(compare, depth - 1)) }),
      );

const target = pick("lic1:27000", "LIC2:27000", "lic2", "lic2:28000", "lic3:27000", "nowhere:1");

export const action = fc.oneof(
  some(
    fc.oneof(target, fc.record({ target, maxUsagePct: pick(25, 50) }), fc.record({ target, maxSeats: pick(1, 2) })),
  ).map((servers) => ({ kind: "Cascade", params: { servers } })),
  fc.constant({ kind: "RoundRobin", params: {} }),
  some(fc.record({ target, weight: pick(0, 1, 3) })).map((servers) => ({
    kind: "WeightedRoundRobin",
    params: { servers: [...servers, { target: "nowhere:1", weight: 1 }] },
  })),
  fc.record({ kind: pick("Prefer", "KeepOff"), params: fc.record({ target: fc.oneof(target, pick("@candidate")) }) }),
  fc.record({ kind: pick("SendTo"), params: fc.record({ target }) }),
  fc.constant({ kind: "Deny", params: {} }),
  fc.record({ kind: pick("Throttle"), params: fc.record({ maxPerSecond: pick(1, 2), maxHoldSeconds: pick(0, 5) }) }),
);

export const rulesOf = (when, then = action, maxLength = 6) =>
  fc
    .array(
      fc.tuple(
        when,
        some(then, 2),
        pick(10, 20, 30),
        pick({}, {}, {}, {}, { enabled: false }, { effectiveTo: "2027-03-01T12:00:00Z" }),
      ),
      { maxLength },
    )
    .map((drawn) =>
      drawn.map(([condition, actions, priority, more], index) =>
        rule(`r${index}`, condition, actions, { priority, ...more }),
      ),
    );

const counts = fc.record({
  total: pick(0, 2, 4, 8),
  consumed: pick(0, 0, 1, 3),
  reserved: pick(0, 1),
  healthy: pick(true, true, true, false),
  limit: pick(undefined, undefined, 3),
});

export const decisionCase = fc.record({
  rules: rulesOf(conditionOf(compareOn(FACT_NAMES))),
  request: fc
    .record({
      user: pick(...NAMES.user),
      queue: pick(...NAMES.queue),
      clientHost: pick(...NAMES.clientHost),
      groups: fc.subarray(NAMES.userGroups),
      seats: pick(1, 1, 2),
    })
    .map(request),
  situation: fc
    .tuple(counts, counts, counts, counts, pick(0, 2), pick(0, 3), pick(undefined, "lic2:27000"))
    .map(([a, b, c, d, userSeatsHeld, recentRequests, lastRoundRobin]) =>
      situationOf(pool([a, b, c, { ...d, host: "lic2", port: 28000 }]), {
        userSeatsHeld,
        recentRequests,
        lastRoundRobin,
      }),
    ),
  now: pick(NOON, NOON - 13 * HOUR_MS, NOON + DAY_MS),
});
