import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeComparison } from "./describe-comparison.ts";
import { rowAt, selectRows } from "./rows.ts";
import { explainRow, study } from "./study.ts";
import { HOUR, is, POOLS, request, rule, START } from "./testing/scenarios.ts";
import { toWorkload } from "./workload.ts";

const conditions = { pools: POOLS, start: Date.parse(START), events: [], maxRetries: 3, timeZone: "UTC" };
const book = (...rules) => ({ rules, reservations: [] });
const workloadOf = (requests, missingFacts = []) =>
  toWorkload({ start: START, requests, estimatedDurations: 0, missingFacts });

const workload = workloadOf(
  [
    request(),
    request({ user: "bo", clientHost: "login-test1" }),
    request({ user: "cy", clientHost: "login-test1" }),
    request({ groups: ["Signals"] }),
  ].map((each) => ({ ...each, durationMs: HOUR })),
);
const denyLogin = rule("no-login", "Deny", {}, is("clientHost", "login-test1"));

function line(saved, draft, locale, of = workload) {
  const { report } = study(of, { saved, draft }, conditions);
  return describeComparison(report.comparison, report.saved, report.draft, locale);
}

describe("a comparison", () => {
  it("sums up new refusals by what they share, and the change in cost", () => {
    expect(line(book(), book(denyLogin))).toBe("2 more refusals, all from login-test1; metered cost down 50%");
    expect(line(book(), book(denyLogin), "ja")).toBe(
      "不許可が 2 件増加（すべて login-test1 から）、従量コストが 50% 減少",
    );
    expect(line(book(denyLogin), book())).toBe("2 fewer refusals; metered cost up 100%");
  });

  it("does not let new admissions hide new refusals", () => {
    expect(line(book(denyLogin), book(rule("no-ana", "Deny", {}, is("user", "ana"))))).toBe(
      "No change in refusals overall (2 newly refused, all from n1; 2 newly admitted)",
    );
  });

  it("tells of moves, waits and of no change at all", () => {
    expect(line(book(), book(rule("prepaid", "Prefer", { target: "prepaid" })))).toBe(
      "No change in refusals; metered cost down 100%; 2 jobs on another server",
    );
    expect(line(book(), book(rule("pace", "Throttle", { maxPerSecond: 1 })))).toBe(
      "No change in refusals; 3 more jobs wait",
    );
    expect(line(book(denyLogin), book(denyLogin))).toBe("No request would have fared differently");
  });

  it("names no trait that every request has", () => {
    expect(line(book(), book(rule("all", "Deny")), "en", workloadOf([request()]))).toBe("1 more refusal");
  });

  it("groups the changed requests by user and feature, and finds their rows", () => {
    const { report, saved, draft } = study(workload, { saved: book(), draft: book(denyLogin) }, conditions);
    expect(report.comparison.groups).toMatchObject([
      { user: "bo", feature: "MATLAB", changes: { refused: 1 } },
      { user: "cy", feature: "MATLAB", changes: { refused: 1 } },
    ]);
    const source = { table: workload.table, saved: saved.results, draft: draft.results };
    const select = (filter) => [...selectRows(source, filter)];
    expect(select({ show: "changed" })).toEqual([1, 2]);
    expect(select({ show: "changed", user: "cy" })).toEqual([2]);
    expect(select({ search: "NO-LOGIN bo" })).toEqual([1]);
    expect(select({ search: "signals", show: "Admitted" })).toEqual([3]);
    expect(rowAt(source, 1)).toMatchObject({
      change: "refused",
      saved: { server: "metered:1" },
      draft: { ruleId: "no-login" },
    });
  });
});

describe("the changed rows", () => {
  it("begin with the new refusals", () => {
    const draft = book(rule("metered", "Prefer", { target: "metered" }), rule("no-cy", "Deny", {}, is("user", "cy")));
    const made = study(workload, { saved: book(), draft }, conditions);
    const source = { table: workload.table, saved: made.saved.results, draft: made.draft.results };
    expect([...selectRows(source, { show: "changed" })]).toEqual([2, 0]);
  });
});

describe("a report", () => {
  it("lists every rule, and says why one never matched", () => {
    const rules = [
      rule("a-busy", "Prefer", { target: "prepaid" }),
      rule("b-never", "Deny", {}, is("user", "eve")),
      rule("c-untested", "Deny", {}, is("queue", "long")),
      { ...rule("d-off", "Deny"), enabled: false },
      { ...rule("e-later", "Deny"), effectiveFrom: "2030-01-01T00:00:00Z" },
    ];
    const { report } = study(workloadOf(Array(6).fill(request()), ["queue"]), { saved: book(...rules) }, conditions);
    expect(report.saved.rules).toMatchObject([
      { matched: 6, decided: 4 },
      { matched: 0, idle: undefined, lacks: [] },
      { lacks: ["queue"] },
      { idle: "disabled" },
      { idle: "notInEffect" },
    ]);
  });

  it("explains any row as the whole replay would, though it replays one pool", () => {
    const pools = [POOLS[0], { ...POOLS[0], feature: "other" }];
    const events = [{ atMs: 1500, server: "prepaid:1", healthy: false }];
    const saved = book(rule("turns", "RoundRobin"), rule("pace", "Throttle", { maxPerSecond: 1, maxHoldSeconds: 1 }));
    const drawn = fc.record({
      feature: fc.constantFrom("MATLAB", "other", "unknown"),
      atMs: fc.nat(6).map((step) => step * 500),
      seats: fc.integer({ min: 1, max: 3 }),
      durationMs: fc.constantFrom(500, 2000),
    });
    fc.assert(
      fc.property(fc.array(drawn.map(request), { maxLength: 25 }), (requests) => {
        const made = workloadOf(requests);
        const { traces } = study(made, { saved }, { ...conditions, pools, events }, { explain: () => true }).saved;
        expect(requests.map((_, row) => explainRow(made.table, saved, { ...conditions, pools, events }, row))).toEqual(
          requests.map((_, row) => traces.get(row)),
        );
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});
