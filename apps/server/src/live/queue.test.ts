import { describe, expect, it } from "vitest";
import { is, LIC01, RULES, request } from "../policy/testing/documents.ts";
import { describeOnBothDatabases, describeOnPostgres } from "../testing/databases.ts";
import { always, HOUR, job, MINUTE, onSqlite, poolOf, type Site, START, startSite } from "./testing/site.ts";

const users = async (site: Site, query?: string) => (await site.queue(query)).map(({ user }) => user);
const longPoll = { headers: { Prefer: "respond-async, WAIT=600" } };

describeOnBothDatabases("the queue", (database) => {
  it("orders by priority and then arrival, survives a restart, and answers a repeat once the seats are free", async () => {
    const site = await startSite(database, poolOf([1]));
    const running = await site.run();
    const first = await site.wait("bo");
    expect(first).toMatchObject({ status: 202, body: { state: "waiting", position: 1, reason: { code: "full" } } });
    await site.wait("cy");
    await site.tidy();
    expect((await site.wait("urgent", { priority: 5 })).body.position).toBe(1);
    await site.restart();
    expect(await users(site)).toEqual(["urgent", "bo", "cy"]);
    expect((await site.wait("bo")).body).toMatchObject({ id: first.body.id, position: 2 });
    expect(await site.metrics()).toContain('usher_jobs_waiting{pool="MLM:MATLAB"} 3');

    await site.hook("DELETE", "/jobs/slurm/urgent");
    await site.release(running);
    expect((await site.admit({ priority: 9 })).status).toBe(409);
    await site.restart();
    expect(await site.wait("bo")).toMatchObject({ status: 201, body: { id: first.body.id, server: LIC01 } });
    expect((await site.get("/stats")).decisions).toMatchObject({ Admitted: 1, NoCapacity: 4 });
  });

  it("answers a caller on the line as soon as it has its seats, or is taken out of the queue", async () => {
    const site = await startSite(database, poolOf([1]));
    const running = await site.run();
    const lucky = site.wait("bo", {}, longPoll);
    await expect.poll(() => users(site)).toEqual(["bo"]);
    const unlucky = site.wait("cy", {}, longPoll);
    await expect.poll(() => users(site)).toEqual(["bo", "cy"]);
    await site.release(running);
    expect((await lucky).status).toBe(201);
    await site.server.call("DELETE", `/live/holders/${(await site.queue())[0]?.id}`, { as: "editor" });
    expect((await unlucky).status).toBe(404);
  });

  it("drops a silent caller and frees unclaimed seats, but not for the time that Usher was down", async () => {
    const site = await startSite(database, poolOf([1]));
    const running = await site.run();
    for (const name of ["unclaimed", "silent", "patient"]) await site.wait(name);
    await site.release(running);
    await site.server.close();
    site.clock.now += HOUR / 2;
    await site.restart();
    await site.pass(2 * MINUTE);
    expect((await site.wait("patient")).body.position).toBe(2);
    await site.pass(MINUTE);
    expect((await site.wait("patient")).status).toBe(201);
    await site.pass(10 * MINUTE);
    expect(await users(site)).toEqual([]);
    expect((await site.get("/live/holders")).holders).toMatchObject([{ user: "patient" }]);
  });
});

describeOnPostgres("the queue of two instances", (database) => {
  it("hands a seat that is freed on one to a caller on the line to the other", async () => {
    const one = await startSite(database, poolOf([1]));
    const two = await one.sibling();
    const running = await one.run();
    const answer = two.wait("bo", {}, longPoll);
    await expect.poll(() => users(one)).toEqual(["bo"]);
    await one.release(running);
    expect((await answer).status).toBe(201);
  });
});

describe("a waiting job", () => {
  it("needs a name, and is told which field is wrong", async () => {
    const site = await startSite(onSqlite, poolOf([1]));
    for (const [fields, path] of [
      [{ wait: true }, "wait"],
      [{ wait: true, job: job("1"), timeLimitMs: -1 }, "timeLimitMs"],
      [{ wait: true, job: job("1"), priority: 0.5 }, "priority"],
    ] as const) {
      expect(await site.admit(fields)).toMatchObject({ status: 422, body: { errors: [{ path }] } });
    }
    expect((await site.admit({ wait: true, seats: 2 }, "key")).body.reason.code).toBe("tooLarge");
    expect((await site.wait("lost", { feature: "none" })).status).toBe(404);
  });

  it("is answered 202 when its wait runs out, or the server stops", async () => {
    const site = await startSite(onSqlite, poolOf([0]));
    expect((await site.wait("bo", {}, { headers: { Prefer: "wait=1" } })).status).toBe(202);
    const answer = site.wait("cy", {}, longPoll);
    await expect.poll(() => users(site)).toEqual(["bo", "cy"]);
    await site.restart();
    expect((await answer).status).toBe(202);
  });

  it("keeps its place under a mistaken Deny, and starts when the rule goes", async () => {
    const site = await startSite(onSqlite, poolOf([1]));
    const running = await site.run();
    await site.wait("bo");
    await site.addRule({ ...always("oops", "Deny"), when: is("user", "bo") });
    await site.release(running);
    expect((await site.wait("bo")).body).toMatchObject({
      position: 1,
      reason: { code: "PolicyDenied", ruleId: "oops" },
    });
    const answer = site.wait("bo", {}, longPoll);
    await site.server.call("DELETE", `${RULES}/oops`, { headers: { "If-Match": "*" } });
    expect((await answer).status).toBe(201);
  });

  it("starts at the minute that its rule waits for, with no call to prompt it", async () => {
    const site = await startSite(onSqlite, poolOf([1]));
    await site.addRule({
      ...always("later", "Wait"),
      when: { type: "compare", fact: "minutesWaited", op: "lt", value: 2 },
    });
    expect((await site.wait("bo")).body.reason).toMatchObject({ code: "wait", ruleId: "later" });
    await site.pass(2 * MINUTE);
    const [called] = (await site.get("/live/decisions")).decisions;
    expect(called).toMatchObject({ step: "queue", outcome: "Admitted", job: { id: "bo" } });
    expect((await site.get(`/live/decisions/${called.id}`)).trace.decision.outcome).toBe("Admitted");
  });

  it("has seats set aside once overdue, which only a job that ends in time may use", async () => {
    const site = await startSite(
      { create: async () => ({ ...(await onSqlite.create()), overtakeMs: MINUTE }) },
      poolOf([3]),
    );
    await site.run({ seats: 2, timeLimitMs: HOUR });
    const { id } = (await site.wait("big", { seats: 3 })).body;
    await site.pass(MINUTE);
    expect((await site.wait("long")).body.reason).toMatchObject({ code: "setAside", jobId: id });
    const [refusal] = (await site.get("/live/decisions")).decisions;
    expect((await site.get(`/live/decisions/${refusal.id}`)).trace.decision.cause).toBe("setAside");
    expect((await site.wait("short", { timeLimitMs: MINUTE })).status).toBe(201);
    expect(await site.queue("?search=BIG")).toMatchObject([
      { id, overdue: true, since: new Date(START).toISOString(), startsBy: new Date(START + HOUR).toISOString() },
    ]);
  });

  it("takes a new priority from a repeat, and keeps its wait and its id", async () => {
    const site = await startSite(onSqlite, poolOf([0]));
    await site.wait("bo");
    const { id } = (await site.wait("cy")).body;
    await site.pass(MINUTE);
    expect((await site.wait("cy", { priority: 1 })).body).toMatchObject({ id, position: 1 });
    expect((await site.wait("cy", { wait: false })).status).toBe(409);
    await site.restart();
    expect((await site.queue())[0]).toMatchObject({ id, priority: 1, since: new Date(START).toISOString() });
  });

  it("returns to its place when its server is down at dispatch", async () => {
    const site = await startSite(onSqlite, poolOf([1]));
    const { id } = (await site.wait("bo")).body;
    await site.wait("cy");
    await site.setPools(poolOf([{ total: 1, healthy: false }]));
    expect(await site.dispatch(id)).toMatchObject({ status: 409, body: { state: "waiting" } });
    expect(await users(site)).toEqual(["bo", "cy"]);
    await site.setPools(poolOf([1]));
    expect((await site.wait("bo")).status).toBe(201);
  });

  it("of several licences is listed under each pool, and gives all back if it leaves before it has heard", async () => {
    const site = await startSite(onSqlite, poolOf([1]), poolOf([1], "Simulink"));
    const running = await site.run({ feature: "Simulink" });
    await site.wait("cy", { feature: "Simulink", seats: 2 });
    const { id } = (await site.batch([{}, { feature: "Simulink" }], { wait: true, job: job("both") })).body;
    expect(await site.queue("?pool=MLM:MATLAB")).toMatchObject([{ id, position: 1 }]);
    expect(await site.get("/queue?pool=MLM:Simulink&search=both&limit=1")).toMatchObject({
      total: 1,
      waiting: [{ position: 2 }],
    });
    await site.release(running);
    expect((await site.get("/live/holders")).total).toBe(2);
    await site.release(id);
    expect((await site.get("/live/holders")).total).toBe(0);
  });

  it("is recorded from when it asked, with its priority, its time limit and its other licences", async () => {
    const site = await startSite(onSqlite, poolOf([1]), poolOf([1], "Simulink"));
    const running = await site.run();
    await site.pass(MINUTE);
    const ask = () =>
      site.batch([{ user: "bo" }, { user: "bo", feature: "Simulink" }], {
        wait: true,
        job: job("1"),
        priority: 3,
        timeLimitMs: HOUR,
      });
    await ask();
    const quitter = (await site.wait("quitter")).body.id;
    await site.pass(MINUTE);
    await site.release(quitter);
    await site.release(running);
    const { admissions } = (await ask()).body;
    for (const { id } of admissions) await site.dispatch(id);
    await site.pass(5 * MINUTE);
    await site.hook("DELETE", "/jobs/slurm/1");

    const both = {
      job: admissions[0].id,
      atMs: MINUTE,
      priority: 3,
      timeLimitMs: HOUR,
      recordedWaitMs: MINUTE,
      durationMs: 5 * MINUTE,
    };
    expect((await site.traffic(START, START + HOUR)).requests).toMatchObject([
      { ...request, atMs: 0, recordedWaitMs: 0 },
      { ...both, feature: "MATLAB" },
      { ...both, feature: "Simulink" },
      { user: "quitter", atMs: MINUTE, giveUpMs: MINUTE },
    ]);
  });
});
