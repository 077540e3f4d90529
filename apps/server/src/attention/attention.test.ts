import { DAY_MS, HOUR_MS, MINUTE_MS } from "@usher/engine";
import { describe, expect, it } from "vitest";
import { job, onSqlite, poolOf, type Site, START, startSite } from "../live/testing/site.ts";
import { check, is, LIC01, put, RULES, request, rule } from "../policy/testing/documents.ts";
import { describeOnBothDatabases } from "../testing/databases.ts";

const names = async (site: Site) =>
  (await site.get("/attention")).items.map(({ code, subject }) => `${code} ${subject}`);
const only = async (site: Site) => {
  const { items, unchecked } = await site.get("/attention");
  expect([items.length, unchecked]).toEqual([1, []]);
  return items[0];
};
const iso = (instant: number) => new Date(instant).toISOString();
const post = async (site: Site, path: string, body?: object, options = {}) => {
  const answer = await site.server.call("POST", path, { body, ...options });
  expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
  return answer.body;
};
const poll = (site: Site, total: number, ...checkouts: [user: string, host: string][]) => {
  const lines = checkouts.map(([user, host]) => ({ user, host, seats: 1 }));
  const features = [{ vendor: "MLM", feature: "MATLAB", total, inUse: lines.length, checkouts: lines }];
  return post(site, "/polls", { server: LIC01, features });
};
const round = (site: Site, waiting: object[] = []) =>
  post(site, "/admissions/schedulers/hpc/round", { version: `${waiting.length}`, waiting, pools: [] });

describe("an item comes and goes with", () => {
  it("a server that is down, once for all its pools, in the caller's language", async () => {
    const down = [{ total: 1, healthy: false }];
    const site = await startSite(onSqlite, poolOf(down), poolOf(down, "Simulink"));
    expect(await only(site)).toMatchObject({
      code: "ServerDown",
      subject: LIC01,
      path: `/live?q=${encodeURIComponent(LIC01)}`,
    });
    await site.pass(HOUR_MS);
    await site.restart();
    const { body } = await site.server.call("GET", "/attention", {
      as: "viewer",
      headers: { "Accept-Language": "ja" },
    });
    expect(body.items).toMatchObject([{ since: iso(START), text: expect.stringContaining("が異常です") }]);
    expect(await site.metrics()).toContain('usher_attention_items{code="ServerDown"} 1');
    await site.setPools(poolOf([1]));
    expect(await names(site)).toEqual([]);
    expect(await site.metrics()).toContain('usher_attention_items{code="ServerDown"} 0');
  });

  it("a silent agent", async () => {
    const site = await startSite(onSqlite, poolOf([1]));
    await round(site);
    expect(await names(site)).toEqual([]);
    await site.pass(2 * MINUTE_MS);
    expect(await only(site)).toMatchObject({ code: "AgentSilent", subject: "hpc", since: iso(START) });
    await round(site);
    expect(await names(site)).toEqual([]);
  });

  it("an expiry", async () => {
    const until = (date: string) => poolOf([{ total: 1, expiries: [{ date: "2030-01-01" }, { date }] }], "a/b");
    const site = await startSite(onSqlite, until("2027-05-01"));
    expect(await names(site)).toEqual([]);
    site.clock.now += DAY_MS;
    expect(await only(site)).toMatchObject({
      code: "Expiring",
      text: `Seats of MLM:a/b on ${LIC01} expire on 2027-05-01.`,
      path: "/pools/MLM/a%2Fb",
    });
    site.clock.now += 61 * DAY_MS;
    expect((await only(site)).text).toContain("expired on");
    await site.setPools(until("2028-05-01"));
    expect(await names(site)).toEqual([]);
  });

  it("a long wait in Usher's queue", async () => {
    const site = await startSite(onSqlite, poolOf([1]));
    const held = await site.run();
    for (let minutes = 0; minutes < 240; minutes++) {
      if (minutes === 239) expect(await names(site)).toEqual([]);
      await site.wait("bo");
      site.clock.now += MINUTE_MS;
    }
    await site.wait("bo");
    expect(await only(site)).toMatchObject({
      code: "LongWait",
      since: iso(START),
      text: "bo's job bo has waited over 4 hours for MLM:MATLAB.",
    });
    await site.release(held);
    expect(await names(site)).toEqual([]);
  });

  it("a long wait in a scheduler, but not for a pool with seats to spare", async () => {
    const site = await startSite(onSqlite, poolOf([{ total: 1, consumed: 1 }]), poolOf([5], "Simulink"));
    const waiting = ["MATLAB", "MATLAB", "Simulink"].map((feature, id) => ({
      id: `${id}`,
      requests: [{ ...request, feature }],
    }));
    await round(site, waiting);
    site.clock.now += 4 * HOUR_MS;
    await round(site, waiting);
    expect((await only(site)).text).toBe("ana's job 0 has waited over 4 hours for MLM:MATLAB (and 1 more).");
    await round(site);
    expect(await names(site)).toEqual([]);
  });

  it("a checkout of days, once its pool has been full", async () => {
    const site = await startSite(onSqlite, poolOf([2]));
    const ana: [string, string] = ["ana", "pc1"];
    await poll(site, 2, ana);
    site.clock.now += 2 * DAY_MS;
    await poll(site, 2, ana);
    expect(await names(site)).toEqual([]);
    await poll(site, 2, ana, ["bo", "pc2"]);
    await site.pass(DAY_MS);
    await poll(site, 2, ana);
    expect(await only(site)).toMatchObject({
      code: "LongCheckout",
      text: "MLM:MATLAB has been full in the past week, and ana has held it on pc1 for over 2 days.",
    });
    site.clock.now += 8 * DAY_MS;
    await poll(site, 2, ana);
    expect(await names(site)).toEqual([]);
  });

  it("an overdrawn job and an undeclared checkout", async () => {
    const site = await startSite(onSqlite, poolOf([9]));
    await site.run({ job: job("7") }, { hosts: ["n7"] });
    await poll(site, 9, ["ana", "n7"], ["ana", "n7"], ["cy", "n7"], ["di", "pc1"]);
    expect((await site.get("/attention")).items).toMatchObject([
      { code: "Overdrawn", text: "ana's job 7 holds more of MLM:MATLAB than it asked for." },
      { code: "Undeclared", text: "cy holds MLM:MATLAB on the compute node n7 without having asked for it." },
    ]);
    site.clock.now += MINUTE_MS;
    await poll(site, 9, ["ana", "n7"], ["di", "pc1"]);
    expect(await names(site)).toEqual([]);
  });

  it("a budget that is running out", async () => {
    const site = await startSite(onSqlite, poolOf([9]));
    const when = { type: "compare", fact: "userSeatHoursThisMonth", op: "gte", value: 30 };
    await site.addRule({ id: "quota", when, then: [{ kind: "Wait" }] });
    expect(await names(site)).toEqual([]);
    const held = await site.run();
    await site.pass(10 * HOUR_MS);
    expect(await only(site)).toMatchObject({
      code: "BudgetRunningOut",
      text: "The MLM:MATLAB seat-hour budget of ana (rule quota) runs out on 2027-03-02 at this rate.",
      path: "/rules/edit/quota",
    });
    await site.release(held);
    await site.pass(20 * DAY_MS);
    expect(await names(site)).toEqual([]);
  });

  it("a budget that the seats in use would spend in days, but not in weeks", async () => {
    const site = await startSite(onSqlite, poolOf([9]));
    const when = { type: "compare", fact: "userSeatHoursThisMonth", op: "gte", value: 300 };
    await site.addRule({ id: "quota", when, then: [{ kind: "Wait" }] });
    await site.run();
    await site.pass(MINUTE_MS);
    expect(await names(site)).toEqual([]);
    await site.run({ seats: 8 });
    expect((await only(site)).text).toContain("runs out on 2027-03-02");
  });

  it("a failing check", async () => {
    const site = await startSite(onSqlite, poolOf([1]));
    await post(site, "/checks", check("c"));
    expect(await names(site)).toEqual([]);
    await site.addRule(rule("no-ana", { when: is("user", "ana"), then: [{ kind: "Deny" }] }));
    expect(await only(site)).toMatchObject({
      code: "CheckFailing",
      subject: "c",
      text: expect.stringContaining("no-ana"),
    });
    await site.server.call("DELETE", `${RULES}/no-ana`, { headers: { "If-Match": "*" } });
    expect(await names(site)).toEqual([]);
  });

  it("a proposal to review, a schedule that will fail, and one that has", async () => {
    const site = await startSite(onSqlite, poolOf([1]));
    await post(site, "/proposals", { title: "A", edits: [put("rule", rule("a"))] }, { as: "editor" });
    expect(await only(site)).toMatchObject({ code: "AwaitingReview", subject: "1", path: "/proposals/1" });
    await post(site, "/proposals/1/apply", { at: iso(START + HOUR_MS) });
    expect(await names(site)).toEqual([]);
    await site.addRule(rule("a", { priority: 3 }));
    expect(await names(site)).toEqual(["ScheduleAtRisk 1"]);
    site.clock.now += HOUR_MS;
    await site.server.services.proposals.applyDue();
    expect(await names(site)).toEqual(["ScheduleFailed 1"]);
    await post(site, "/proposals/1/close");
    expect(await names(site)).toEqual([]);
  });
});

describeOnBothDatabases("a snooze", (database) => {
  it("is an editor's, is shared and stored, and ends at its time or with its cause", async () => {
    const down = poolOf([{ total: 1, healthy: false }]);
    const site = await startSite(database, down);
    const snooze = (hours: number, options = {}) =>
      site.server.call("POST", "/attention/snooze", {
        body: { code: "ServerDown", subject: LIC01, hours },
        ...options,
      });
    expect((await snooze(1, { as: "viewer" })).status).toBe(403);
    expect((await snooze(-1)).status).toBe(422);
    expect((await snooze(1, { as: "editor" })).body).toMatchObject({ total: 0, items: [] });
    await site.restart();
    expect((await site.get("/attention")).snoozed).toMatchObject([{ snooze: { until: iso(START + HOUR_MS) } }]);
    site.clock.now += HOUR_MS;
    expect(await names(site)).toHaveLength(1);
    await snooze(9);
    expect((await snooze(0)).body.total).toBe(1);

    await snooze(9);
    await site.setPools(poolOf([1]));
    expect((await snooze(9)).status).toBe(404);
    await site.setPools(down);
    expect(await names(site)).toHaveLength(1);
  });
});

it("lists the most urgent first, and counts what it leaves out", async () => {
  const dates = Array.from({ length: 30 }, (_, day) => iso(START + (40 - day) * DAY_MS).slice(0, 10));
  const pools = dates.map((date, index) =>
    poolOf([{ total: 1, healthy: index < 29, expiries: [{ date }] }], `f${index}`),
  );
  const site = await startSite(onSqlite, ...pools);
  expect(await site.get("/attention")).toMatchObject({ total: 31, omitted: [{ code: "Expiring", count: 5 }] });
  const listed = await names(site);
  expect([listed.length, listed[0], listed[1], listed[25]]).toEqual([
    26,
    `ServerDown ${LIC01}`,
    "Expiring MLM:f29",
    "Expiring MLM:f5",
  ]);
  await post(site, "/attention/snooze", { code: "Expiring", subject: "MLM:f29", hours: 1 });
  expect((await names(site)).at(-1)).toBe("Expiring MLM:f4");
});

it("names what it could not look for, and lists the rest", async () => {
  const site = await startSite(onSqlite, poolOf([{ total: 1, healthy: false }]));
  site.server.services.budgets.report = () => Promise.reject(new Error("unreadable"));
  expect(await site.get("/attention")).toMatchObject({
    items: [{ code: "ServerDown" }],
    unchecked: ["BudgetRunningOut"],
  });
});
