import { sql } from "kysely";
import { expect, it } from "vitest";
import { VERSIONS_QUERY, type Versions } from "../access/catch-up.ts";
import { request } from "../policy/testing/documents.ts";
import { JOURNAL_LOCK } from "../store/journal-lock.ts";
import type { Store } from "../store/store.ts";
import { describeOnBothDatabases, describeOnPostgres } from "../testing/databases.ts";
import { always, onSqlite, poolOf, type Site, startSite } from "./testing/site.ts";

async function newToken({ server }: Site) {
  const { id, secret } = (await server.call("POST", "/tokens", { body: { name: "hook", role: "scheduler" } })).body;
  return { token: secret as string, revoke: () => server.call("DELETE", `/tokens/${id}`) };
}

async function lockWaiters({ db }: Store): Promise<number> {
  const here = sql`(select oid from pg_database where datname = current_database())`;
  return (await sql`select from pg_locks where not granted and database = ${here}`.execute(db)).rows.length;
}

const paced = always("pace", "Throttle", { maxPerSecond: 1, maxHoldSeconds: 5 });
const slotBooked = (site: Site, id: string) => expect.poll(() => site.live.view().state.grant(id)?.slot).toBeDefined();

describeOnBothDatabases("a call that waits for seats", (database) => {
  it("gets 401 and no seats once its token is revoked", async () => {
    const site = await startSite(database, poolOf([1]));
    const { token, revoke } = await newToken(site);
    const running = await site.run();
    const answer = site.wait("bo", {}, { token, headers: { Prefer: "wait=600" } });
    await expect.poll(() => site.queue()).toHaveLength(1);
    await revoke();
    await site.release(running);
    expect((await answer).status).toBe(401);
    expect(await site.seats()).toMatchObject({ free: 1 });
  });
});

it("does not start a held dispatch whose token was revoked", async () => {
  const site = await startSite(onSqlite, poolOf([2]));
  const { token, revoke } = await newToken(site);
  await site.addRule(paced);
  await site.run();
  const { id } = (await site.admit()).body;
  const answer = site.hook("POST", `/${id}/dispatch`, { token });
  await slotBooked(site, id);
  await revoke();
  expect((await answer).status).toBe(401);
  expect(await site.seats()).toMatchObject({ consumed: 1, reserved: 1 });
});

describeOnPostgres("an instance that has had no notice", (database) => {
  it("admits by the tokens and the rules that another instance has just stored", async () => {
    const one = await startSite(database, poolOf([9]));
    const two = await one.sibling();
    one.server.services.store.notify = async () => {};
    const { token, revoke } = await newToken(one);
    const status = async () => (await two.hook("POST", "", { token, body: request })).status;
    expect(await status()).toBe(201);
    await one.addRule(always("no", "Deny"));
    expect(await status()).toBe(403);
    await revoke();
    expect(await status()).toBe(401);
  });

  it("sees no change of the tokens or the rules while it holds the journal's lock", async () => {
    const one = await startSite(database, poolOf([9]));
    const { revoke } = await newToken(one);
    const { store } = (await one.sibling()).server.services;
    const versions = async () => (await sql.raw<Versions>(VERSIONS_QUERY).execute(store.db)).rows[0];
    const before = await versions();
    const changes = await store.transaction(JOURNAL_LOCK, async () => {
      const begun = [revoke(), one.addRule(always("no", "Deny"))];
      await expect.poll(() => lockWaiters(store)).toBe(2);
      expect(await versions()).toEqual(before);
      return begun;
    });
    await Promise.all(changes);
    expect(await versions()).toEqual({ policy: (before?.policy ?? 0) + 1, tokens: "" });
  });

  it("answers in one commit all the calls that came while it waited for the lock", async () => {
    const site = await startSite(database, poolOf([9]));
    const { store } = site.server.services;
    const groups = await store.transaction(JOURNAL_LOCK, async () => {
      const first = site.live.submit((group) => group);
      await expect.poll(() => lockWaiters(store)).toBe(1);
      return [first, site.live.submit((group) => group)];
    });
    expect(new Set(await Promise.all(groups)).size).toBe(1);
  });
});

it("has a series at zero for each answer that a rule can give, before it gives one", async () => {
  const site = await startSite(onSqlite, poolOf([1]));
  await site.addRule(always("no", "Deny"));
  const denials = 'usher_decisions_total{outcome="PolicyDenied",rule="no"}';
  expect(await site.metrics()).toEqual(
    expect.arrayContaining([`${denials} 0`, 'usher_releases_total{cause="expired"} 0']),
  );
  await site.admit();
  expect(await site.metrics()).toContain(`${denials} 1`);
});
