import { compilePolicy, explain, NO_POOL, poolSchema, rulesSchema, seatRequestSchema } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { conditionResults, describeSeen, serverNamesOf } from "./condition-result.ts";
import { describeVerdict } from "./verdict.ts";

const pool = poolSchema.parse({
  vendor: "MLM",
  feature: "MATLAB",
  servers: [
    { host: "lic01.example.com", port: 1, total: 10, consumed: 9 },
    { host: "lic02.example.com", port: 1, total: 10 },
    { host: "lic03.example.com", port: 1, total: 10, healthy: false },
  ],
});
const ALWAYS = { type: "allOf", items: [] };

function traceOf(actions, { when = ALWAYS, seats = 1 } = {}) {
  const rules = rulesSchema.parse(
    actions.map(([kind, params], at) => ({ id: `r${at}`, when, then: [{ kind, params }] })),
  );
  const request = seatRequestSchema.parse({ vendor: "MLM", feature: "MATLAB", user: "ana", clientHost: "n1", seats });
  return explain(compilePolicy({ rules, timeZone: "UTC" }), request, { ...NO_POOL, servers: pool.servers }, 0);
}

describe("describeVerdict", () => {
  it("names the rule that narrowed the choice, and the throttle", () => {
    const { headline, reasons } = describeVerdict(
      traceOf([
        ["Prefer", { target: "lic01.example.com" }],
        ["Throttle", { maxPerSecond: 2 }],
      ]),
      "en",
    );
    expect(headline).toBe("Admitted on lic01.example.com:1.");
    expect(reasons).toEqual([
      "r0 narrowed the choice.",
      "It is the least used of the servers that were left.",
      "r1 paces its start: 2 a second, held for up to 5 s.",
    ]);
  });

  it("gives a denial's own reason, in any language", () => {
    expect(describeVerdict(traceOf([["Deny", { reason: "Ask the help desk" }]]), "ja")).toEqual({
      headline: "r0 により拒否されました。",
      reasons: ["Ask the help desk"],
    });
  });

  it("tells a full pool from one that a rule keeps the request off", () => {
    expect(describeVerdict(traceOf([], { seats: 11 }), "en").reasons).toEqual([
      "No server has that many seats, so it can never start.",
    ]);
    expect(describeVerdict(traceOf([["KeepOff", { target: "@candidate" }]]), "en").reasons).toEqual([
      "Rule r0 keeps the job off the servers that have room.",
    ]);
  });
});

describe("conditionResults", () => {
  it("counts a condition on servers as true if it was true of any, and shows what each had", () => {
    const trace = traceOf([["RoundRobin", {}]], {
      when: { type: "compare", fact: "serverSaturationPct", op: "gte", value: 90 },
    });
    expect(conditionResults(trace.rules[0].conditions, serverNamesOf(trace), "en").get("when")).toEqual({
      result: true,
      seen: "lic01: 90%, lic02: 0%, lic03: not known",
    });
  });

  it("never rounds a percentage up to the threshold that it missed", () => {
    expect([94.999, 58, 4.35].map((seen) => describeSeen("serverSaturationPct", seen, "en"))).toEqual([
      "94.99%",
      "58%",
      "4.35%",
    ]);
  });
});
