import { expect, test } from "vitest";
import { compilePolicy, explain } from "../index.ts";
import {
  allOf,
  cascade,
  deny,
  is,
  keepOff,
  NOON,
  not,
  pool,
  request,
  roundRobin,
  rule,
  sendTo,
  situationOf,
} from "../testing/builders.ts";

const traceOf = (rules, servers) =>
  explain(compilePolicy({ rules, timeZone: "Asia/Tokyo" }), request(), servers && situationOf(pool(servers)), NOON);
const statuses = (trace) => Object.fromEntries(trace.rules.map(({ id, status }) => [id, status]));

test("each rule is matched, not matched, unknown, not reached or inactive", () => {
  const trace = traceOf(
    [
      rule("bo", is("user", "eq", "bo"), deny(), { priority: 1 }),
      rule("busy", not(is("serverHealthy", "eq", true)), deny(), { priority: 2 }),
      rule("night", is("timeOfDay", "between", ["18:00", "08:00"]), deny("Closed"), { priority: 3 }),
      rule("late", allOf(), roundRobin()),
      rule("off", allOf(), deny(), { priority: 0, enabled: false }),
    ],
    [{}],
  );
  expect(statuses(trace)).toEqual({
    off: "inactive",
    bo: "notMatched",
    busy: "unknown",
    night: "matched",
    late: "notReached",
  });
  expect(trace.decision).toMatchObject({ outcome: "PolicyDenied", ruleId: "night", reason: "Closed" });
  expect(trace.rules[3].conditions).toMatchObject([{ path: "when", truth: "true", seen: "21:00" }]);
  expect(trace.rules[4].stoppedBy).toBe("night");
});

test("each server says why it stayed or went", () => {
  const trace = traceOf(
    [
      rule("shed", is("serverSaturationPct", "gte", 90), keepOff("@candidate")),
      rule("prepaid", allOf(), cascade({ target: "lic4", maxUsagePct: 50 }, "lic5")),
    ],
    [{ healthy: false, consumed: 9 }, { limit: 0 }, { consumed: 9 }, { consumed: 5 }, { consumed: 7 }, {}],
  );
  expect(trace.servers.map(({ fate }) => fate)).toEqual([
    "unhealthy",
    "full",
    "keptOff",
    "pastThreshold",
    "chosen",
    "passedOver",
  ]);
  expect(trace.rules[1].matchedOn).toEqual(["lic3:27000"]);
  expect(trace.rules[1].conditions[0].byServer.map(({ seen }) => seen)).toEqual([undefined, 0, 90, 50, 70, 0]);
});

test("the built-in rules stand for a full pool", () => {
  expect(traceOf([], [{ consumed: 10 }]).builtIns).toEqual(["baseline-capacity-guard", "baseline-saturation-guard"]);
});

test("two sends with no server in common are shown as cancelled", () => {
  expect(traceOf([rule("a", allOf(), [sendTo("lic1"), sendTo("lic2")])], [{}, {}]).sendsCancelled).toBe(true);
});

test("no rule is reached for an unknown pool", () => {
  const trace = traceOf([rule("a", allOf(), deny())], undefined);
  expect([trace.decision.outcome, statuses(trace)]).toEqual(["UnknownPool", { a: "notReached" }]);
});
