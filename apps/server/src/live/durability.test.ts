import { seatRequestSchema } from "@usher/engine";
import { sql } from "kysely";
import { expect, it } from "vitest";
import { LIC01, LIC02, request } from "../policy/testing/documents.ts";
import { JOURNAL_LOCK } from "../store/journal-lock.ts";
import { describeOnBothDatabases, describeOnPostgres } from "../testing/databases.ts";
import { startPostgres } from "../testing/postgres.ts";
import { scratchDir } from "../testing/scratch.ts";
import { admit } from "./operations/admit.ts";
import { type ServerProcess, startServerProcess } from "./testing/server-process.ts";
import { always, HOUR, poolOf, START, startSite } from "./testing/site.ts";

const ask = (server: ServerProcess, key: number) =>
  server.call("POST", "/admissions", { body: request, headers: { "Idempotency-Key": `k${key}` } });

/** Asks for `count` seats over 16 connections, and kills the first server once `killAfter` are acknowledged. */
async function burst(servers: ServerProcess[], count: number, killAfter: number) {
  const acknowledged = new Map<number, string>();
  const unanswered: number[] = [];
  let next = 0;
  const connections = Array.from({ length: 16 }, async (_, connection) => {
    while (next < count) {
      const key = next++;
      const answer = await ask(servers[connection % servers.length] as ServerProcess, key).catch(() => undefined);
      if (answer === undefined) return unanswered.push(key);
      if (answer.status === 201) acknowledged.set(key, answer.body.id);
      if (acknowledged.size === killAfter) void servers[0]?.kill();
    }
  });
  await Promise.all(connections);
  await servers[0]?.kill();
  return { acknowledged, unanswered };
}

async function heldIds(server: ServerProcess): Promise<string[]> {
  return (await server.call("GET", "/live/holders?limit=1000")).body.holders.map(({ id }: { id: string }) => id);
}

describeOnBothDatabases("durability", (database) => {
  it("loses no acknowledged admission to kill -9, and books none twice when callers ask again", async () => {
    const location = await database.create();
    const doomed = await startServerProcess(location);
    await doomed.call("PUT", "/pools", { body: { pools: [poolOf([1000])] } });
    const { acknowledged, unanswered } = await burst([doomed], 1000, 100);
    expect(unanswered).not.toEqual([]);

    const server = await startServerProcess(location);
    expect(await heldIds(server)).toEqual(expect.arrayContaining([...acknowledged.values()]));
    for (const key of unanswered) acknowledged.set(key, (await ask(server, key)).body.id);
    expect((await heldIds(server)).sort()).toEqual([...acknowledged.values()].sort());
  });

  it("acknowledges nothing and holds nothing when a write fails", async () => {
    const site = await startSite(database, poolOf([2]));
    const { db } = site.server.services.store;
    await site.admit();
    await sql`alter table live_journal rename column records to broken`.execute(db);
    expect((await site.admit({}, "k")).status).toBeGreaterThanOrEqual(500);
    await sql`alter table live_journal rename column broken to records`.execute(db);
    expect((await site.seats()).reserved).toBe(1);
    expect((await site.admit({ user: "bo" }, "k")).status).toBe(201);
  });

  it("does not rebuild its memory again for each call that the store refuses", async () => {
    const site = await startSite(database, poolOf([2]));
    await site.admit();
    await sql`create unique index refuses_more on live_journal (revision)`.execute(site.server.services.store.db);
    await site.admit();
    const rebuilt = await site.live.read(({ state }) => state);
    expect((await site.admit()).status).toBeGreaterThanOrEqual(500);
    expect(await site.live.read(({ state }) => state)).toBe(rebuilt);
    expect((await site.hook("POST", "/check", { body: request })).status).toBe(200);
  });

  it("fails only the operation of a group that throws, and undoes what it had done", async () => {
    const site = await startSite(database, poolOf([5]));
    const take = (user: string) => (group) =>
      admit(group, { requests: [seatRequestSchema.parse({ ...request, user })] });
    const fail = () => {
      throw new Error("broken");
    };
    const operations = [take("ana"), fail, (group) => [take("half")(group), fail()], take("bo")];
    const results = await Promise.allSettled(operations.map((operation) => site.live.submit<unknown>(operation)));
    expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "rejected", "fulfilled"]);
    expect((await site.get("/live/holders")).holders).toMatchObject([{ user: "ana" }, { user: "bo" }]);
  });

  it("tells the history each thing once, across a restart and a trim", async () => {
    const site = await startSite(database, poolOf([5]));
    const id = await site.run({ user: "o'brien \\ $$" });
    await site.restart();
    await site.pass(HOUR);
    await site.tidy();
    await site.release(id);
    await site.restart();
    expect((await site.traffic(START, START + 2 * HOUR)).requests).toMatchObject([
      { user: "o'brien \\ $$", durationMs: HOUR },
    ]);
    expect((await site.get("/live/decisions")).decisions).toHaveLength(1);
  });
});

describeOnPostgres("several instances", (database) => {
  it("give out exactly the seats there are under a burst, with one killed midway", async () => {
    const location = await database.create();
    const [doomed, survivor] = await Promise.all([startServerProcess(location), startServerProcess(location)]);
    await doomed.call("PUT", "/pools", { body: { pools: [poolOf([150, 150])] } });
    await expect
      .poll(async () => (await survivor.call("POST", "/admissions/check", { body: request })).status)
      .toBe(200);

    const { acknowledged, unanswered } = await burst([doomed, survivor], 600, 100);
    expect(unanswered).not.toEqual([]);
    for (const key of unanswered) {
      const { status, body } = await ask(survivor, key);
      if (status === 201) acknowledged.set(key, body.id);
    }
    expect(acknowledged.size).toBe(300);
    expect((await heldIds(survivor)).sort()).toEqual([...acknowledged.values()].sort());
  });

  it("share rules, seats, the round-robin cursor and the throttle window", async () => {
    const one = await startSite(database, poolOf([5, 5]));
    const two = await one.sibling();
    await one.addRule(always("spread", "RoundRobin"));
    await one.addRule(always("pace", "Throttle", { maxPerSecond: 1, maxHoldSeconds: 0 }));
    await expect.poll(() => two.server.services.policy.current().rules).toHaveLength(2);

    const answers = [await one.admit({ seats: 3 }), await two.admit(), await two.admit(), await one.admit()];
    expect(answers.map(({ body }) => body.server)).toEqual([LIC01, LIC02, LIC01, LIC02]);
    expect((await two.dispatch(answers[0]?.body.id)).status).toBe(200);
    expect((await one.dispatch(answers[1]?.body.id)).status).toBe(503);
    expect(await one.get("/stats")).toEqual(await two.get("/stats"));
  });

  it("pass on a name with quotes, dollars and backslashes as it is", async () => {
    const user = "o'$$'; \\$ $& \\u0024$";
    const one = await startSite(database, poolOf([1]));
    const two = await one.sibling();
    await one.admit({ user });
    expect((await two.get("/live/holders")).holders).toMatchObject([{ user }]);
  });

  it("answer a check while another holds the write lock", async () => {
    const one = await startSite(database, poolOf([1]));
    const two = await one.sibling();
    await one.admit();
    const status = await one.server.services.store.transaction(JOURNAL_LOCK, async () => {
      return (await two.hook("POST", "/check", { body: request })).status;
    });
    expect(status).toBe(409);
  });

  it("catch up from the snapshot when the entries they lack have been trimmed", async () => {
    const one = await startSite(database, poolOf([5]));
    const two = await one.sibling();
    await two.run();
    await one.run();
    one.clock.now += 31 * 24 * HOUR;
    await one.run();
    await one.tidy();
    expect((await two.seats()).consumed).toBe(3);
  });

  it("answer 503 while the database is down, and carry on with every seat once it is back", async () => {
    const postgres = await startPostgres();
    const create = async () => ({ dataDir: scratchDir(), databaseUrl: await postgres.createDatabase() });
    const one = await startSite({ create }, poolOf([3]));
    const two = await one.sibling();
    await one.run({ seats: 2 });

    await postgres.stop();
    expect(await two.admit()).toMatchObject({ status: 503, body: { code: "StorageUnavailable" } });
    await postgres.start();
    await expect.poll(async () => (await two.admit({}, "k")).status).toBe(201);
    await expect.poll(async () => (await one.admit()).status).toBe(409);

    await one.addRule(always("closed", "Deny"));
    await expect.poll(async () => (await two.admit()).status).toBe(403);
  });
});
