import { expect, it } from "vitest";
import { outageEvents, outageSchema } from "./outage.ts";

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
