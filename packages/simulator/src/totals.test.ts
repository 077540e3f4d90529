import { MINUTE_MS } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { describeComparison } from "./describe-comparison.ts";
import { describeRecordedWaits } from "./describe-recorded-waits.ts";
import { knownWait } from "./figures.ts";
import { replayWorkload } from "./report.ts";
import { HOUR, is, POOLS, request, rule, run, START } from "./testing/scenarios.ts";
import { toWorkload } from "./workload.ts";

const poolOf = (feature, total) => ({ vendor: "MLM", feature, servers: [{ ...POOLS[0].servers[1], total }] });
const pools = [poolOf("MATLAB", 1), poolOf("Simulink", 1)];
const job = (fields) => request({ durationMs: HOUR, ...fields });
const twoLicences = (fields) => ["MATLAB", "Simulink"].map((feature) => job({ job: "7", feature, ...fields }));

function report(requests, { rules, events = [] }) {
  const workload = toWorkload({ start: START, requests, estimatedDurations: 0, missingFacts: [] });
  const saved = { rules: [], reservations: [], lists: [], pools };
  const conditions = { waiting: true, start: Date.parse(START), events, maxRetries: 3, timeZone: "UTC" };
  return replayWorkload(workload, { saved, draft: rules && { ...saved, rules } }, conditions).report;
}

describe("a job of two licences", () => {
  it("is one job that starts ten minutes later", () => {
    const wait = rule("wait", "Wait", {}, { type: "compare", fact: "minutesWaited", op: "lt", value: 10 });
    const made = report(twoLicences(), { rules: [wait] });
    expect(describeComparison(made)).toContain("(1 job starts later)");
    expect(made.comparison.byUser).toMatchObject([{ jobs: 1, changes: { later: 1 }, addedWaitMs: 10 * MINUTE_MS }]);
    expect(made.draft).toMatchObject({ jobs: { asked: 1, waited: 1 }, waitCauses: [{ count: 1 }] });
    expect(made.draft.pools).toMatchObject([{ jobs: { asked: 1 } }, { jobs: { asked: 1 } }]);
  });

  it("is one refusal", () => {
    const { draft } = report(twoLicences(), { rules: [rule("no", "Deny")] });
    expect(draft).toMatchObject({ jobs: { neverStarted: 1, denied: 1 }, refusals: [{ count: 1 }] });
  });
});

describe("a job that never starts", () => {
  const requests = [job(), job({ user: "bo" }), job({ user: "cy", atMs: 5 * HOUR })].map((each, at) => ({
    ...each,
    recordedWaitMs: at * HOUR,
  }));

  it("leads those who wait, and leaves the recorded waits alone", () => {
    const { saved } = report(requests, { events: [{ atMs: 4 * HOUR, server: "metered:1", healthy: false }] });
    expect(saved.waitsByUser.map((group) => [group.name, knownWait(group, "meanWaitMs")])).toEqual([
      ["cy", null],
      ["bo", HOUR],
    ]);
    expect(saved.recordedWaits.recorded).toEqual(report(requests, {}).saved.recordedWaits.recorded);
    expect(describeRecordedWaits(saved.recordedWaits)).toContain("leaving out 1 that never starts");
  });

  it("has no wait in a comparison", () => {
    const { comparison } = report(requests, { rules: [rule("no-bo", "Deny", {}, is("user", "bo"))] });
    expect(comparison.byUser).toMatchObject([{ name: "bo", savedMeanWaitMs: HOUR, draftMeanWaitMs: null }]);
  });
});

it("counts desktops in the cost, apart from the jobs' waits, and each pool by itself", () => {
  const desktops = [job({ outside: true }), job({ outside: true, giveUpMs: 0 }), job({ outside: true })];
  const { summary } = run({ pools, waiting: true, requests: [...desktops, job(), job({ feature: "Simulink" })] });
  expect(summary.figures).toEqual({ cost: 8, meanWaitMs: HOUR, p95WaitMs: 2 * HOUR, maxWaitMs: 2 * HOUR, unserved: 0 });
  expect(summary.outside).toEqual({ requests: 3, foundNoSeat: 2, seatHours: 2 });
  expect(summary.pools.map(({ feature, figures }) => [feature, figures.p95WaitMs])).toEqual([
    ["MATLAB", 2 * HOUR],
    ["Simulink", 0],
  ]);
});
