import { expect, it } from "vitest";
import { request } from "../policy/testing/documents.ts";
import { describeOnBothDatabases, describeOnPostgres } from "../testing/databases.ts";
import { always, onSqlite, poolOf, type Site, startSite } from "./testing/site.ts";

async function newToken({ server }: Site) {
  const { id, secret } = (await server.call("POST", "/tokens", { body: { name: "hook", role: "scheduler" } })).body;
  return { token: secret as string, revoke: () => server.call("DELETE", `/tokens/${id}`) };
}

const paced = always("pace", "Throttle", { maxPerSecond: 1, maxHoldSeconds: 5 });
const slotBooked = (site: Site, id: string) =>
  expect.poll(() => site.live.moment().state.grant(id)?.slot).toBeDefined();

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
