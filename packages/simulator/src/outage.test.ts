import { expect, it } from "vitest";
import { outageEvents, outageSchema, placeOutage } from "./outage.ts";

it("keeps a server down until the last of its overlapping outages ends", () => {
  const outages = [
    { server: "A:1", fromMs: 5, toMs: 20 },
    { server: "a:1", fromMs: 0, toMs: 10 },
    { server: "b:1", fromMs: 7 },
    { server: "b:1", fromMs: 8, toMs: 9 },
  ];
  expect(outageEvents(outages)).toEqual([
    { atMs: 0, server: "a:1", healthy: false },
    { atMs: 20, server: "a:1", healthy: true },
    { atMs: 7, server: "b:1", healthy: false },
  ]);
});

it("refuses an outage that ends before it begins", () => {
  expect(outageSchema.safeParse({ server: "a", fromMs: 5, toMs: 5 }).success).toBe(false);
});

it("says that an outage is over before the workload, and cuts one that began before it", () => {
  expect(placeOutage({ server: "a", from: 1, to: 5 }, 10).errors).toEqual([
    { path: "toMs", message: "This outage is over before the workload begins." },
  ]);
  expect(placeOutage({ server: "a", from: 1, to: 15 }, 10).value).toEqual({ server: "a", fromMs: 0, toMs: 5 });
});
