import { poolsSchema } from "@usher/engine";
import { expect, it } from "vitest";
import { Replaying } from "./replay.ts";
import { planSides, replayWorkload, reportWorkload, setupFor } from "./report.ts";
import { rowAt } from "./rows.ts";
import { HOUR, is, POOLS, request, rule, START } from "./testing/scenarios.ts";
import { sampleUsage } from "./usage-series.ts";
import { toWorkload } from "./workload.ts";

const features = ["a", "b", "c", "d"];
const saved = {
  pools: poolsSchema.parse(features.map((feature) => ({ ...POOLS[0], feature }))),
  // Each pool meets another cause first, so the threads number them differently.
  rules: [
    rule("no-u0", "Deny", {}, is("user", "u0"), is("feature", "a")),
    rule("one-each", "Limit", { seats: 1, per: "user" }, is("feature", "b")),
  ],
  reservations: [],
  lists: [],
};
const requests = Array.from({ length: 400 }, (_, at) => {
  const fields = { user: `u${at % 5}`, atMs: at * 60_000, durationMs: (1 + (at % 3)) * HOUR, outside: at % 11 === 0 };
  const wanted = at % 7 === 0 ? ["c", "d"] : [features[at % 4]];
  return wanted.map((feature) => request({ ...fields, feature, job: `j${at}` }));
}).flat();
const workload = toWorkload({ start: START, requests, estimatedDurations: 0, missingFacts: [] });
const conditions = { waiting: true, start: Date.parse(START), events: [], maxRetries: 3, timeZone: "UTC" };

const readAll = (made) => [made.report, sampleUsage(made.saved), requests.map((_, row) => rowAt(made, row))];

it.each([[[0]], [[1, 2]], [[3, 2, 1, 0]]])("gives the same run when another thread plays groups %j", (lent) => {
  const start = () => new Replaying(workload.table, setupFor(saved, conditions), { keepUsage: true });
  const [leader, helper] = [start(), start()];
  for (const group of lent) leader.take(structuredClone(helper.playForAnother(group)));
  const shared = reportWorkload(workload, planSides({ saved }, workload.profile), conditions, {
    saved: leader.finish(),
  });
  expect(shared.report.saved.idle).not.toEqual([]);
  expect(readAll(shared)).toEqual(readAll(replayWorkload(workload, { saved }, conditions, { keepUsage: true })));
});
