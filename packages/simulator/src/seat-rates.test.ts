import { poolsSchema } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { replayWorkload } from "./report.ts";
import { rowAt } from "./rows.ts";
import { seatlessOnBothSides } from "./seatless-users.ts";
import { HOUR, is, request, rule, START } from "./testing/scenarios.ts";
import { toWorkload } from "./workload.ts";

const lic = (fields) => ({ host: "lic", port: 1, ...fields });
const pools = poolsSchema.parse([
  { vendor: "MLM", feature: "solver", draws: [{ feature: "units", seats: 10 }], servers: [lic()] },
  {
    vendor: "MLM",
    feature: "mesher",
    draws: [{ feature: "units", seats: 1 }],
    servers: [lic({ total: 5, costPerSeatHour: 3 })],
  },
  {
    vendor: "MLM",
    feature: "units",
    servers: [{ host: "other", port: 1, total: 1 }, lic({ total: 100, costPerSeatHour: 0.5 })],
  },
]);
const conditions = { waiting: true, start: Date.parse(START), events: [], maxRetries: 3, timeZone: "UTC" };
const book = (...rules) => ({ rules, reservations: [], lists: [], pools });

function play(fields, sides = { saved: book() }) {
  const requests = fields.map((each) => request({ durationMs: HOUR, ...each }));
  return replayWorkload(
    toWorkload({ start: START, requests, estimatedDurations: 0, missingFacts: [] }),
    sides,
    conditions,
  );
}

const byPool = ({ pools }) =>
  pools.map(({ feature, jobs, seatHours, figures }) => [feature, jobs.asked, seatHours, figures.cost]);

describe("a product that draws on metered tokens", () => {
  it("has its jobs, and the tokens have its seats and their cost", () => {
    const made = play([{ feature: "solver", seats: 2 }]);
    const { saved } = made.report;
    expect(saved).toMatchObject({ seatHours: 20, meteredSeatHours: 20, cost: 10, jobs: { asked: 1 } });
    expect(byPool(saved)).toEqual([
      ["solver", 1, 0, 0],
      ["units", 0, 20, 10],
    ]);
    expect(saved.servers.at(-1)).toMatchObject({ jobs: 0, landed: 20, peak: 20, seatHours: 20, cost: 10 });
    expect(made.report.pools.map(({ feature }) => feature)).toEqual(["solver", "units"]);
    expect(rowAt(made, 0).saved.cost).toBe(10);
  });

  it("adds its own seats and price, where it has them", () => {
    const { saved } = play([{ feature: "mesher" }]).report;
    expect([saved.cost, byPool(saved)]).toEqual([
      3.5,
      [
        ["mesher", 1, 1, 3],
        ["units", 0, 1, 0.5],
      ],
    ]);
  });

  it("counts a desktop's tokens once, since they are a checkout of their own", () => {
    const { saved } = play([
      { feature: "solver", outside: true },
      { feature: "units", seats: 10, outside: true },
    ]).report;
    expect(saved).toMatchObject({ seatHours: 10, cost: 5, outside: { seatHours: 10 } });
  });
});

describe("a limit that binds desktops", () => {
  const max = (seats) =>
    book({ ...rule("max", "Limit", { seats, per: "user" }, is("feature", "mesher")), desktops: true });
  const desktops = ["ana", "bo", "bo"].map((user, atMs) => ({
    feature: "mesher",
    outside: true,
    giveUpMs: 0,
    user,
    atMs,
  }));

  it.each([
    ["turns away", 2, 1, { lostSeat: 1, gainedSeat: 0 }, { saved: 0, draft: 1 }],
    ["serves", 1, 2, { lostSeat: 0, gainedSeat: 1 }, { saved: 1, draft: 0 }],
  ])("names whom a change %s", (_, before, after, outside, counts) => {
    const { saved, draft, comparison } = play(desktops, { saved: max(before), draft: max(after) }).report;
    expect(comparison.outside).toEqual(outside);
    expect(seatlessOnBothSides(saved.seatlessUsers, draft.seatlessUsers)).toMatchObject([{ name: "bo", ...counts }]);
  });
});
