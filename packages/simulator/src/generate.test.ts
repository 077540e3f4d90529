import { validate } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { generate } from "./generate.ts";
import { recipeSchema } from "./recipe.ts";
import { scenarioSchema } from "./scenario.ts";
import { HOUR, START } from "./testing/scenarios.ts";

const base = {
  shape: "steady",
  count: 4000,
  start: START,
  spanMs: 168 * HOUR,
  medianDurationMs: HOUR,
  pools: [
    { vendor: "MLM", feature: "a", weight: 3 },
    { vendor: "MLM", feature: "b" },
  ],
  users: ["ana", "bo"],
  clientHosts: ["n1"],
};
const requestsOf = (fields = {}, zone = "UTC") => [
  ...generate(recipeSchema.parse({ ...base, ...fields }), zone).requests,
];
const shareOf = (requests, test) => requests.filter(test).length / requests.length;

describe("generate", () => {
  it("adds time limits that are never too short, and changes nothing else", () => {
    const limited = requestsOf({ timeLimits: true });
    expect(limited.map(({ timeLimitMs: _, ...request }) => request)).toEqual(requestsOf());
    expect(shareOf(limited, ({ timeLimitMs, durationMs }) => timeLimitMs >= durationMs)).toBe(1);
  });

  it("pairs requests for two pools into jobs, and keeps their count and order", () => {
    const requests = requestsOf({ secondLicencePct: 30 });
    const paired = requests.filter(({ job }) => job === "job1");
    expect(paired.map(({ feature }) => feature).sort()).toEqual(["a", "b"]);
    expect(paired[1]).toMatchObject({ atMs: paired[0].atMs, user: paired[0].user });
    expect(requests).toHaveLength(base.count);
    expect(requests).toEqual(requests.toSorted((a, b) => a.atMs - b.atMs));
  });

  it("gives the same valid requests for a seed, and others for another", () => {
    expect(requestsOf()).toEqual(requestsOf());
    expect(requestsOf({ seed: 2 })).not.toEqual(requestsOf());
    expect(validate(scenarioSchema, { requests: requestsOf({ maxSeats: 4 }) }).ok).toBe(true);
  });

  it("follows the pools' weights and the median duration, evenly over the span", () => {
    const requests = requestsOf();
    expect(shareOf(requests, ({ feature }) => feature === "a")).toBeCloseTo(0.75, 1);
    expect(shareOf(requests, ({ durationMs }) => durationMs < HOUR)).toBeCloseTo(0.5, 1);
    expect(shareOf(requests, ({ atMs }) => atMs < 42 * HOUR)).toBeCloseTo(0.25, 1);
  });

  it("puts each burst within one second", () => {
    const seconds = new Set(requestsOf({ shape: "burst", bursts: 2 }).map(({ atMs }) => Math.floor(atMs / 1000)));
    expect([...seconds]).toEqual([0, 84 * 3600]);
  });

  it("keeps a working day to the weekdays and office hours of the time zone", () => {
    const inTokyoOffice = ({ atMs }) => atMs < 120 * HOUR && atMs % (24 * HOUR) < 9 * HOUR;
    expect(shareOf(requestsOf({ shape: "working-day" }, "Asia/Tokyo"), inTokyoOffice)).toBeGreaterThan(0.6);
    expect(shareOf(requestsOf({ shape: "working-day" }), inTokyoOffice)).toBeLessThan(0.2);
  });

  it("says which facts it was given no names for", () => {
    expect(generate(recipeSchema.parse({ ...base, queues: ["long"] }), "UTC").missingFacts).toEqual([
      "userGroups",
      "project",
    ]);
  });
});
