import { describe, expect, it } from "vitest";
import { is, LIC01, LIC02 } from "../policy/testing/documents.ts";
import { describeOnBothDatabases } from "../testing/databases.ts";
import { always, HOUR, job, MINUTE, onSqlite, poolOf, START, startSite } from "./testing/site.ts";

describe("a drained server", () => {
  const drain = { ...always("drain", "KeepOff", { target: LIC01 }), priority: 5 };
  const send = (target: string, fields: object) => ({
    ...always(`to-${target.slice(0, 5)}`, "SendTo", { target }),
    priority: 1,
    ...fields,
  });
  const forBo = { when: is("user", "bo") };

  it.each([
    ["a SendTo for everyone names it first", [send(LIC01, {})], undefined],
    ["a SendTo for one user names it first", [send(LIC01, { when: is("user", "bo") })], undefined],
    ["two SendTos cancel each other before the KeepOff", [send(LIC02, {}), send("lic03.example.com", {})], undefined],
    ["two SendTos for one user cancel each other", [send(LIC02, forBo), send("lic03.example.com", forBo)], undefined],
    ["a SendTo for one user cancels that for everyone", [send(LIC02, forBo), send("lic03.example.com", {})], undefined],
    [
      "two SendTos cancel each other in the passes of different servers",
      [
        send(LIC02, { when: { type: "allOf", items: [forBo.when, is("serverName", "lic02.example.com")] } }),
        send("lic03.example.com", { ...forBo, priority: 2 }),
      ],
      undefined,
    ],
    [
      "two SendTos are for different users",
      [send(LIC02, forBo), send("lic03.example.com", { when: is("user", "cy") })],
      "drain",
    ],
    [
      "one SendTo ends the pass before another",
      [send(LIC02, forBo), send("lic03.example.com", { ...forBo, priority: 2 })],
      "drain",
    ],
    ["that SendTo comes after the KeepOff", [send(LIC01, { priority: 9 })], "drain"],
    ["that SendTo is for another pool", [send(LIC01, { when: is("feature", "Simulink") })], "drain"],
    ["an earlier SendTo names another server", [send(LIC02, { when: is("user", "bo") })], "drain"],
  ])("agrees with where jobs land when %s", async (_, rules, drainedBy) => {
    const site = await startSite(onSqlite, poolOf([5, 5, 5]));
    for (const rule of [drain, ...rules]) await site.addRule(rule);
    expect((await site.seats()).drainedBy).toBe(drainedBy);
    expect((await site.admit({ user: "bo" })).body.server === LIC01).toBe(drainedBy === undefined);
  });
});

describe("the Live page's reports", () => {
  it("pages pools with those that need attention first, and finds them by server", async () => {
    const down = poolOf([{ total: 5, healthy: false, host: "far.example.com" }], "Down");
    const site = await startSite(onSqlite, poolOf([5]), poolOf([2], "Simulink"), down);
    await site.run({ seats: 2 });
    expect(await site.get("/live/pools?limit=2")).toMatchObject({
      total: 3,
      pools: [{ feature: "Down" }, { feature: "MATLAB" }],
      summary: { pools: 3, needAttention: 1, seats: 12, inUse: 2 },
    });
    expect(await site.get("/live/pools?search=FAR.")).toMatchObject({ total: 1, pools: [{ feature: "Down" }] });
  });

  it("lists one server's holders across pools, and counts the seats whose holders are unknown", async () => {
    const site = await startSite(onSqlite, poolOf([{ total: 9, consumed: 3 }]), poolOf([9], "Simulink"));
    await site.run();
    await site.run({ feature: "Simulink" });
    expect(await site.get(`/live/holders?server=${LIC01}`)).toMatchObject({ total: 2, unknownSeats: 3 });
    const checkouts = [{ user: "cy", host: "ws1", seats: 1 }];
    const features = ["MATLAB", "Simulink"].map((feature) => ({
      vendor: "MLM",
      feature,
      total: 9,
      inUse: 5,
      checkouts,
    }));
    await site.live.applyPoll([{ server: LIC01, at: START, staleAfterMs: MINUTE, features }]);
    expect(await site.get("/live/holders?pool=MLM:MATLAB")).toMatchObject({ total: 2, unknownSeats: 4 });
  });

  it("records a release by hand, with who did it", async () => {
    const site = await startSite(onSqlite, poolOf([5]));
    await site.server.call("DELETE", `/live/holders/${await site.run({ job: job("7") })}`, { as: "editor" });
    expect((await site.get("/live/decisions?outcome=Released&search=7")).decisions).toMatchObject([
      { step: "release", by: expect.stringContaining("editor"), request: { user: "ana" }, server: LIC01 },
    ]);
  });

  it("warns of seats that expire within 60 days, and keeps a name's quotes inside its label", async () => {
    const expiries = [
      { date: "2027-04-29", seats: 2 },
      { date: "2027-05-01", seats: 3 },
    ];
    const site = await startSite(onSqlite, poolOf([{ total: 5, expiries }], 'a"\\b'));
    const labels = `{pool="MLM:a\\"\\\\b",server="${LIC01}"}`;
    const untilEnd = (Date.parse("2027-04-30") - START) / 1000;
    expect(await site.metrics()).toEqual(
      expect.arrayContaining([`usher_seats_expiring${labels} 2`, `usher_licence_expiry_seconds${labels} ${untilEnd}`]),
    );
  });
});

describeOnBothDatabases("the history of load", (database) => {
  it("keeps each step's peak for a day and for a month", async () => {
    const site = await startSite(database, poolOf([5]), poolOf([2], "Simulink"));
    await site.tidy();
    const id = await site.run({ seats: 3 });
    await site.pass(MINUTE);
    await site.release(id);
    await site.restart();
    await site.pass(MINUTE);
    await site.pass(3 * MINUTE);
    await site.run();
    expect((await site.get("/live/history?pool=MLM:MATLAB")).points).toEqual([
      { at: START, seats: 5, inUse: 3, waiting: 0 },
      { at: START + 5 * MINUTE, seats: 5, inUse: 1, waiting: 0 },
    ]);
    await site.pass(25 * HOUR);
    expect((await site.get("/live/history")).points).toMatchObject([{ seats: 7, inUse: 1 }]);
    expect((await site.get("/live/history?span=month")).points).toMatchObject([{ inUse: 3 }, { inUse: 1 }]);
  });
});
