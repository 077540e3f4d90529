import { describe, expect, it } from "vitest";
import { statusReport } from "../imports/testing/status-report.ts";
import { describeOnBothDatabases, describeOnPostgres } from "../testing/databases.ts";
import { startTestServer } from "../testing/test-server.ts";
import { check, idsOf, ifMatch, is, pool, put, RULES, remove, request, rule } from "./testing/documents.ts";

const deny = (id, when) => rule(id, { when, then: [{ kind: "Deny" }] });
const inList = (list, fact = "user", op = "in") => ({ type: "compare", fact, op, value: { list } });
const renaming = (from, value, version) => [
  remove("rule", from, version),
  { ...put("rule", value), renamedFrom: from },
];

async function start(settings = {}) {
  const server = await startTestServer(settings);
  const save = async (edits, options = {}, query = "") =>
    (await server.call("POST", `/edits${query}`, { body: { edits }, ...options })).body;
  return { ...server, save, saved: () => server.services.policy.current() };
}

describeOnBothDatabases("a list of edits", (database) => {
  it("is saved as one revision, or not at all", async () => {
    const { save, saved } = await start(await database.create());
    const edits = [put("rule", rule("a")), put("pool", pool()), put("list", { id: "l", values: [] })];
    expect(await save(edits)).toEqual({ revision: 1, counts: { added: 3, changed: 0, removed: 0 } });
    await save([put("rule", rule("a", { priority: 1 }), 1)]);
    expect(await save([put("rule", rule("b")), put("rule", rule("a", { priority: 2 }), 1)])).toMatchObject({
      code: "Conflict",
      conflicts: [{ kind: "rule", id: "a", version: 2, current: { priority: 1 }, by: "token:admin" }],
    });
    expect(idsOf(saved().rules)).toEqual(["a"]);
  });

  it("conflicts after a delete that was undone, also across a restart", async () => {
    const server = await start(await database.create());
    await server.save([put("rule", rule("a"))]);
    await server.save([remove("rule", "a", 1)]);
    const mine = { body: { edits: [put("rule", rule("a", { priority: 7 }), 1)] } };
    const { call } = await server.restart();
    expect((await call("POST", "/edits", mine)).body.conflicts).toMatchObject([{ current: null, version: 2 }]);
    await call("POST", "/history/2/restore", { body: { undo: true } });
    expect((await call("POST", "/edits", mine)).body.conflicts).toMatchObject([{ current: rule("a"), version: 3 }]);
  });

  it("is saved once however often its key comes, and can be looked up", async () => {
    const { call, save, saved } = await start(await database.create());
    const options = { headers: { "Idempotency-Key": "k" } };
    expect((await call("GET", "/edits/k")).status).toBe(404);
    const answers = await Promise.all([1, 2].map(() => save([put("rule", rule("a"))], options)));
    await save([remove("rule", "a", 1)]);
    answers.push(await save([put("rule", rule("a"))], options), (await call("GET", "/edits/k")).body);
    expect(answers).toEqual(Array(4).fill({ revision: 1, counts: { added: 1, changed: 0, removed: 0 } }));
    expect(saved().rules).toEqual([]);
    expect((await save([put("rule", rule("b"))], options)).code).toBe("KeyReused");
    expect((await call("GET", "/edits/k", { as: "editor" })).status).toBe(404);
  });

  it("keeps one history through renames, and tells a stale editor the new name", async () => {
    const { call, save, services } = await start(await database.create());
    await save([put("rule", rule("a"))]);
    await save(renaming("a", rule("b"), 1));
    await call("PUT", `${RULES}/b?rename=true`, { body: rule("c", { priority: 5 }), headers: ifMatch('"2"') });

    for (const edits of [
      [put("rule", rule("a", { priority: 9 }), 1)],
      [remove("rule", "a", 1)],
      renaming("a", rule("z"), 1),
    ]) {
      expect((await save(edits)).conflicts).toMatchObject([
        { id: "a", renamedTo: "c", current: { priority: 5 }, version: 3 },
      ]);
    }
    const stale = await call("PUT", `${RULES}/a`, { body: rule("a"), headers: ifMatch('"1"') });
    expect(stale.body).toMatchObject({ status: 404, renamedTo: "c" });
    for (const id of ["a", "c"]) {
      expect((await call("GET", `/history?kind=rule&id=${id}`)).body.entries).toMatchObject([
        { changeCount: 1, changes: [{ id: "c", renamedFrom: "b", type: "changed" }] },
        { changes: [{ id: "b", renamedFrom: "a", details: ["Id changed from a to b."] }] },
        { changes: [{ id: "a", type: "added" }] },
      ]);
    }

    await call("POST", "/history/3/restore", { body: { undo: true } });
    expect(services.policy.current().rules).toMatchObject([{ id: "b", priority: 100 }]);
    await call("POST", "/history/1/restore", { body: { item: { kind: "rule", id: "b" } } });
    expect(idsOf(services.policy.current().rules)).toEqual(["a"]);
    expect(idsOf((await services.policy.at(2)).rules)).toEqual(["b"]);
  });

  it("is found in history by its author, or by part of an id", async () => {
    const { call, save } = await start(await database.create());
    await save([put("rule", rule("night_shift")), put("rule", rule("day"))]);
    await save([put("rule", rule("nightXshift"))], { as: "editor" });
    const found = async (q) => (await call("GET", `/history?q=${q}`)).body.entries.map(({ changes }) => idsOf(changes));
    expect(await found("T_SH")).toEqual([["night_shift"]]);
    expect(await found("Editor")).toEqual([["nightXshift"]]);
    expect(await found("%25")).toEqual([]);
  });
});

describe("edits", () => {
  it("must say what they were made from, and name the place of an error", async () => {
    const { save } = await start();
    const paths = async (edits) => (await save(edits)).errors.map(({ path }) => path);
    expect(await paths([{ kind: "rule", id: "a", value: rule("a") }])).toEqual(["edits.0.version"]);
    expect(await paths([put("rule", rule("a")), put("rule", rule("b", { then: [] }))])).toEqual(["edits.1.value.then"]);
    expect(await paths([{ ...put("rule", rule("a")), id: "b" }])).toEqual(["edits.0.id"]);
    expect(await paths([put("rule", deny("a", inList("nobody")))])).toEqual(["edits.0.value.when.value"]);
  });

  it("cannot roll back a set that has moved on", async () => {
    const { call, save } = await start();
    await save([put("rule", rule("a"))]);
    const { edits } = (await call("POST", "/history/1/preview?edits=true&findings=false", { body: { undo: true } }))
      .body;
    await save([put("rule", rule("b"))]);
    expect((await save(edits, { headers: ifMatch('"1"') })).status).toBe(412);
  });

  it("are previewed with the findings that they bring and settle", async () => {
    const { call, save } = await start();
    const typo = (id) => rule(id, { when: is("vendor", "mlm") });
    await save([put("pool", pool()), put("rule", typo("old")), put("rule", typo("kept"))]);
    const edits = [
      remove("rule", "old"),
      put("rule", { ...typo("new"), priority: 1 }),
      ...renaming("kept", typo("moved")),
    ];
    expect((await call("POST", "/edits/preview", { body: { edits }, as: "viewer" })).body).toMatchObject({
      counts: { added: 1, changed: 1, removed: 1 },
      newFindings: [{ ruleIds: ["new"] }],
      resolvedFindings: [{ ruleIds: ["old"] }],
    });
  });
});

describe("named lists", () => {
  async function withList() {
    const server = await start();
    await server.save([
      put("pool", pool()),
      put("list", { id: "banned", values: ["bo"] }),
      put("rule", deny("no", inList("banned"))),
    ]);
    return server;
  }

  it("say where they are used, change decisions at once, and are restored with the rules", async () => {
    const { call, save, saved } = await withList();
    expect((await call("GET", "/lists")).body.meta).toMatchObject([
      { version: 1, usedBy: [{ kind: "rule", id: "no" }] },
    ]);
    const edits = [put("list", { id: "banned", values: ["ana"] }, 1)];
    expect((await call("POST", "/edits/preview?findings=false", { body: { edits } })).body).toMatchObject({
      changes: [{ details: ["Added ana.", "Removed bo."] }],
      listUsers: [{ list: "banned", id: "no" }],
    });
    await save(edits);
    expect((await call("POST", "/admissions/check", { body: request })).status).toBe(403);
    await call("POST", "/history/1/restore");
    expect(saved().lists).toEqual([{ id: "banned", values: ["bo"] }]);
  });

  it("cannot be deleted, or made unsuitable, while in use", async () => {
    const { call, save } = await withList();
    const headers = ifMatch("*");
    expect((await call("DELETE", "/lists/banned", { headers })).body).toMatchObject({
      status: 409,
      usedBy: [{ id: "no" }],
    });
    expect((await call("PUT", "/policy", { body: { lists: [] }, headers })).body.code).toBe("ListInUse");
    await save([
      put("list", { id: "lab", values: ["10.0.0.0/8"] }),
      put("rule", deny("lab", inList("lab", "clientHost", "inNetwork"))),
    ]);
    const { body } = await call("PUT", "/lists/lab", { body: { id: "lab", values: ["10.0.0.0/8", "ana"] }, headers });
    expect(body.errors).toMatchObject([{ path: "values.1" }]);
  });

  it("need an override to make a rule deny everyone", async () => {
    const { save } = await start();
    await save([
      put("list", { id: "staff", values: ["ana"] }),
      put("rule", deny("others", { type: "not", items: [inList("staff")] })),
    ]);
    expect((await save([put("list", { id: "staff", values: [] }, 1)])).deniesEverything).toEqual(["others"]);
  });

  it("and edits are analysed", async () => {
    const { call } = await withList();
    const body = {
      lists: [{ id: "banned", values: [] }],
      edits: [{ kind: "rule", id: "all", value: deny("all", { type: "not", items: [inList("banned")] }) }],
    };
    const { findings } = (await call("POST", "/analyze", { body })).body;
    expect(findings).toContainEqual(expect.objectContaining({ code: "DeniesEverything", ruleIds: ["all"] }));
    expect((await call("POST", "/analyze", { body: { lists: [] } })).status).toBe(422);
  });
});

describe("the saved checks", () => {
  const noAna = deny("no-ana", is("user", "ana"));

  it.each([
    ["drops", []],
    ["renames", [check("d")]],
    ["rewrites", [check("c", { expect: { outcome: "PolicyDenied" } })]],
  ])("judge a file that %s the one that it breaks", async (_, checks) => {
    const { call } = await start();
    await call("POST", "/checks", { body: check("c") });
    const { body } = await call("PUT", "/policy", { body: { rules: [noAna], checks }, headers: ifMatch("*") });
    expect(body).toMatchObject({ code: "NeedsOverride", brokenChecks: [{ id: "c" }] });
  });

  it("are overridden only as far as they were seen", async () => {
    const { save } = await start();
    await save([put("check", check("c"))]);
    const override = ({ covers }) => save([put("rule", noAna)], {}, `?override=agreed&covers=${covers}`);
    const first = await save([put("rule", noAna)]);
    await save([put("check", check("d"))]);
    const second = await override(first);
    expect(idsOf(second.brokenChecks)).toEqual(["c", "d"]);
    expect((await override(second)).revision).toBe(3);
  });

  it("fail from the moment that a scheduled rule breaks them, at their own time of day", async () => {
    let now = Date.parse("2027-03-02T12:00:00Z");
    const { call, save } = await start({ now: () => now });
    await save([put("check", check("c"))]);
    const mornings = { type: "compare", fact: "timeOfDay", op: "between", value: ["08:00", "10:00"] };
    await save(
      [put("rule", { ...deny("later", mornings), effectiveFrom: "2027-03-03T15:00:00Z" })],
      {},
      "?override=planned",
    );
    const passes = async () => (await call("GET", "/checks")).body.results[0].passed;
    expect(await passes()).toBe(true);
    now = Date.parse("2027-03-03T15:00:00Z");
    expect(await passes()).toBe(false);
  });
});

describeOnPostgres("a second instance", (database) => {
  it("knows of a rule or a revocation as soon as it is acknowledged, though no notice reaches it", async () => {
    const location = await database.create();
    const [one, other] = await Promise.all([start(location), start(location)]);
    one.services.store.notify = async () => {};
    await one.save([put("pool", pool()), put("rule", deny("no-ana", is("user", "ana")))]);
    expect((await other.call("POST", "/admissions", { body: request })).status).toBe(403);

    const { id, secret: token } = (await one.call("POST", "/tokens", { body: { name: "ci", role: "viewer" } })).body;
    expect((await other.call("GET", "/session", { token })).status).toBe(200);
    await one.call("DELETE", `/tokens/${id}`);
    expect((await other.call("GET", "/session", { token })).status).toBe(401);
  });

  it("loses nothing while an import, a restore, an editor and polls go on at once", async () => {
    const location = await database.create();
    const [one, other] = await Promise.all([start(location), start(location)]);
    await one.save([put("pool", pool()), put("rule", rule("a"))]);
    await one.save([put("rule", rule("a", { priority: 1 }), 1)]);
    const file = { ...(await one.call("GET", "/policy")).body, rules: [rule("a", { priority: 2 })] };
    const report = statusReport("27000@lic01.example.com", { MATLAB: [10, 3] }).replace("acme", "MLM");
    const statuses = await Promise.all([
      one.call("PUT", "/policy", { body: file }),
      other.call("POST", "/history/2/restore", { body: { undo: true } }),
      other.call("POST", "/edits", { body: { edits: [put("rule", rule("a", { priority: 3 }), 2)] } }),
      one.call("POST", "/polls", { body: report }),
    ]).then((answers) => answers.map(({ status }) => status));
    expect(statuses.pop()).toBe(200);
    expect(statuses.filter((status) => status === 200)).toHaveLength(1);
    for (const { call } of [one, other])
      expect((await call("GET", `${RULES}/a`)).body.priority).toBe([2, 100, 3][statuses.indexOf(200)]);
  });
});
