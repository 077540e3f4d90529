import { expect, it } from "vitest";
import { is, LIC01, LIC02, request, reservation } from "../policy/testing/documents.ts";
import { describeOnBothDatabases } from "../testing/databases.ts";
import { always, HOUR, poolOf, startSite, statusesOf } from "./testing/site.ts";

describeOnBothDatabases("admissions", (database) => {
  it("reserves seats at admission, consumes them at dispatch and frees them at release", async () => {
    const triad = [LIC01, "b.example.com:27000", "c.example.com:27000"];
    const site = await startSite(database, poolOf([{ total: 10, consumed: 1, triad, manager: "flexlm" }]));
    const { status, body } = await site.admit({ seats: 3 });
    expect([status, body.server]).toEqual([201, LIC01]);
    expect(await site.seats()).toMatchObject({ consumed: 1, reserved: 3, free: 6 });

    for (const _ of ["first", "repeated"]) {
      expect(await site.dispatch(body.id)).toMatchObject({
        status: 200,
        body: { server: LIC01, triad, manager: "flexlm" },
      });
      expect(await site.seats()).toMatchObject({ consumed: 4, reserved: 0 });
    }
    for (const _ of ["first", "repeated"]) {
      expect((await site.release(body.id)).status).toBe(204);
      expect(await site.seats()).toMatchObject({ consumed: 1, reserved: 0 });
    }
    expect((await site.dispatch(body.id)).status).toBe(404);
  });

  it("says why it refuses, in the caller's language, and counts each answer", async () => {
    const site = await startSite(database, poolOf([1]));
    await site.addRule({ ...always("no-bo", "Deny", { reason: "Ask IT" }), when: is("user", "bo") });
    expect(await site.admit({ user: "bo" })).toMatchObject({
      status: 403,
      body: {
        code: "PolicyDenied",
        ruleId: "no-bo",
        reason: "Ask IT",
        detail: "MLM:MATLAB was denied by rule no-bo: Ask IT",
      },
    });
    expect(await site.admit({ seats: 2 })).toMatchObject({
      status: 409,
      body: { code: "NoCapacity", cause: "tooLarge" },
    });
    const unknown = await site.admit({ feature: "matlab" });
    expect([unknown.status, unknown.body.detail]).toEqual([
      404,
      "There is no pool MLM:matlab. Did you mean MLM:MATLAB?",
    ]);
    const japanese = await site.hook("POST", "", {
      body: { ...request, user: "bo" },
      headers: { "Accept-Language": "ja" },
    });
    expect(japanese.body.detail).toContain("拒否");
    expect((await site.get("/stats")).decisions).toMatchObject({
      Admitted: 0,
      PolicyDenied: 2,
      NoCapacity: 1,
      UnknownPool: 1,
    });
  });

  it("names the place of bad input, and keeps awkward names as they are", async () => {
    const site = await startSite(database, poolOf([5]));
    for (const [fields, path] of [
      [{ seats: 0 }, "seats"],
      [{ user: "a\0" }, "user"],
      [{ sets: 1 }, "sets"],
      [{ job: { id: "1" } }, "job.scheduler"],
    ] as const) {
      expect(await site.admit(fields)).toMatchObject({ status: 422, body: { errors: [{ path }] } });
    }
    const users = ["__proto__", "\ud800'%\\", "山田"];
    for (const user of users) expect((await site.admit({ user })).status).toBe(201);
    await site.restart();
    expect((await site.get("/live/holders")).holders.map(({ user }: { user: string }) => user)).toEqual(users);
    expect((await site.release("%00")).status).toBe(204);
  });

  it("admits exactly one of two requests for 3 that arrive together when 4 are free", async () => {
    const site = await startSite(database, poolOf([{ total: 10, consumed: 6 }]));
    expect(statusesOf(await Promise.all([site.admit({ seats: 3 }), site.admit({ seats: 3 })]))).toEqual([201, 409]);
  });

  it("answers a repeated key with the first admission only while its seats are held", async () => {
    const site = await startSite(database, poolOf([1]));
    const [first, second] = await Promise.all([site.admit({}, "k"), site.admit({}, "k")]);
    expect(second).toMatchObject({ status: 201, body: first.body });
    await site.restart();
    expect((await site.admit({}, "k")).body.id).toBe(first.body.id);
    expect(await site.admit({ user: "bo" }, "k")).toMatchObject({
      status: 422,
      body: { code: "IdempotencyKeyReused", errors: [{ path: "Idempotency-Key" }] },
    });

    await site.release(first.body.id);
    await site.admit({ user: "bo" });
    expect((await site.admit({}, "k")).status).toBe(409);
  });

  it("gives a batch all of its seats or none, and a refused one does not move the round-robin", async () => {
    const site = await startSite(database, poolOf([2, 2]), poolOf([1], "Simulink"));
    await site.addRule(always("spread", "RoundRobin"));
    expect(await site.batch([{}, { feature: "Simulink" }, { feature: "Simulink" }])).toMatchObject({
      status: 409,
      body: { code: "NoCapacity", feature: "Simulink", index: 2 },
    });
    expect((await site.get("/live/holders")).total).toBe(0);

    const { status, body } = await site.batch([{}, {}, { feature: "Simulink" }]);
    expect([status, ...body.admissions.map(({ server }: { server: string }) => server)]).toEqual([
      201,
      LIC01,
      LIC02,
      LIC01,
    ]);
  });

  it("lets a later request of a batch see the user's earlier ones", async () => {
    const site = await startSite(database, poolOf([10]));
    await site.addRule({ ...always("cap", "Deny"), when: { type: "compare", fact: "userSeats", op: "gt", value: 3 } });
    await site.admit();
    expect(await site.batch([{ seats: 2 }, {}])).toMatchObject({ status: 403, body: { index: 1 } });
  });

  it("books and counts nothing for a check", async () => {
    const site = await startSite(database, poolOf([1]));
    await site.addRule({
      ...always("rate", "Deny"),
      when: { type: "compare", fact: "poolAdmitsPerSecond", op: "gt", value: 2 },
    });
    for (let times = 0; times < 3; times++) {
      expect(await site.hook("POST", "/check", { body: request })).toMatchObject({
        status: 200,
        body: { server: LIC01 },
      });
    }
    expect((await site.batch([{}, {}], {}, "/batch/check")).status).toBe(409);
    expect((await site.get("/live/decisions")).decisions).toEqual([]);
    expect((await site.admit()).status).toBe(201);
  });

  it("keeps a reservation's seats for those it names, across a restart", async () => {
    const site = await startSite(database, poolOf([4]));
    await site.save("POST", "/reservations", reservation("apollo"));
    const { id } = (await site.admit({ project: "apollo" })).body;
    await site.tidy();
    await site.restart();
    expect(await site.admit({ seats: 3 })).toMatchObject({
      status: 409,
      body: { cause: "reserved", decidedBy: "apollo" },
    });
    expect((await site.admit({ seats: 2 })).status).toBe(201);
    await site.release(id);
    expect((await site.admit()).status).toBe(409);
  });

  it("releases the seats if their server is unhealthy at dispatch, and leaves a running job alone", async () => {
    const site = await startSite(database, poolOf([5]));
    const running = await site.run();
    const { id } = (await site.admit()).body;
    await site.setPools(poolOf([{ total: 5, healthy: false }]));
    expect(await site.dispatch(id)).toMatchObject({ status: 409, body: { code: "NoCapacity" } });
    expect((await site.dispatch(running)).status).toBe(200);
    expect(await site.seats()).toMatchObject({ consumed: 1, reserved: 0 });
  });

  it("loses no held seat when its server is resized, respelt, moved, or removed and put back", async () => {
    const site = await startSite(database, poolOf([{ id: "main", total: 5 }]));
    const id = await site.run({ seats: 2 });
    await site.admit();
    for (const change of [
      { id: "main", total: 2 },
      { host: "LIC01.example.com" },
      { id: "main", host: "new.example.com" },
    ]) {
      await site.setPools(poolOf([{ total: 5, ...change }]));
      expect(await site.seats()).toMatchObject({ consumed: 2, reserved: 1 });
    }
    await site.setPools();
    await site.tidy();
    await site.restart();
    expect((await site.admit()).status).toBe(404);
    await site.setPools(poolOf([5]));
    expect(await site.seats()).toMatchObject({ consumed: 2, reserved: 1 });
    await site.release(id);
    expect(await site.seats()).toMatchObject({ consumed: 0, reserved: 1 });
  });

  it("expires an admission that is never dispatched, and never one that is running", async () => {
    const site = await startSite(database, poolOf([5]));
    await site.run({ seats: 2 });
    const { id } = (await site.admit()).body;
    await site.pass(HOUR - 1);
    expect((await site.seats()).reserved).toBe(1);
    await site.pass(24 * 365 * HOUR);
    expect(await site.seats()).toMatchObject({ consumed: 2, reserved: 0 });
    expect((await site.dispatch(id)).status).toBe(404);
  });

  it("ends a lease that is not renewed, but not for the time that Usher itself was down", async () => {
    const site = await startSite(database, poolOf([5]));
    const id = await site.run({}, { leaseSeconds: 60 });
    await site.pass(50_000);
    await site.dispatch(id);
    await site.pass(50_000);
    expect((await site.seats()).consumed).toBe(1);
    await site.server.close();
    site.clock.now += HOUR;
    await site.restart();
    expect((await site.seats()).consumed).toBe(1);
    await site.pass(60_000);
    expect((await site.seats()).consumed).toBe(0);
  });
});
