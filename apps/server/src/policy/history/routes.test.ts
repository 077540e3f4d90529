import { describe, expect, it } from "vitest";
import { describeOnBothDatabases } from "../../testing/databases.ts";
import { startTestServer } from "../../testing/test-server.ts";
import { check, idsOf, ifMatch, LIC02, pool, RULES, reservation, rule } from "../testing/documents.ts";

const ANY = ifMatch("*");
const toLic02 = { then: [{ kind: "Prefer", params: { target: LIC02 } }] };
const revisionsOf = ({ body }) => body.entries.map(({ revision }) => revision);

/** 1 adds a, 2 adds b, 3 adds a pool, 4 edits a, 5 deletes b, 6 adds a reservation. */
async function startWithHistory(settings = {}) {
  const server = await startTestServer({ ...settings, now: () => Date.parse("2027-03-01T09:00:00Z") });
  await server.call("POST", RULES, { body: rule("a") });
  await server.call("POST", RULES, { body: rule("b") });
  await server.call("PUT", "/pools", { body: { pools: [pool()] } });
  await server.call("PUT", `${RULES}/a`, {
    body: rule("a", { ...toLic02, priority: 5, enabled: false }),
    headers: ANY,
  });
  await server.call("DELETE", `${RULES}/b`, { headers: ANY, as: "editor" });
  await server.call("POST", "/reservations", { body: reservation("a") });
  return server;
}

describeOnBothDatabases("history", (database) => {
  it("says who changed what and when, a page at a time or for one item", async () => {
    const { call } = await startWithHistory(await database.create());
    const first = await call("GET", "/history?limit=3");
    expect(first.body).toMatchObject({ revision: 6, next: 4 });
    expect(first.body.entries[1]).toMatchObject({
      at: "2027-03-01T09:00:00.000Z",
      actor: expect.stringMatching(/editor-/),
      changes: [{ kind: "rule", id: "b", type: "removed", before: { document: rule("b") }, after: null }],
    });
    expect(first.body.entries[2].changes).toMatchObject([
      {
        before: { sentence: "When feature is MATLAB, prefer lic01." },
        after: { sentence: "When feature is MATLAB, prefer lic02." },
        details: ["Disabled.", "Priority changed from 100 to 5."],
      },
    ]);

    const second = await call("GET", "/history?limit=3&before=4");
    expect(revisionsOf(second)).toEqual([3, 2, 1]);
    expect(second.body).not.toHaveProperty("next");
    expect(second.body.entries[0].changes).toMatchObject([{ kind: "pool", id: "MLM:MATLAB" }]);
    expect(revisionsOf(await call("GET", "/history?id=a"))).toEqual([6, 4, 1]);
    expect(revisionsOf(await call("GET", "/history?kind=reservation&id=a"))).toEqual([6]);
    expect(revisionsOf(await call("GET", "/history?id=%00"))).toEqual([]);
    for (const bad of ["0", "7", "1.5", "99999999999"]) expect((await call("GET", `/history/${bad}`)).status).toBe(404);
  });

  it("restores one rule, or the whole set, as a new revision", async () => {
    const { call, services } = await startWithHistory(await database.create());
    await call("POST", "/history/4/restore", { body: { item: { kind: "rule", id: "b" } } });
    expect(services.policy.current()).toMatchObject({ revision: 7, rules: [{ id: "a", priority: 5 }, { id: "b" }] });

    expect((await call("POST", "/history/1/restore")).body.counts).toEqual({ added: 0, changed: 1, removed: 3 });
    expect(services.policy.current()).toMatchObject({ revision: 8, rules: [rule("a")], reservations: [], pools: [] });
    expect((await call("GET", "/history/8")).body).toMatchObject({
      action: "restore",
      restoredFrom: 1,
      changeCount: 4,
    });
  });
});

describe("restoring", () => {
  it("is previewed without a change, and refused if the set has moved on since", async () => {
    const { call, services } = await startWithHistory();
    const body = { kinds: ["rule"] };
    const preview = (await call("POST", "/history/2/preview", { body, as: "viewer" })).body;
    expect(idsOf(preview.changes)).toEqual(["a", "b"]);
    expect(services.policy.current().revision).toBe(6);
    expect((await call("POST", "/history/2/restore", { body, as: "viewer" })).status).toBe(403);
    await call("POST", RULES, { body: rule("c") });
    const headers = ifMatch(`"${preview.fingerprint}"`);
    expect((await call("POST", "/history/2/restore", { body, headers })).status).toBe(412);
  });

  it("is judged by today's checks, and keeps them", async () => {
    const { call, services } = await startTestServer();
    await call("POST", RULES, { body: rule("a", toLic02) });
    await call("POST", "/checks", { body: check("c", { expect: { outcome: "Admitted", server: LIC02 } }) });
    expect((await call("POST", "/history/0/restore")).body.code).toBe("NeedsOverride");
    await call("POST", "/history/0/restore?override=starting again");
    expect(services.policy.current()).toMatchObject({ rules: [], checks: [{ id: "c" }] });
  });
});

describe("a revision", () => {
  it("gives its changes in pages", async () => {
    const { call } = await startTestServer();
    const rules = Array.from({ length: 130 }, (_, index) => rule(`r${index + 100}`));
    await call("PUT", "/policy", { body: { rules, pools: [pool()] } });
    expect((await call("GET", "/history")).body.entries[0].changes).toHaveLength(5);
    const pages = [await call("GET", "/history/1"), await call("GET", "/history/1?offset=100")];
    expect(pages.flatMap(({ body }) => idsOf(body.changes))).toEqual([...idsOf(rules), "MLM:MATLAB"]);
  });

  it("gives times in the server's zone", async () => {
    const { call } = await startTestServer({ timeZone: "Europe/Berlin" });
    await call("POST", RULES, { body: rule("a", { effectiveFrom: "2027-03-01T09:00:00Z" }) });
    const [{ details }] = (await call("GET", "/history/1")).body.changes;
    expect(details).toContainEqual(expect.stringMatching(/^Effective from: 1 Mar 2027.*10:00/));
  });

  it("words a change to a pool, and to the order of pools", async () => {
    const { call } = await startTestServer();
    const edited = pool();
    edited.servers[1] = { ...edited.servers[1], total: 12, healthy: false, limit: 8 };
    for (const pools of [
      [pool(), pool("b")],
      [edited, pool("b")],
      [pool("b"), edited],
    ]) {
      await call("PUT", "/pools", { body: { pools } });
    }
    const [reordered, changed] = (await call("GET", "/history")).body.entries;
    expect(reordered.changes).toMatchObject([{ after: { sentence: "The pools are listed as MLM:b, MLM:MATLAB." } }]);
    expect(changed.changes).toMatchObject([
      {
        after: { sentence: "MLM:MATLAB has 10 seats on lic01, 12 seats on lic02." },
        details: ["lic02: Marked unhealthy.", "lic02: Total seats changed from 10 to 12.", "lic02: Limit: 8."],
      },
    ]);
  });
});
