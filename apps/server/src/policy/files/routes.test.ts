import { describe, expect, it } from "vitest";
import { describeOnBothDatabases } from "../../testing/databases.ts";
import { startTestServer } from "../../testing/test-server.ts";
import { check, idsOf, ifMatch, is, LIC02, pool, RULES, rule } from "../testing/documents.ts";

describeOnBothDatabases("a rule file", (database) => {
  it.each(["yaml", "json"])(
    "in %s carries a large set to another store, which exports the same text",
    async (format) => {
      const source = await startTestServer({ demo: true });
      const rules = Array.from({ length: 600 }, (_, index) => rule(`r${index}`, { priority: index % 7 }));
      await source.call("PUT", "/policy", { body: { rules }, headers: ifMatch("*") });
      const exported = await source.call("GET", `/policy?format=${format}`);

      const target = await startTestServer(await database.create());
      expect((await target.call("PUT", "/policy", { body: exported.body })).body.revision).toBe(1);
      const again = await (await target.restart()).call("GET", `/policy?format=${format}`);
      expect(JSON.stringify(again.body)).toBe(JSON.stringify(exported.body));
    },
  );
});

describe("importing", () => {
  it("previews the changes, the findings and the broken checks, and changes nothing", async () => {
    const { call, services } = await startTestServer();
    await call("PUT", "/policy", { body: { rules: [rule("old")], pools: [pool()], checks: [check("c")] } });
    const rules = [
      rule("new", { then: [{ kind: "Prefer", params: { target: LIC02 } }] }),
      rule("typo", { when: is("vendor", "mlm") }),
    ];
    expect((await call("POST", "/policy/preview?limit=2", { body: { rules } })).body).toMatchObject({
      counts: { added: 2, changed: 0, removed: 1 },
      changes: [{ id: "new" }, { id: "old" }],
      findings: [{ code: "UnknownName", ruleIds: ["typo"] }],
      brokenChecks: [{ id: "c" }],
    });
    expect((await call("PUT", "/policy", { body: { rules }, headers: ifMatch("*") })).status).toBe(409);
    expect(services.policy.current().revision).toBe(1);
  });

  it("applies nothing of a file with an error, and names the line", async () => {
    const { call, services } = await startTestServer();
    const body = `pools: []\nrules:\n  - ${JSON.stringify(rule("good"))}\n  - ${JSON.stringify(rule("bad id"))}\n`;
    expect((await call("PUT", "/policy", { body })).body).toMatchObject({
      status: 422,
      errors: [{ path: "rules.1.id", line: 4 }],
    });
    expect((await call("PUT", "/policy", { body: '{"rules": [' })).status).toBe(400);
    expect(services.policy.current().revision).toBe(0);
  });

  it.each([0, 400])(
    "names the line of a rule that reads a list which is not saved, after %i others",
    async (others) => {
      const { call } = await startTestServer();
      const reader = rule("reader", { when: { type: "compare", fact: "user", op: "in", value: { list: "gone" } } });
      const rules = [...Array.from({ length: others }, (_, index) => rule(`r${index}`)), reader];
      const body = `rules:\n${rules.map((each) => `  - ${JSON.stringify(each)}\n`).join("")}`;
      for (const answer of [await call("POST", "/policy/preview", { body }), await call("PUT", "/policy", { body })]) {
        expect(answer.body.errors).toMatchObject([{ line: others + 2, message: expect.stringContaining("gone") }]);
      }
    },
  );

  it("refuses a file whose set has changed since it was read, unless it would change nothing", async () => {
    const { call, services } = await startTestServer();
    await call("POST", RULES, { body: rule("a") });
    const exported = (await call("GET", "/policy")).body;
    const mine = { ...exported, rules: [rule("a"), rule("mine")] };
    const theirs = { ...exported, rules: [rule("a"), rule("theirs")] };

    expect((await call("PUT", "/policy", { body: theirs })).status).toBe(200);
    expect((await call("PUT", "/policy", { body: theirs })).body.changes).toEqual([]);
    expect((await call("PUT", "/policy", { body: mine })).status).toBe(412);
    expect((await call("PUT", "/policy", { body: { rules: [] } })).status).toBe(428);

    const { stale, fingerprint } = (await call("POST", "/policy/preview?findings=false", { body: mine })).body;
    expect(stale).toBe(true);
    await call("PUT", "/policy", { body: mine, headers: ifMatch(`"${fingerprint}"`) });
    expect(idsOf(services.policy.current().rules)).toEqual(["a", "mine"]);
  });
});

it("serves the JSON Schema that the docs publish", async () => {
  const { body } = await (await startTestServer()).call("GET", "/policy/schema.json");
  await expect(`${JSON.stringify(body, null, 2)}\n`).toMatchFileSnapshot("../../../../../docs/rule-file.schema.json");
});
