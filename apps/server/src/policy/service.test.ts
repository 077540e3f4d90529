import { poolsSchema, rulesSchema } from "@usher/engine";
import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { describeOnBothDatabases, describeOnPostgres, testPostgres } from "../testing/databases.ts";
import { startTestServer } from "../testing/test-server.ts";
import { beginRevision, finishRevision } from "./revision-store.ts";
import { idsOf, ifMatch, pool, RULES, rule } from "./testing/documents.ts";
import { saveSections } from "./testing/save-sections.ts";

const PATIENTLY = { timeout: 20_000 };

describeOnBothDatabases("the policy service", (database) => {
  it("gives back the set of every past revision", async () => {
    const names = fc.shuffledSubarray(["a", "b", "c", "d"]);
    const sets = fc.sample(fc.tuple(names, names, fc.nat(2)), { seed: 4, numRuns: 40 });
    const server = await startTestServer(await database.create());
    const states = [server.services.policy.current()];
    for (const [ids, features, number] of sets) {
      const wanted = {
        rules: rulesSchema.parse(ids.map((id, index) => rule(id, { priority: index % 2 ? number : 1 }))),
        pools: poolsSchema.parse(features.map((feature) => pool(feature, number))),
      };
      const { state } = await saveSections(server.services.policy, wanted);
      expect(state.pools).toEqual(wanted.pools);
      expect(new Set(state.rules)).toEqual(new Set(wanted.rules));
      states.push(state);
    }

    const { policy } = (await server.restart()).services;
    for (const { revision, rules, pools } of states) {
      expect(await policy.at(revision)).toMatchObject({ revision, rules, pools, policy: { rules } });
    }
    expect(await policy.at(1000)).toBeUndefined();
  });

  it("changes nothing when the store refuses part of a write", async () => {
    const { call, services } = await startTestServer(await database.create());
    await services.store.db.schema.alterTable("revision_changes").renameTo("elsewhere").execute();
    expect((await call("POST", RULES, { body: rule("a") })).status).toBeGreaterThanOrEqual(500);
    await services.store.db.schema.alterTable("elsewhere").renameTo("revision_changes").execute();
    await call("POST", RULES, { body: rule("b") });
    expect(services.policy.current()).toMatchObject({ revision: 1, rules: [{ id: "b" }] });
  });
});

describeOnPostgres("two instances", (database) => {
  async function startTwo(settings = {}) {
    const location = { ...(await database.create()), ...settings };
    return Promise.all([startTestServer(location), startTestServer(location)]);
  }

  it("add the samples once", async () => {
    for (const { services } of await startTwo({ demo: true })) expect(services.policy.current().revision).toBe(1);
  });

  it("lose none of each other's writes, and agree on ETags", async () => {
    const servers = await startTwo();
    const ids = Array.from({ length: 20 }, (_, index) => `r${index + 10}`);
    await Promise.all(ids.map((id, index) => servers[index % 2].call("POST", RULES, { body: rule(id) })));
    for (const { services } of servers) {
      await vi.waitFor(() => expect(idsOf(services.policy.current().rules)).toEqual(ids), PATIENTLY);
    }
    expect((await servers[0].call("GET", RULES)).body).toEqual((await servers[1].call("GET", RULES)).body);
  });

  it("let one of many writers with the same ETag win", async () => {
    const servers = await startTwo();
    const headers = ifMatch((await servers[0].call("POST", RULES, { body: rule("a") })).headers.get("ETag"));
    const answers = await Promise.all(
      [1, 2, 3, 4].map((priority) =>
        servers[priority % 2].call("PUT", `${RULES}/a`, { body: rule("a", { priority }), headers }),
      ),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 412, 412, 412]);
  });

  it("catch up on a change whose notice they missed, once the connection is back", async () => {
    const [{ services }] = await startTwo();
    const entry = { revision: 1, at: "2027-03-01T09:00:00Z", actor: "test", action: "edit", changeCount: 1 };
    const [after] = rulesSchema.parse([rule("unannounced")]);
    await beginRevision(services.store.db, 1, [{ kind: "rule", id: after.id, before: null, after }]);
    await finishRevision(services.store.db, entry);
    await (await testPostgres()).restart();
    await vi.waitFor(() => expect(services.policy.current().rules).toEqual([after]), PATIENTLY);
  });
});
