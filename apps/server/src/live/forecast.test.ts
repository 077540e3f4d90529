import { describe, expect, it } from "vitest";
import { is, LIC01, LIC02, reservation } from "../policy/testing/documents.ts";
import { always, HOUR, job, MINUTE, onSqlite, poolOf, type Site, START, startSite } from "./testing/site.ts";

const iso = (afterMs: number) => new Date(START + afterMs).toISOString();
const below = (fact: string, value: number) => ({ type: "compare", fact, op: "lt", value });

interface Story {
  servers: (number | object)[];
  setUp(site: Site): Promise<unknown>;
  /** The job that holds seats, and runs to its time limit. */
  holder?: { seats: number; timeLimitMs: number; user?: string };
  startsAfterMs: number;
}

const STORIES: Record<string, Story> = {
  "the free seats are reserved for others": {
    servers: [40],
    setUp: (site) => site.save("POST", "/reservations", reservation("apollo", { seats: 5 })),
    holder: { seats: 35, timeLimitMs: 8 * HOUR },
    startsAfterMs: 8 * HOUR,
  },
  "a rule leaves seats for desktops": {
    servers: [40],
    setUp: (site) => site.addRule({ ...always("desktops", "Wait"), when: below("poolFreeSeatsAfter", 5) }),
    holder: { seats: 35, timeLimitMs: 8 * HOUR },
    startsAfterMs: 8 * HOUR,
  },
  "its server is drained before the holder ends": {
    servers: [1],
    setUp: (site) =>
      site.addRule({
        ...always("drain", "KeepOff", { target: LIC01 }),
        effectiveFrom: iso(HOUR),
        effectiveTo: iso(5 * HOUR),
      }),
    holder: { seats: 1, timeLimitMs: 2 * HOUR },
    startsAfterMs: 5 * HOUR,
  },
  "metered seats open after two minutes": {
    servers: [1, { total: 1, costPerSeatHour: 2 }],
    setUp: (site) =>
      site.addRule({ ...always("later", "KeepOff", { target: LIC02 }), when: below("minutesWaited", 2) }),
    holder: { seats: 1, timeLimitMs: HOUR },
    startsAfterMs: 2 * MINUTE,
  },
  "its user is at a limit": {
    servers: [10],
    setUp: (site) => site.addRule(always("cap", "Limit", { seats: 2, per: "user" })),
    holder: { user: "bo", seats: 2, timeLimitMs: 3 * HOUR },
    startsAfterMs: 3 * HOUR,
  },
  "a rule makes it wait until the evening": {
    servers: [10],
    setUp: (site) => site.addRule({ ...always("evening", "Wait"), effectiveTo: iso(9 * HOUR) }),
    startsAfterMs: 9 * HOUR,
  },
};

describe("a forecast", () => {
  it.each(Object.entries(STORIES))("is when the job then starts, where %s", async (_, story) => {
    const { servers, holder, startsAfterMs } = story;
    const site = await startSite(onSqlite, poolOf(servers));
    await story.setUp(site);
    const running = holder && (await site.run(holder));
    expect((await site.wait("bo")).status).toBe(202);
    expect((await site.queue())[0]?.startsBy).toBe(iso(startsAfterMs));

    for (const afterMs of [startsAfterMs - MINUTE, startsAfterMs]) {
      site.clock.now = START + afterMs;
      if (running && afterMs >= holder.timeLimitMs) await site.release(running);
      expect((await site.wait("bo")).status).toBe(afterMs < startsAfterMs ? 202 : 201);
    }
  });

  it("counts the jobs ahead, and gives no time behind a job without a limit or under a rule without end", async () => {
    const site = await startSite(onSqlite, poolOf([1]));
    await site.addRule({ ...always("never", "Wait"), when: is("user", "banned") });
    await site.run({ timeLimitMs: HOUR });
    for (const [user, timeLimitMs] of [["banned", HOUR], ["bo", 2 * HOUR], ["cy"], ["di", HOUR]] as const)
      await site.wait(user, { timeLimitMs });
    expect((await site.queue()).map(({ startsBy }) => startsBy)).toEqual([
      undefined,
      iso(HOUR),
      iso(3 * HOUR),
      undefined,
    ]);
    expect((await site.queue("?search=cy"))[0]?.startsBy).toBe(iso(3 * HOUR));
  });
});

describe("a job of two licences", () => {
  const both = [{}, { feature: "Simulink" }];

  it.each([0, 1])(
    "has the place and the reason of the pool where it is second, with %i of the other",
    async (seats) => {
      const site = await startSite(onSqlite, poolOf([seats]), poolOf([1], "Simulink"));
      await site.run({ feature: "Simulink" });
      await site.wait("first", { feature: "Simulink" });
      const standing = { position: 2, reason: { message: expect.stringContaining("MLM:Simulink") } };
      expect((await site.batch(both, { wait: true, job: job("both") })).body).toMatchObject(standing);
      expect((await site.queue())[1]).toMatchObject(standing);
    },
  );

  it("is denied at once if its first is full and a rule denies its second", async () => {
    const site = await startSite(onSqlite, poolOf([0]), poolOf([1], "Simulink"));
    await site.addRule({ ...always("no", "Deny"), when: is("feature", "Simulink") });
    expect(await site.batch(both, { wait: true, job: job("both") })).toMatchObject({ status: 403, body: { index: 1 } });
  });

  it("has both on record when one is released by hand before its caller has heard", async () => {
    const site = await startSite(onSqlite, poolOf([1]), poolOf([1], "Simulink"));
    const running = await site.run();
    const { id } = (await site.batch(both, { wait: true, job: job("both") })).body;
    await site.release(running);
    await site.server.call("DELETE", `/live/holders/${id}`, { as: "editor" });
    const { decisions } = await site.get("/live/decisions?outcome=Released");
    expect(decisions).toMatchObject([{ request: { feature: "Simulink" } }, { request: { feature: "MATLAB" } }]);
  });
});

it("says that a machine is in use, or open, while any of its pools is", async () => {
  const site = await startSite(onSqlite, poolOf([5]), poolOf([5], "Simulink"));
  const running = await site.run({ seats: 2 });
  const drain = always("drain", "KeepOff", { target: LIC01 });
  await site.addRule({ ...drain, when: is("feature", "Simulink") });
  expect((await site.seats(0, 1)).machine).toEqual({ seatsInUse: 2, openPools: 1 });
  await site.addRule({ ...drain, id: "all" });
  expect((await site.seats(0, 1)).machine).toEqual({ seatsInUse: 2, openPools: 0 });
  await site.release(running);
  expect((await site.seats(0, 1)).machine).toEqual({ seatsInUse: 0, openPools: 0 });
  expect((await site.admit()).status).toBe(409);
});
