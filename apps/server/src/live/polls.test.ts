import { describe, expect, it } from "vitest";
import { is, LIC01, reservation } from "../policy/testing/documents.ts";
import { describeOnBothDatabases } from "../testing/databases.ts";
import type { Checkout } from "./poll.ts";
import { HOUR, job, MINUTE, onSqlite, poolOf, type Site, startSite } from "./testing/site.ts";

const out = (user: string, host: string, seats: number): Checkout => ({ user, host, seats });
const timing = (site: Site) => ({ server: LIC01.toUpperCase(), at: site.clock.now, staleAfterMs: 3 * MINUTE });

async function poll(site: Site, checkouts: Checkout[], fields = {}) {
  const inUse = checkouts.reduce((sum, { seats }) => sum + seats, 0);
  const features = [{ vendor: "MLM", feature: "MATLAB", total: 10, inUse, checkouts, ...fields }];
  await site.live.applyPoll([{ ...timing(site), features }]);
  return site.seats();
}

const fail = (site: Site) => site.live.applyPoll([{ ...timing(site), error: { en: "No answer.", ja: "応答なし。" } }]);

describeOnBothDatabases("polls", (database) => {
  it("counts a job's seats once, whether or not the poll shows them yet", async () => {
    const site = await startSite(database, poolOf([10]));
    const id = await site.run({ seats: 4 });
    expect((await poll(site, [])).free).toBe(6);
    expect((await poll(site, [out("ana", "n01", 4)])).free).toBe(6);
    await site.restart();
    expect((await site.seats()).free).toBe(6);
    await site.release(id);
    expect((await site.seats()).free).toBe(10);
  });

  it("shows the shortfall when a desktop user takes a granted seat, and grants no more", async () => {
    const site = await startSite(database, poolOf([{ total: 10, consumed: 9 }]));
    await site.run();
    expect(await poll(site, [out("cy", "ws1", 9), out("bo", "ws2", 1)])).toMatchObject({ free: 0, shortfall: 1 });
    expect((await site.admit()).status).toBe(409);
    expect((await site.get("/live/holders?search=BO")).holders).toMatchObject([{ host: "ws2", state: "outside" }]);
  });

  it("matches on the execution hosts if the dispatch named them, and otherwise on any host", async () => {
    const site = await startSite(database, poolOf([10]));
    await site.run({ clientHost: "login1" });
    await site.run({ user: "Bo", seats: 2 }, { hosts: ["N07.example.com"] });
    const checkouts = [out("ana", "n05", 1), out("bo", "n07", 1), out("bo", "ws2", 1)];
    expect((await poll(site, checkouts)).consumed).toBe(4);
  });

  it("does not take a user's earlier desktop session for her new job", async () => {
    const site = await startSite(database, poolOf([10]));
    await poll(site, [out("ana", "n01", 2)]);
    await site.tidy();
    await site.restart();
    await site.run({ seats: 2 });
    expect((await poll(site, [out("ana", "n01", 2)])).consumed).toBe(4);
    expect((await poll(site, [out("ana", "n01", 2), out("ana", "n01", 2)])).consumed).toBe(4);
  });

  it("does not count a user's next job twice because a poll still showed her last", async () => {
    const site = await startSite(database, poolOf([10]));
    await poll(site, []);
    await site.release(await site.run({ seats: 2 }));
    expect((await poll(site, [out("ana", "n01", 2)])).consumed).toBe(2);
    await site.run({ seats: 2 });
    expect((await poll(site, [out("ana", "n01", 2)])).consumed).toBe(2);
  });

  it("keeps counting a checkout whose admission was released by hand, until a poll shows it gone", async () => {
    const site = await startSite(database, poolOf([10]));
    const id = await site.run({ seats: 2 });
    await poll(site, [out("ana", "n01", 2)]);
    await site.server.call("DELETE", `/live/holders/${id}`, { as: "editor" });
    expect((await site.seats()).consumed).toBe(2);
    expect((await poll(site, [])).consumed).toBe(0);
  });

  it("marks a server unhealthy, with the reason and its last counts, when a poll fails, omits it or goes stale", async () => {
    const site = await startSite(database, poolOf([5]));
    expect(await poll(site, [], { inUse: 3, vendor: null })).toMatchObject({ healthy: true, total: 10, consumed: 3 });
    await fail(site);
    expect(await site.seats()).toMatchObject({ healthy: false, problem: "No answer.", consumed: 3 });
    expect(await site.admit()).toMatchObject({ status: 409, body: { cause: "unhealthy" } });
    expect((await poll(site, [], { feature: "other" })).problem).toMatch(/does not list/);

    expect((await poll(site, [])).healthy).toBe(true);
    site.clock.now += 3 * MINUTE + 1;
    expect(await site.seats()).toMatchObject({ healthy: false, problem: "The last poll is too old to trust." });
    await site.server.call("DELETE", `/live/polls/${LIC01}`);
    expect(await site.seats()).toMatchObject({ healthy: true, total: 5 });
  });

  it("ignores a poll that began before the last, keeps an uncounted feature's figures, and hears any triad member", async () => {
    const site = await startSite(database, poolOf([{ total: 5, triad: [LIC01, "b:1", "c:1"] }]));
    expect(await poll(site, [], { total: null })).toMatchObject({ healthy: true, total: 5 });
    await site.live.applyPoll([{ ...timing(site), at: site.clock.now - 1, features: [] }]);
    expect((await site.seats()).healthy).toBe(true);
    await site.live.applyPoll([{ ...timing(site), server: "C:1", features: [] }]);
    expect((await site.seats()).healthy).toBe(false);
  });

  it("frees the seats of a job that ended while the poll ran", async () => {
    const site = await startSite(database, poolOf([10]));
    await poll(site, []);
    const id = await site.run({ seats: 2 });
    const began = timing(site);
    site.clock.now += 1000;
    await site.release(id);
    const features = [{ vendor: "MLM", feature: "MATLAB", total: 10, inUse: 2, checkouts: [out("ana", "n01", 2)] }];
    await site.live.applyPoll([{ ...began, features }]);
    expect((await site.seats()).free).toBe(10);
  });

  it("expires an admission that polls have long stopped showing, unless a scheduler answers for it", async () => {
    const site = await startSite(database, poolOf([10]));
    await site.run({ user: "gone" });
    await site.run({ user: "busy" });
    await site.run({ user: "scheduled", job: job("1") });
    const users = async () => (await site.get("/live/holders")).holders.map(({ user }: { user: string }) => user);
    await poll(site, [out("busy", "n01", 1)]);
    site.clock.now += 25 * HOUR;
    await fail(site);
    expect(await users()).toEqual(["gone", "busy", "scheduled"]);
    await poll(site, [out("busy", "n01", 1)]);
    expect(await users()).toEqual(["busy", "scheduled"]);
  });
});

describe("a reservation", () => {
  const forAna = reservation("for-ana", { when: is("user", "ana") });
  const statuses = async (site: Site, ...users: string[]) => {
    const answers = [];
    for (const user of users) answers.push((await site.admit({ user })).status);
    return answers;
  };

  it("is filled by its user's checkouts at a desktop", async () => {
    const site = await startSite(onSqlite, poolOf([10]));
    await site.save("POST", "/reservations", forAna);
    await poll(site, [out("ana", "ws1", 1), out("cy", "ws2", 6)]);
    expect(await statuses(site, "bo", "bo", "bo", "ana")).toEqual([201, 201, 409, 201]);
  });

  it("stays filled when it is renamed", async () => {
    const site = await startSite(onSqlite, poolOf([3]));
    await site.save("POST", "/reservations", forAna);
    await site.run({ seats: 2 });
    await site.server.call("DELETE", "/reservations/for-ana", { headers: { "If-Match": "*" } });
    await site.save("POST", "/reservations", { ...forAna, id: "renamed" });
    expect(await statuses(site, "bo")).toEqual([201]);
  });

  it("that the licence server keeps idle is free for its user alone, even from behind others in the queue", async () => {
    const site = await startSite(onSqlite, poolOf([10]));
    await poll(site, [out("cy", "ws2", 10)]);
    for (const user of ["bo", "ana"]) await site.wait(user);
    const reservations = [{ kind: "user", name: "ana", seats: 2 }];
    await poll(site, [out("cy", "ws2", 8)], { inUse: 10, reservations });
    expect(await site.queue()).toMatchObject([{ user: "bo" }]);
    expect(await statuses(site, "bo", "ana", "ana")).toEqual([409, 201, 409]);
    expect(await site.seats()).toMatchObject({ shortfall: 0, unknownSeats: 0, idleReservations: reservations });
  });

  it.each([
    { kind: "user", name: "ana" },
    { kind: "group", name: "TAPEOUT" },
    { kind: "unknown", name: "" },
  ])("is not set aside twice when the licence server keeps the same seats, as $kind", async (idle) => {
    const site = await startSite(onSqlite, poolOf([10]));
    await site.save("POST", "/lists", { id: "tapeout", values: ["ana"] });
    await site.save("POST", "/reservations", {
      ...forAna,
      when: { type: "compare", fact: "user", op: "in", value: { list: "tapeout" } },
    });
    await poll(site, [out("cy", "ws2", 7)], { inUse: 9, reservations: [{ ...idle, seats: 2 }] });
    expect(await statuses(site, "bo", "bo", "ana", "ana", "ana")).toEqual([201, 409, 201, 201, 409]);
  });
});
