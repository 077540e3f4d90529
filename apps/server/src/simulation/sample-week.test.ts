import { sizePool } from "@usher/advice";
import { emptied, replayWorkload, toWorkload } from "@usher/simulator";
import { expect, it } from "vitest";
import { SAMPLES } from "../policy/samples.ts";
import { sampleWeek } from "./sample-week.ts";

it.each([1, 4, 6])(
  "exercises every sample rule and the queue, costs something and is short of solver seats, when made on day %d",
  (day) => {
    const timeZone = "Europe/Berlin";
    const week = sampleWeek(Date.UTC(2027, 2, day), timeZone);
    const conditions = {
      waiting: true,
      start: Date.parse(week.start),
      events: [],
      maxRetries: 3,
      timeZone,
    };
    const workload = toWorkload(week);
    const set = { ...SAMPLES, lists: [], pools: emptied(SAMPLES.pools) };
    const { saved } = replayWorkload(workload, { saved: set }, conditions, { keepUsage: true }).report;
    expect(saved.rules.filter(({ matched }) => matched < 5)).toEqual([]);
    expect(saved.servers[2].peak, "room on the metered MATLAB server").toBeLessThan(90);
    expect(saved.outside.seatHours).toBeGreaterThan(1000);
    expect(saved.waits.count).toBeGreaterThan(0);
    expect(saved.servers[2].cost, "load spread onto the metered MATLAB server").toBeGreaterThan(0);
    expect(saved.figures.p95WaitMs).toBeGreaterThan(0);
    expect(saved.figures.unserved).toBe(0);
    expect(saved.waitCauses.map(({ cause }) => cause)).toEqual(expect.arrayContaining(["full", "setAside"]));
    expect(saved.idle[0].by).toBe("sample-user-cap");

    const solver = { pool: set.pools[2], server: set.pools[2].servers[0] };
    const target = { percentile: 95, waitMs: 900_000 };
    const { seats, today } = sizePool({ workload, set, conditions }, solver, { target }, "en");
    expect(seats).toBeGreaterThan(today);
  },
);
