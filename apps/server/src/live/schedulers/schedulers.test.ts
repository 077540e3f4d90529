import { describe, expect, it } from "vitest";
import { is, LIC01, request, reservation } from "../../policy/testing/documents.ts";
import { describeOnPostgres } from "../../testing/databases.ts";
import { always, HOUR, MINUTE, onSqlite, poolOf, type Site, START, startSite } from "../testing/site.ts";

const pending = (id: string, ...requests: object[]) => ({
  id,
  requests: (requests.length ? requests : [{}]).map((each) => ({ ...request, ...each })),
});
const call = (site: Site, route: string, body: object, name = "slurm") =>
  site.hook("POST", `/schedulers/${name}/${route}`, { body });
const round = async (site: Site, waiting: object[], fields = {}, name?: string) =>
  (await call(site, "round", { version: `${waiting.length}`, waiting, pools: ["MLM:MATLAB"], ...fields }, name)).body;
const stopped = ({ stopped }) =>
  Object.fromEntries(stopped.flatMap(({ ids, reason }) => ids.map((id) => [id, reason.code])));

describe("an agent's round", () => {
  it("stops only what a rule stops where a count tells all, and frees the seats of ended jobs at once", async () => {
    const site = await startSite(onSqlite, poolOf([{ total: 10, consumed: 7 }]));
    await site.addRule(always("cap", "Limit", { seats: 2, per: "user" }));
    expect((await call(site, "start", pending("0"))).body).toMatchObject({
      admissions: [{ server: LIC01, state: "started" }],
    });
    const waiting = [pending("1"), pending("2"), ...["bo", "cy", "di"].map((user) => pending(user, { user }))];
    const first = await round(site, waiting);
    expect(first).toMatchObject({ holding: [{ id: "0", attempt: 0 }], usable: { "MLM:MATLAB": 3 } });
    expect(stopped(first)).toEqual({ 2: "limit" });
    expect((await call(site, "round", { version: "5", ended: [{ id: "0" }] })).body).toMatchObject({
      holding: [],
      stopped: [],
    });
    expect((await call(site, "round", { version: "other" })).body.code).toBe("UnknownVersion");
  });

  it("hands out the seats itself where it matters who gets them, and never one seat to two schedulers", async () => {
    const site = await startSite(onSqlite, poolOf([3]), poolOf([1], "Simulink"));
    await site.save("POST", "/reservations", reservation("apollo"));
    const waiting = [
      pending("1"),
      pending("2"),
      pending("3", { project: "apollo" }),
      pending("4", { feature: "Simulink" }),
    ];
    expect(stopped(await round(site, waiting))).toEqual({ 2: "reserved" });
    site.clock.now += 1000;
    expect(stopped(await round(site, [pending("9", { feature: "Simulink" })], {}, "lsf"))).toEqual({ 9: "full" });
    for (const id of [3, 2, 0]) expect((await call(site, "start", waiting[id] as object)).status).toBe(200);
  });

  it("plans a pool that the scheduler counts under two names, and tells the next job its place", async () => {
    const site = await startSite(onSqlite, poolOf([20]));
    const waiting = ["1", "2"].map((id) => pending(id, { seats: 12 }));
    expect(stopped(await round(site, waiting))).toEqual({});
    expect(stopped(await round(site, waiting, { aliased: ["MLM:MATLAB"] }))).toEqual({ 2: "full" });
    await call(site, "start", waiting[0] as object);
    const text = "It is number 1 in line for MLM:MATLAB.";
    expect((await round(site, waiting.slice(1))).places).toEqual([{ id: "2", text }]);
    expect((await round(site, waiting.slice(1), { namesHolders: true })).places).toEqual([
      { id: "2", text: `${text} MLM:MATLAB is held by ${request.user} (12 in jobs).` },
    ]);
  });

  it("lets through only the jobs whose tokens are there, and counts each product's seats by them", async () => {
    const product = (feature: string, seats: number) => ({
      ...poolOf([{}], feature),
      draws: [{ feature: "units", seats }],
    });
    const site = await startSite(onSqlite, poolOf([20], "units"), product("cfd", 8), product("fea", 5));
    const waiting = ["cfd", "fea", "cfd", "fea"].map((feature, id) => pending(`${id}`, { feature }));
    const pools = ["MLM:cfd", "MLM:fea"];
    const first = await round(site, waiting, { pools });
    expect([stopped(first), first.usable]).toEqual([{ 2: "full" }, { "MLM:cfd": 2, "MLM:fea": 4 }]);
    for (const id of [3, 1, 0]) expect((await call(site, "start", waiting[id] as object)).status).toBe(200);
    expect((await round(site, [], { pools })).usable).toEqual({ "MLM:cfd": 1, "MLM:fea": 2 });
    expect((await call(site, "start", waiting[2] as object)).status).toBe(409);
  });

  it("sets seats aside for an overdue job, which the scheduler's count would let starve", async () => {
    const site = await startSite(onSqlite, poolOf([4]));
    await call(site, "start", pending("0", { seats: 2 }));
    const waiting = [pending("large", { seats: 3 }), pending("small")];
    expect(stopped(await round(site, waiting))).toEqual({});
    await site.pass(HOUR);
    expect(stopped(await round(site, waiting))).toEqual({ large: "full", small: "setAside" });
  });

  it("gives free seats to those below their share before a department whose desktops fill its own", async () => {
    const site = await startSite(onSqlite, poolOf([10]));
    for (const [user, pct] of Object.entries({ a: 50, b: 30, c: 20 }))
      await site.addRule({ ...always(`share-${user}`, "Limit", { pct, borrow: true }), when: is("user", user) });
    const checkouts = [{ user: "a", host: "pc1", seats: 6 }];
    const features = [{ vendor: "MLM", feature: "MATLAB", total: 10, inUse: 6, checkouts }];
    await site.live.applyPoll([{ server: LIC01, at: START, staleAfterMs: HOUR, features }]);
    const waiting = ["a1", "a2", "b1", "b2", "c1", "c2"].map((id) => pending(id, { user: id[0] }));
    expect(Object.keys(stopped(await round(site, waiting)))).toEqual(["a1", "a2"]);
  });

  it("lets a dependent job go only on what the ready ones leave, and does not list it as waiting", async () => {
    const site = await startSite(onSqlite, poolOf([9]));
    await site.addRule(always("cap", "Limit", { seats: 2, per: "user" }));
    const waiting = [...["1", "2"].map((id) => ({ ...pending(id), stage: "dependent" })), pending("3")];
    expect(stopped(await round(site, waiting))).toEqual({ 2: "limit" });
    expect(await site.queue()).toMatchObject([{ job: { id: "3" } }]);
  });

  it("counts a job's wait from the round that first listed it, across a restart", async () => {
    const site = await startSite(onSqlite, poolOf([1]));
    await site.addRule({
      ...always("later", "Wait"),
      when: { type: "compare", fact: "minutesWaited", op: "lt", value: 5 },
    });
    const waiting = [{ ...pending("1"), timeLimitMs: HOUR }];
    expect(stopped(await round(site, waiting))).toEqual({ 1: "wait" });
    await site.restart();
    await site.pass(5 * MINUTE);
    expect(stopped(await round(site, waiting))).toEqual({});
    await round(site, []);
    expect((await call(site, "start", waiting[0] as object)).status).toBe(200);
    expect((await site.traffic(START, START + MINUTE)).requests).toMatchObject([
      { atMs: 0, recordedWaitMs: 5 * MINUTE, timeLimitMs: HOUR },
    ]);
  });

  it("lets no more through than a throttle can start", async () => {
    const site = await startSite(onSqlite, poolOf([9]));
    await site.addRule(always("pace", "Throttle", { maxPerSecond: 1, maxHoldSeconds: 2 }));
    expect(
      stopped(
        await round(
          site,
          ["1", "2", "3"].map((id) => pending(id)),
        ),
      ),
    ).toEqual({ 3: "throttle" });
  });

  it("shows the scheduler's jobs in the queue until its agent falls silent", async () => {
    const site = await startSite(onSqlite, poolOf([1]), poolOf([1], "Simulink"));
    await call(site, "start", { ...pending("0"), timeLimitMs: HOUR });
    await round(site, [pending("1"), pending("2", { feature: "Simulink" })]);
    expect(await site.queue()).toMatchObject([
      {
        job: { id: "1" },
        waitsIn: "slurm",
        position: 1,
        reason: { code: "full" },
        startsBy: new Date(START + HOUR).toISOString(),
      },
      { job: { id: "2" }, position: 1, reason: { code: "scheduler" } },
    ]);
    await site.pass(5 * MINUTE);
    expect(await site.queue()).toEqual([]);
    expect((await site.get("/live/agents")).agents).toMatchObject([
      { scheduler: "slurm", lastHeardAt: new Date(START).toISOString(), silent: true, running: 1 },
    ]);
    await site.server.call("DELETE", "/live/agents/slurm");
    expect((await site.get("/live/agents")).agents).toEqual([]);
  });
});

describe("a scheduler's hooks", () => {
  it("start a job with all its seats or none, and pass over pools that Usher does not manage", async () => {
    const site = await startSite(onSqlite, poolOf([1]), poolOf([0], "Simulink"));
    expect((await call(site, "start", pending("1", {}, { feature: "Simulink" }))).status).toBe(409);
    for (const _ of ["first", "repeated"]) {
      expect((await call(site, "start", pending("2", {}, { feature: "gone" }))).body).toMatchObject({
        admissions: [{ feature: "MATLAB" }],
        unknownPools: ["MLM:gone"],
      });
    }
    expect((await call(site, "start", pending("3", { feature: "gone" }))).body.admissions).toEqual([]);
  });

  it("turn a submission away only if every option is denied", async () => {
    const site = await startSite(onSqlite, poolOf([0]));
    await site.addRule({ ...always("no-debug", "Deny"), when: is("queue", "debug") });
    const [debug, batch] = ["debug", "batch"].map((queue) => [{ ...request, queue }]);
    expect((await call(site, "check", { options: [debug, batch] })).status).toBe(200);
    expect((await call(site, "check", { options: [debug] })).body.ruleId).toBe("no-debug");
  });

  it("keep a job waiting when a rule needs an address that could not be looked up", async () => {
    const site = await startSite(onSqlite, poolOf([5]), poolOf([5], "Simulink"));
    const network = { type: "compare", fact: "clientHost", op: "inNetwork", value: "10.9.0.0/16" };
    await site.addRule({
      ...always("abroad", "Deny"),
      when: { type: "allOf", items: [is("feature", "MATLAB"), network] },
    });
    const waiting = [pending("1"), pending("2", { clientAddress: "10.1.0.1" }), pending("3", { feature: "Simulink" })];
    expect(stopped(await round(site, waiting))).toEqual({ 1: "AddressUnknown" });
    expect(await call(site, "start", pending("1"))).toMatchObject({
      status: 409,
      body: { code: "AddressUnknown", ruleId: "abroad" },
    });
  });
});

describeOnPostgres("two instances", (database) => {
  it("both show what an agent told one of them", async () => {
    const one = await startSite(database, poolOf([0]));
    const two = await one.sibling();
    await round(one, [pending("1")]);
    expect(await two.queue()).toEqual(await one.queue());
    expect((await two.get("/live/agents")).agents).toMatchObject([{ scheduler: "slurm", pending: 1 }]);
  });
});
