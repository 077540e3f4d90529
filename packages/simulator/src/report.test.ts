import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeCaveats } from "./caveats.ts";
import { describeComparison } from "./describe-comparison.ts";
import { explainRow } from "./explain-row.ts";
import { replayWorkload, setupFor } from "./report.ts";
import { rowAt, selectRows } from "./rows.ts";
import { HOUR, is, POOLS, request, rule, START } from "./testing/scenarios.ts";
import { toWorkload } from "./workload.ts";

const conditions = { waiting: true, start: Date.parse(START), events: [], maxRetries: 3, timeZone: "UTC" };
const book = (...rules) => ({ rules, reservations: [], lists: [], pools: POOLS });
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
  const { report } = replayWorkload(of, { saved, draft }, conditions);
  return describeComparison(report, locale);
}

describe("a comparison", () => {
  it("sums up new refusals by what they share, and the change in cost", () => {
    expect(line(book(), book(denyLogin))).toBe(
      "No job starts later; 2 more refusals, all from login-test1; metered cost down 50%",
    );
    expect(line(book(), book(denyLogin), "ja")).toBe(
      "開始が遅れるジョブはなし、不許可が 2 件増加（すべて login-test1 から）、従量コストが 50% 減少",
    );
    expect(line(book(denyLogin), book())).toBe("No job starts later; 2 fewer refusals; metered cost up 100%");
  });

  it("does not let new admissions hide new refusals", () => {
    expect(line(book(denyLogin), book(rule("no-ana", "Deny", {}, is("user", "ana"))))).toBe(
      "No job starts later; no change in refusals overall (2 newly refused, all for user ana; 2 newly admitted); metered cost unchanged",
    );
  });

  it("tells of moves, waits and of no change at all", () => {
    expect(line(book(), book(rule("prepaid", "Prefer", { target: "prepaid" })))).toBe(
      "No job starts later; no change in refusals; metered cost down 100%; 2 jobs on another server",
    );
    expect(line(book(), book(rule("pace", "Throttle", { maxPerSecond: 1 })))).toBe(
      "3 jobs start later; no change in refusals; metered cost unchanged",
    );
    expect(line(book(denyLogin), book(denyLogin))).toBe("No request would have fared differently");
  });

  it("names no trait that every request has", () => {
    expect(line(book(), book(rule("all", "Deny")), "en", workloadOf([request()]))).toBe(
      "No job starts at all; 1 more refusal",
    );
  });

  it("groups the changed requests by user, and finds their rows", () => {
    const { report, ...source } = replayWorkload(workload, { saved: book(), draft: book(denyLogin) }, conditions);
    expect(report.comparison.byUser).toMatchObject([
      { name: "bo", changes: { refused: 1 } },
      { name: "cy", changes: { refused: 1 } },
    ]);
    const select = (filter) => [...selectRows(source, filter)];
    expect(select({ show: "changed" })).toEqual([1, 2]);
    expect(select({ show: "changed", user: "cy" })).toEqual([2]);
    expect(select({ search: "NO-LOGIN bo" })).toEqual([1]);
    expect(select({ search: "signals", show: "Admitted" })).toEqual([3]);
    expect(select({ search: "mlm:MATLAB cy" })).toEqual([2]);
    expect([select({ by: "no-login" }), select({ by: "no-log" })]).toEqual([[1, 2], []]);
    expect(rowAt(source, 1)).toMatchObject({
      change: "refused",
      saved: { server: "metered:1" },
      draft: { ruleId: "no-login" },
    });
  });
});

describe("a cap that only delays jobs", () => {
  const pools = [{ ...POOLS[0], servers: [{ ...POOLS[0].servers[1], total: 20 }] }];
  const sweep = Array(20).fill(request({ project: "vega", durationMs: HOUR, recordedWaitMs: 60_000 }));
  const jobs = workloadOf([...sweep, request({ user: "bo", project: "orion", durationMs: HOUR })]);
  const cap = rule("cap", "Limit", { seats: 5, per: "user" });
  const sides = { saved: { ...book(), pools }, draft: { ...book(cap), pools } };
  const { report, ...source } = replayWorkload(jobs, sides, conditions, { keepUsage: true });

  it("is reported as waiting, not as refusals or a saving", () => {
    expect(describeComparison(report)).toBe(
      "Mean wait up from 2.9 mins to 1.4 hrs (15 jobs start later, all for user ana; 1 job starts sooner); no change in refusals; metered cost unchanged",
    );
    expect(report.draft.figures).toMatchObject({ meanWaitMs: (30 * HOUR) / 21, p95WaitMs: 3 * HOUR, unserved: 0 });
  });

  it("names who loses and who gains", () => {
    expect(report.comparison.byProject).toMatchObject([
      { name: "vega", addedWaitMs: 30 * HOUR, savedMeanWaitMs: 0, draftMeanWaitMs: 1.5 * HOUR },
      { name: "orion", addedWaitMs: -HOUR },
    ]);
    expect(report.draft.waitsByUser).toMatchObject([
      { name: "ana", jobs: { asked: 20, waited: 15 }, figures: { maxWaitMs: 3 * HOUR } },
    ]);
  });

  it("is named as the cause of the queue and of the idle seats", () => {
    expect(report.draft.waitCauses).toMatchObject([{ cause: "limit", by: "cap", count: 15 }]);
    expect(report.draft.queues).toMatchObject([{ longest: 15 }]);
    expect(report.draft.idle).toMatchObject([{ by: "cap", seatMs: (14 + 10 + 5) * HOUR }]);
    expect(selectRows(source, { show: "waited", by: "cap" })[0]).toBe(15);
    expect(rowAt(source, 15).draft).toMatchObject({ waitedMs: 3 * HOUR, waitMs: 3 * HOUR, waitedFor: { by: "cap" } });
  });

  it("sets the recorded waits beside the replayed ones of the same requests", () => {
    expect(report.saved.recordedWaits).toMatchObject({
      requests: 20,
      recorded: { meanWaitMs: 60_000 },
      replayed: { maxWaitMs: 0 },
    });
  });

  it("has a story for each job", () => {
    expect(explainRow(jobs.table, setupFor(sides.draft, conditions), 5).story.steps).toMatchObject([
      { step: "asked", atMs: 0 },
      { step: "waiting", refusal: { by: "cap" } },
      { step: "admitted", atMs: HOUR, server: "metered:1" },
      { step: "started" },
      { step: "ended", atMs: 2 * HOUR },
    ]);
  });
});

describe("a rule whose dates miss the history", () => {
  const later = { ...denyLogin, effectiveFrom: "2099-01-01T00:00:00Z" };
  const report = (saved, draft) => replayWorkload(workload, { saved, draft }, conditions).report;

  it("is tried as though in effect, and the report says so", () => {
    const added = report(book(), book(later));
    expect(added.comparison.changes.refused).toBe(2);
    expect(describeCaveats(added)).toEqual([
      "The effective dates of no-login miss this workload, so it was tried as though in effect throughout.",
    ]);
  });

  it("is tried so on the saved side too, when the draft deletes it", () => {
    expect(report(book(later), book()).comparison.changes.admitted).toBe(2);
  });

  it("is tried when the draft changes a list that it reads", () => {
    const rules = [{ ...later, when: { type: "compare", fact: "user", op: "in", value: { list: "barred" } } }];
    const barring = (...values) => ({ ...book(...rules), lists: [{ id: "barred", values }] });
    expect(report(barring(), barring("cy")).comparison.changes.refused).toBe(1);
  });

  it("keeps its dates when the draft leaves it alone, or ends it", () => {
    expect(report(book(later), book(later, rule("turns", "RoundRobin"))).triedInEffect).toEqual([]);
    const ended = report(book(denyLogin), book({ ...denyLogin, effectiveTo: "2020-01-01T00:00:00Z" }));
    expect(ended).toMatchObject({ triedInEffect: [], comparison: { changes: { admitted: 2 } } });
  });
});

describe("a draft of the servers", () => {
  it("moves only the jobs whose server has another name, and shows a new price", () => {
    const [prepaid, metered] = POOLS[0].servers;
    const withServers = (...servers) => ({ ...book(), pools: [{ ...POOLS[0], servers }] });
    const unused = { ...prepaid, host: "empty", total: 0 };
    expect(line(book(), withServers(unused, prepaid, { ...metered, costPerSeatHour: 3 }))).toBe(
      "No request would have fared differently; metered cost up 50%",
    );
  });
});

describe("an outage", () => {
  it("of a server that no pool has is named", () => {
    const events = ["PREPAID", "gone:1"].map((server) => ({ atMs: 0, server, healthy: false }));
    const { report } = replayWorkload(workload, { saved: book() }, { ...conditions, events });
    expect(report.strayOutages).toEqual(["gone:1"]);
  });
});

describe("the changed rows", () => {
  it("begin with the new refusals", () => {
    const draft = book(rule("metered", "Prefer", { target: "metered" }), rule("no-cy", "Deny", {}, is("user", "cy")));
    const made = replayWorkload(workload, { saved: book(), draft }, conditions);
    expect([...selectRows(made, { show: "changed" })]).toEqual([2, 0]);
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
    const { report } = replayWorkload(
      workloadOf(Array(6).fill(request()), ["queue"]),
      { saved: book(...rules) },
      conditions,
    );
    expect(report.saved.rules).toMatchObject([
      { matched: 6, decided: 4 },
      { matched: 0, idle: undefined, lacks: [] },
      { lacks: ["queue"] },
      { idle: "disabled" },
      { idle: "notInEffect" },
    ]);
  });

  it("explains any row as the whole replay would, though it replays only linked pools", () => {
    const pools = [POOLS[0], { ...POOLS[0], feature: "other" }];
    const events = [{ atMs: 1500, server: "prepaid:1", healthy: false }];
    const saved = {
      ...book(rule("turns", "RoundRobin"), rule("pace", "Throttle", { maxPerSecond: 1, maxHoldSeconds: 1 })),
      pools,
    };
    const drawn = fc.record({
      feature: fc.constantFrom("MATLAB", "other", "unknown"),
      atMs: fc.nat(6).map((step) => step * 500),
      seats: fc.integer({ min: 1, max: 3 }),
      job: fc.constantFrom(undefined, undefined, "a", "b"),
      durationMs: fc.constantFrom(500, 2000),
    });
    fc.assert(
      fc.property(fc.array(drawn.map(request), { maxLength: 25 }), (requests) => {
        const made = workloadOf(requests);
        const { traces } = replayWorkload(made, { saved }, { ...conditions, events }, { explain: () => true }).saved;
        expect(
          requests.map((_, row) => explainRow(made.table, setupFor(saved, { ...conditions, events }), row).trace),
        ).toEqual(requests.map((_, row) => traces.get(row)));
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});
