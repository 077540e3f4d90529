import { expect, it } from "vitest";
import { describeOnBothDatabases, type TestDatabase } from "../testing/databases.ts";
import { always, HOUR, poolOf, type Site, START, startSite } from "./testing/site.ts";

/** A pool that starts one job a second, and has just started one. */
async function throttledSite(database: TestDatabase, maxHoldSeconds: number): Promise<Site> {
  const site = await startSite(database, poolOf([100]));
  await site.addRule(always("pace", "Throttle", { maxPerSecond: 1, maxHoldSeconds }));
  await site.run();
  return site;
}

async function bookedSlots(site: Site): Promise<number[]> {
  const [pool] = site.live.view().state.engine.pools.values();
  return pool?.ledger.memory().slots.map((slot) => slot - START) ?? [];
}

/** Holds enough dispatches that the last of them waits far longer than a test takes. */
async function holdMany(site: Site) {
  const callers = [];
  for (let count = 1; count <= 40; count++) {
    const { id } = (await site.admit()).body;
    const leaving = new AbortController();
    const answer = site.dispatch(id, undefined, leaving.signal).catch(() => undefined);
    await expect.poll(() => bookedSlots(site), { interval: 5 }).toHaveLength(count);
    callers.push({ id, answer, leave: () => leaving.abort() });
  }
  return callers.at(-1) as (typeof callers)[number];
}

describeOnBothDatabases("throttling", (database) => {
  it("keeps a held job's seats reserved until its slot comes", async () => {
    const site = await throttledSite(database, 5);
    const { id } = (await site.admit()).body;
    expect((await site.dispatch(id)).status).toBe(200);
    expect(await bookedSlots(site)).toEqual([1000]);
    expect(await site.seats()).toMatchObject({ consumed: 2, reserved: 0 });
  });

  it("defers a job that cannot start within the hold, keeps its seats, and remembers the window across a restart", async () => {
    const site = await throttledSite(database, 0);
    const { id } = (await site.admit()).body;
    await site.tidy();
    await site.restart();
    const { status, headers, body } = await site.dispatch(id);
    expect([status, body.code, headers.get("Retry-After")]).toEqual([503, "ThrottleDeferred", "1"]);
    expect((await site.seats()).reserved).toBe(1);
    site.clock.now += 1000;
    expect((await site.dispatch(id)).status).toBe(200);
  });

  it("frees the slot of a caller who disconnects while held, and keeps the seats", async () => {
    const site = await throttledSite(database, 60);
    const last = await holdMany(site);
    expect(await bookedSlots(site)).toContain(40_000);
    last.leave();
    await expect.poll(() => bookedSlots(site)).not.toContain(40_000);
    const { holders } = await site.get("/live/holders");
    expect(holders.at(-1)).toMatchObject({ id: last.id, state: "admitted" });
    await site.server.close();
  });

  it("frees the slot of an admission that is released while its dispatch is held", async () => {
    const site = await throttledSite(database, 60);
    const last = await holdMany(site);
    await site.release(last.id);
    expect(await bookedSlots(site)).not.toContain(40_000);
    await site.server.close();
  });

  it("tells held callers to ask again when it shuts down", async () => {
    const site = await throttledSite(database, 60);
    const last = await holdMany(site);
    await site.restart();
    expect(await last.answer).toMatchObject({ status: 503, body: { code: "ThrottleDeferred" } });
    expect(await bookedSlots(site)).not.toContain(40_000);
  });

  it("does not throttle for an hour after the clock is set back by one", async () => {
    const site = await throttledSite(database, 0);
    site.clock.now -= HOUR;
    expect((await site.dispatch((await site.admit()).body.id)).status).toBe(200);
  });
});
