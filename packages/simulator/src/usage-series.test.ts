import { expect, it } from "vitest";
import { downsample, timelineFor } from "./usage-series.ts";

it("keeps a peak that lasts an instant, and carries a level through quiet steps", () => {
  const log = { initial: 1, times: [12, 12, 15, 40], levels: [9, 1, 2, 0] };
  expect([...downsample(log, { stepMs: 10, points: 5 })]).toEqual([1, 9, 2, 2, 0]);
});

it.each([0, 999, 604_800_000, 3e12])("covers %d ms in a few hundred points", (endMs) => {
  const { stepMs, points } = timelineFor(endMs);
  expect(points).toBeLessThanOrEqual(720);
  expect(stepMs * points).toBeGreaterThan(endMs);
});
