import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import { describe, expect, it, vi } from "vitest";
import { startReceiver } from "../attention/testing/receiver.ts";
import { startServerProcess } from "../live/testing/server-process.ts";
import { createLog } from "../operation/log.ts";
import { check, idsOf, ifMatch, is, RULES, rule } from "../policy/testing/documents.ts";
import { withExistingStore } from "../store/open-store.ts";
import { describeOnBothDatabases, describeOnPostgres } from "../testing/databases.ts";
import { signedInUser } from "../testing/sign-in.ts";
import { startTestServer } from "../testing/test-server.ts";

const NOON = Date.parse("2027-03-01T12:00:00Z");
const TONIGHT = "2027-03-01T22:00:00.000Z";
const PATIENTLY = { timeout: 20_000 };
const edit = (value, kind = "rule") => ({ kind, id: value.id, value });
const noAna = rule("no-ana", { when: is("user", "ana"), then: [{ kind: "Deny" }] });

async function start(settings = {}, clock = { now: NOON }) {
  const server = await startTestServer({ ...settings, now: () => clock.now });
  const post = async (path, body = undefined, options = {}) =>
    (await server.call("POST", path, { body, ...options })).body;
  const propose = async (edits, title = "A change") =>
    `/proposals/${(await post("/proposals", { title, edits }, { as: "editor" })).id}`;
  const get = async (path) => (await server.call("GET", path)).body;
  const night = async () => {
    clock.now = Date.parse(TONIGHT);
    await server.services.proposals.applyDue();
  };
  return { ...server, post, propose, get, night, saved: () => server.services.policy.current() };
}

describeOnBothDatabases("a proposal", (database) => {
  it("is discussed, approved by someone else, and applied as one revision", async () => {
    const { call, post, get, saved } = await start({ ...(await database.create()), requireApproval: true });
    const body = { title: "Two rules", edits: [edit(rule("a")), edit(rule("b"))] };
    const created = await call("POST", "/proposals", { body, as: "editor" });
    expect(created).toMatchObject({ status: 201, body: { id: "1", state: "open", mayApprove: false } });
    const headers = ifMatch(created.headers.get("ETag"));

    expect((await post("/proposals/1/apply")).code).toBe("NeedsApproval");
    expect((await post("/proposals/1/apply?override=hurry", undefined, { as: "editor" })).code).toBe("NeedsApproval");
    expect((await post("/proposals/1/approve", undefined, { headers, as: "editor" })).status).toBe(403);
    expect((await post("/proposals/1/approve")).status).toBe(428);
    expect((await post("/proposals/1/approve", undefined, { headers: ifMatch("*") })).status).toBe(428);
    expect((await post("/proposals/1/comments", { text: "Why b?" })).comments).toMatchObject([
      { by: "token:admin", text: "Why b?" },
    ]);
    expect((await post("/proposals/1/approve", undefined, { headers })).state).toBe("approved");

    const keyed = { as: "editor", headers: { "Idempotency-Key": "k" } };
    for (const _ of [1, 2])
      expect(await post("/proposals/1/apply", undefined, keyed)).toMatchObject({
        state: "applied",
        applied: { revision: 1 },
      });
    expect(idsOf(saved().rules)).toEqual(["a", "b"]);
    expect(await get("/history/1")).toMatchObject({
      actor: expect.stringMatching(/^token:editor/),
      proposal: { id: "1", title: "Two rules", authors: [created.body.author] },
      approvedBy: ["token:admin"],
    });
    expect((await post("/proposals/1/apply")).code).toBe("ProposalEnded");
    expect((await get("/proposals/1/review?findings=false")).counts.added).toBe(2);
    expect((await get("/proposals?state=active")).proposals).toEqual([]);
  });

  it("is applied at its time after a restart, or at once if that time has passed", async () => {
    const location = await database.create();
    const first = await start(location);
    const path = await first.propose([edit(rule("a"))]);
    expect(await first.post(`${path}/apply`, { at: "2027-03-01T23:00+01:00" })).toMatchObject({
      state: "scheduled",
      scheduled: { at: TONIGHT },
    });
    await first.services.proposals.applyDue();
    expect(first.saved().revision).toBe(0);
    await first.close();

    const second = await start(location, { now: Date.parse(TONIGHT) + 3_600_000 });
    await vi.waitFor(async () => expect((await second.get(path)).state).toBe("applied"), PATIENTLY);
    expect(second.saved()).toMatchObject({ revision: 1, rules: [{ id: "a" }] });
  });

  it("is whole or absent after kill -9", { timeout: 120_000 }, async () => {
    const location = await database.create();
    const doomed = await startServerProcess(location);
    const edits = Array.from({ length: 3000 }, (_, index) => edit(rule(`r${index}`)));
    await doomed.call("POST", "/proposals", { body: { title: "Many", edits } });
    const applying = doomed.call("POST", "/proposals/1/apply").catch(() => {});
    await changesAreBeingStored(location, applying);
    await doomed.kill();

    const { get, post, saved } = await start(location);
    const { state } = await get("/proposals/1");
    expect([state, saved().rules.length]).toBeOneOf([
      ["open", 0],
      ["applied", 3000],
    ]);
    await post("/proposals/1/apply");
    expect(saved()).toMatchObject({ revision: 1, rules: { length: 3000 } });
  });
});

/** Watches the store from outside until the write is under way, or over. */
async function changesAreBeingStored(location, applying) {
  let isOver = false;
  void applying.then(() => {
    isOver = true;
  });
  await withExistingStore({ ...location }, createLog({ logLevel: "silent" }), async ({ db, dialect }) => {
    const sign =
      dialect === "sqlite"
        ? sql`select 1 from revision_changes limit 1`
        : sql`select 1 from pg_stat_activity where query like 'insert into "revision_changes"%'`;
    while (!isOver && (await sign.execute(db)).rows.length === 0) await setImmediate();
  });
}

describe("a proposal", () => {
  it("refuses invalid edits at their path", async () => {
    const { post } = await start();
    await post("/lists", { id: "l", values: [] });
    await post(RULES, rule("user", { when: { type: "compare", fact: "user", op: "in", value: { list: "l" } } }));
    const paths = async (edits) => (await post("/proposals", { title: "t", edits })).errors.map(({ path }) => path);
    expect(await paths([edit(rule("a", { priority: "high" }))])).toEqual(["edits.0.value.priority"]);
    expect(await paths([{ kind: "list", id: "l", value: null }])).toEqual(["edits.0.value"]);
    for (const id of ["usre", "baseline-capacity-guard"])
      expect(await paths([edit(rule("a")), { kind: "rule", id, value: null }])).toEqual(["edits.1.id"]);
    expect(await paths([])).toEqual(["edits"]);
  });

  it("loses its approvals and its schedule when rewritten, and its editor cannot approve it", async () => {
    const server = await start();
    const { call, post, propose, night, saved } = server;
    const bo = (await signedInUser(server, "bo", "editor")).options;
    const asBo = (etag) => ({ ...bo, headers: { ...bo.headers, ...ifMatch(etag) } });
    const path = await propose([edit(rule("a"))]);
    await post(`${path}/approve`, undefined, asBo('"1"'));
    await post(`${path}/apply`, { at: TONIGHT });

    const body = { ...(await call("GET", path)).body, title: "Better" };
    expect((await call("PUT", path, { body })).status).toBe(428);
    expect((await call("PUT", path, { body, ...asBo('"1"') })).body).toMatchObject({
      state: "open",
      approvals: [],
      editors: ["bo"],
    });
    expect((await post(`${path}/approve`, undefined, asBo('"2"'))).status).toBe(403);
    expect((await post(`${path}/approve`, undefined, { headers: ifMatch('"1"') })).status).toBe(412);
    await night();
    expect(saved().revision).toBe(0);
  });

  it("conflicts only over its own documents, and a new title does not hide that", async () => {
    const { call, post, propose, get, saved } = await start();
    await post(RULES, rule("a"));
    const edits = [edit(rule("a", { priority: 1 })), edit(rule("b"))];
    const [path, other] = [await propose(edits), await propose([edit(rule("a", { priority: 2 }))])];
    await post(RULES, rule("unrelated"));
    expect((await post(`${other}/apply`)).state).toBe("applied");

    await call("PUT", path, { body: { title: "Again", edits }, headers: ifMatch('"1"') });
    expect((await get("/proposals")).proposals.map(({ conflicted }) => conflicted)).toEqual([false, true]);
    expect(await post(`${path}/apply`)).toMatchObject({
      status: 409,
      code: "Conflict",
      conflicts: [{ id: "a", version: 3 }],
    });
    expect(saved().revision).toBe(3);
    await call("PUT", path, { body: { title: "Merged", edits, basedOn: 3 }, headers: ifMatch('"2"') });
    expect((await post(`${path}/apply`)).state).toBe("applied");
  });

  it("is not scheduled for the past, and not applied once closed or unscheduled", async () => {
    const { post, propose, night, saved } = await start();
    const paths = [await propose([edit(rule("a"))]), await propose([edit(rule("b"))])];
    expect((await post(`${paths[0]}/apply`, { at: "2026-03-01T22:00:00Z" })).errors).toMatchObject([{ path: "at" }]);
    for (const path of paths) await post(`${path}/apply`, { at: TONIGHT });
    expect([(await post(`${paths[0]}/close`)).state, (await post(`${paths[1]}/unschedule`)).state]).toEqual([
      "closed",
      "open",
    ]);
    await night();
    expect(saved().revision).toBe(0);
  });

  it("returns to open, and says so, if by its time it breaks a check that its override did not cover", async () => {
    const { received, webhookUrl } = await startReceiver();
    const { url, tokenFor, post, propose, get, night } = await start({ webhookUrl });
    await post("/checks", check("c"));
    const path = await propose([edit(noAna)]);
    expect((await get(`${path}/review?findings=false`)).checks).toMatchObject([{ id: "c", passed: false }]);
    expect((await post(`${path}/apply`, { at: TONIGHT })).code).toBe("NeedsOverride");
    await post(`${path}/apply?override=agreed`, { at: TONIGHT });
    await post("/checks", check("d"));
    await night();

    expect(await get(path)).toMatchObject({ state: "open", failure: { code: "NeedsOverride" } });
    const metrics = await fetch(`${url}/metrics`, { headers: { Authorization: `Bearer ${await tokenFor("viewer")}` } });
    expect(await metrics.text()).toMatch(/^usher_proposals_failed 1$.*^usher_proposal_schedule_failures_total 1$/ms);
    await vi.waitFor(
      () =>
        expect(received.map(({ event }) => event).filter((event) => !event.startsWith("attention."))).toEqual([
          "proposal.opened",
          "schedule.failed",
        ]),
      PATIENTLY,
    );
  });
});

describe("a proposal's status", () => {
  it("foresees a conflict with a later save, or with a proposal that is due first", async () => {
    const { call, post, propose, get, night } = await start();
    const list = (...values) => ({ id: "staff", values });
    await post("/lists", list("ana"));
    const [late, early] = [await propose([edit(list("bo"), "list")]), await propose([edit(list("cy"), "list")], "Cy")];
    const other = await propose([edit(rule("a"))]);
    for (const path of [late, other]) await post(`${path}/apply`, { at: TONIGHT });
    const obstacles = async () => (await get("/proposals")).proposals.map(({ scheduled }) => scheduled?.obstacle?.code);
    expect(await obstacles()).toEqual([undefined, undefined, undefined]);

    await post(`${early}/apply`, { at: "2027-03-01T18:00:00Z" });
    expect((await get(late)).scheduled.obstacle.detail).toMatch(/^Proposal 2, “Cy”.* changes staff too/);
    await call("POST", RULES, { body: rule("a", { priority: 1 }) });
    const foreseen = await obstacles();
    expect(foreseen).toEqual(["Conflict", undefined, "Conflict"]);
    await night();
    expect((await get("/proposals")).proposals.map(({ failure }) => failure?.code)).toEqual(foreseen);
  });

  it("foresees a check that it will break", async () => {
    const { post, propose, get } = await start();
    const path = await propose([edit(noAna)]);
    await post(`${path}/apply`, { at: TONIGHT });
    await post("/checks", check("c"));
    expect((await get(path)).scheduled.obstacle.code).toBe("NeedsOverride");
  });

  it("names no revision where applying changed nothing", async () => {
    const { post, propose } = await start();
    await post(RULES, rule("a"));
    const { applied } = await post(`${await propose([edit(rule("a"))])}/apply`);
    expect(applied).toEqual({ by: "token:admin", at: new Date(NOON).toISOString() });
  });

  it("is never 412 for a caller who sent no If-Match", async () => {
    const { call, propose } = await start();
    const path = await propose([edit(rule("a"))]);
    const moves = [1, 2, 3, 4].map((day) => call("POST", `${path}/apply`, { body: { at: `2027-04-0${day}T00:00Z` } }));
    for (const { status } of await Promise.all(moves)) expect(status).toBeOneOf([200, 409]);
  });

  it("shows a reviewer the characters that would reverse a name", async () => {
    const { propose, get } = await start();
    const path = await propose([edit(rule("a", { when: is("user", "eve\u202eana") }))]);
    expect((await get(`${path}/review?findings=false`)).changes[0].after.sentence).toContain("eve\\u202eana");
  });
});

describeOnBothDatabases("an approval", (database) => {
  async function startApproved() {
    const server = await start({ ...(await database.create()), requireApproval: true });
    const dan = (await signedInUser(server, "dan", "editor")).options;
    const path = await server.propose([edit(rule("a"))]);
    await server.post(`${path}/approve`, undefined, { ...dan, headers: { ...dan.headers, ...ifMatch('"1"') } });
    const account = `/users/${(await server.get("/users")).users.find(({ name }) => name === "dan").id}`;
    return { ...server, path, dan, account };
  }

  it.each([
    ["removed", "DELETE", undefined],
    ["made a viewer", "PATCH", { role: "viewer" }],
  ])("lapses when its giver is %s", async (_, method, body) => {
    const { call, post, get, night, saved, path, account } = await startApproved();
    await post(`${path}/apply`, { at: TONIGHT });
    await call(method, account, { body });
    expect(await get(path)).toMatchObject({ approvals: [], scheduled: { obstacle: { code: "NeedsApproval" } } });
    await night();
    expect(await get(path)).toMatchObject({ state: "open", failure: { code: "NeedsApproval" } });
    expect(saved().revision).toBe(0);
  });

  it("covers the time once one is set, which only an approver can move", async () => {
    const { post, path, dan } = await startApproved();
    const [author, sooner] = [{ as: "editor" }, { at: "2027-03-01T13:00:00.000Z" }];
    await post(`${path}/apply`, { at: TONIGHT }, author);
    for (const body of [sooner, undefined])
      expect((await post(`${path}/apply`, body, author)).code).toBe("NeedsApproval");
    expect(await post(`${path}/apply`, sooner, dan)).toMatchObject({ scheduled: sooner, approvals: [{ by: "dan" }] });
    expect(await post(`${path}/unschedule`, undefined, author)).toMatchObject({ state: "open", approvals: [] });
  });

  it("outlasts a save that changes nothing, and history finds each person", async () => {
    const { call, post, get, path } = await startApproved();
    const body = await get(path);
    expect((await call("PUT", path, { body, headers: ifMatch('"1"') })).body).toEqual(body);
    await post(`${path}/apply`);
    for (const name of ["editor", "dan", "admin"]) expect((await get(`/history?q=${name}`)).entries).toHaveLength(1);
  });
});

it("an admin's reason for skipping approval lapses with the admin", async () => {
  const server = await start({ requireApproval: true });
  const { id, secret } = await server.post("/tokens", { name: "leaver", role: "admin" });
  const path = await server.propose([edit(rule("a"))]);
  const asLeaver = { token: secret };
  expect((await server.post(`${path}/apply?override=go`, { at: TONIGHT }, asLeaver)).scheduled.by).toBe("token:leaver");
  await server.call("DELETE", `/tokens/${id}`);
  await server.night();
  expect((await server.get(path)).failure.code).toBe("NeedsApproval");
});

describeOnPostgres("two instances", (database) => {
  it("apply each scheduled proposal once, and announce a failure once", async () => {
    const { received, webhookUrl } = await startReceiver();
    const [settings, clock] = [{ ...(await database.create()), webhookUrl }, { now: NOON }];
    const [one, other] = await Promise.all([start(settings, clock), start(settings, clock)]);
    for (const [priority, id] of ["a", "b", "c", "a"].entries()) {
      await other.post(`${await one.propose([edit(rule(id, { priority }))])}/apply`, { at: TONIGHT });
    }
    await Promise.all([one.night(), other.night()]);
    expect((await other.get("/proposals")).proposals.map(({ state }) => state)).toEqual([
      "open",
      "applied",
      "applied",
      "applied",
    ]);
    expect((await one.get("/history")).entries.map(({ proposal }) => proposal.id)).toEqual(["3", "2", "1"]);
    await vi.waitFor(
      () =>
        expect(received.filter(({ event }) => event === "schedule.failed")).toMatchObject([
          { proposal: { id: "4", failure: { code: "Conflict" } } },
        ]),
      PATIENTLY,
    );
  });
});

describeOnBothDatabases("a request that is repeated with its key", (database) => {
  it("opens one proposal", async () => {
    const server = await start(await database.create());
    const headers = { "Idempotency-Key": "k1" };
    const open = (title) => server.post("/proposals", { title, edits: [edit(noAna)] }, { headers });
    const [first, second] = await Promise.all([open("Once"), open("Once")]);
    expect([first.id, second.id, first.receipt]).toEqual(["1", "1", undefined]);
    expect((await open("Another")).code).toBe("KeyReused");
    expect((await server.get("/proposals")).proposals).toHaveLength(1);
  });
});
