import { expect, it } from "vitest";
import type { DecisionSummary } from "../history/decisions.ts";
import { is, LIC01, LIC02 } from "../policy/testing/documents.ts";
import { describeOnBothDatabases } from "../testing/databases.ts";
import { always, HOUR, job, MINUTE, poolOf, type Site, START, startSite } from "./testing/site.ts";

async function usersIn(site: Site, query = ""): Promise<string[]> {
  return (await site.get(`/live/decisions${query}`)).decisions.map(({ request }: DecisionSummary) => request.user);
}

describeOnBothDatabases("the record of decisions", (database) => {
  it("finds decisions by part of a user or job and by outcome, latest first", async () => {
    const site = await startSite(database, poolOf([3]));
    await site.batch([{ user: "Émile" }, { user: "a_b" }]);
    await site.admit({ user: "axb", job: job("4711") });
    await site.admit({ user: "late" });
    expect(await usersIn(site)).toEqual(["late", "axb", "a_b", "Émile"]);
    expect(await usersIn(site, "?search=éMI")).toEqual(["Émile"]);
    expect(await usersIn(site, "?search=a_b")).toEqual(["a_b"]);
    expect(await usersIn(site, "?search=471")).toEqual(["axb"]);
    expect(await usersIn(site, "?outcome=NoCapacity")).toEqual(["late"]);
    for (const query of ["search=%00", "limit=x", "before=1"]) {
      expect((await site.server.call("GET", `/live/decisions?${query}`)).status).toBe(422);
    }
  });

  it("pages through every decision once", async () => {
    const site = await startSite(database, poolOf([300]));
    const users = Array.from({ length: 210 }, (_, index) => `u${index}`);
    for (let index = 0; index < users.length; index += 3)
      await site.batch(users.slice(index, index + 3).map((user) => ({ user })));
    const seen: DecisionSummary[] = [];
    for (let more = true; more; ) {
      const page = await site.get(`/live/decisions?limit=200${seen.length ? `&before=${seen.at(-1)?.id}` : ""}`);
      seen.push(...page.decisions);
      more = page.more;
    }
    expect(seen.map(({ request }) => request.user)).toEqual(users.toReversed());
  });

  it("explains a decision by the rules, seats and time of its moment", async () => {
    const site = await startSite(database, poolOf([{ total: 5, consumed: 1 }, 5]));
    await site.addRule(always("first", "Prefer", { target: LIC01 }));
    await site.admit({ seats: 2 });
    await site.admit();
    await site.addRule(always("drain", "KeepOff", { target: LIC01 }));
    await site.setPools(poolOf([9]));
    site.clock.now += HOUR;
    await site.restart();

    const [{ id }] = (await site.get("/live/decisions")).decisions;
    const { trace } = await site.get(`/live/decisions/${id}`);
    expect(trace).toMatchObject({
      at: new Date(START).toISOString(),
      decision: { outcome: "Admitted", server: LIC01 },
      servers: [
        { used: 3, total: 5, fate: "chosen" },
        { server: LIC02, fate: "notPreferred" },
      ],
      rules: [{ id: "first", status: "matched" }],
    });
    for (const missing of ["999-0", "1-99", "x"])
      expect((await site.server.call("GET", `/live/decisions/${missing}`)).status).toBe(404);
  });

  it("shows who still holds seats on a server that a rule keeps everyone off", async () => {
    const site = await startSite(database, poolOf([5, 5]));
    await site.run({ job: job("1") }, { hosts: ["n09"] });
    await site.addRule(always("drain", "KeepOff", { target: "lic01.example.com" }));
    await site.addRule({
      ...always("not-bo", "KeepOff", { target: LIC02 }),
      when: { type: "not", items: [is("user", "ana")] },
    });
    await site.run();
    expect([(await site.seats(0)).drainedBy, (await site.seats(1)).drainedBy]).toEqual(["drain", undefined]);
    expect(await site.get(`/live/holders?server=${LIC01}&pool=MLM:MATLAB`)).toMatchObject({
      total: 1,
      holders: [{ user: "ana", host: "n09", job: { id: "1" }, state: "started" }],
    });
  });

  it("turns traffic into a workload, with one request for a job however often it was turned away", async () => {
    const site = await startSite(database, poolOf([1]));
    const { id } = (await site.admit()).body;
    site.clock.now += MINUTE;
    await site.dispatch(id);
    await site.admit({ user: "refused" });
    for (const attempt of [0, 1]) await site.admit({ user: "patient", job: job("9", attempt) });
    site.clock.now += 10 * MINUTE;
    await site.release(id);
    await site.run({ user: "patient", job: job("9", 2) });
    await site.admit({ user: "after" });

    const { start, requests } = await site.traffic(START, START + 2 * MINUTE);
    expect(start).toBe(new Date(START).toISOString());
    expect(requests.map(({ user, atMs, queueMs, durationMs }) => [user, atMs, queueMs, durationMs])).toEqual([
      ["ana", 0, MINUTE, 10 * MINUTE],
      ["refused", MINUTE, 0, 10 * MINUTE],
      ["patient", MINUTE, 0, HOUR],
    ]);
  });

  it("forgets decisions past retention, and keeps their seats and counts", async () => {
    const site = await startSite(database, poolOf([5]));
    await site.run({ user: "old" });
    await site.server.services.history.catchUp();
    site.clock.now += 31 * 24 * HOUR;
    await site.run({ user: "new" });
    await site.tidy();
    await site.restart();
    expect(await usersIn(site)).toEqual(["new"]);
    expect(await site.get("/stats")).toMatchObject({
      pools: [{ servers: [{ consumed: 2 }] }],
      decisions: { Admitted: 2 },
    });
  });

  it("publishes decisions, seats, waits and poll age as metrics", async () => {
    const site = await startSite(database, poolOf([5]));
    await site.addRule({ ...always("no-bo", "Deny"), when: is("user", "bo") });
    await site.admit({ user: "bo" });
    await site.run({ seats: 2 });
    await site.live.applyPoll([{ server: LIC01, at: START - 7000, staleAfterMs: MINUTE, features: [] }]);
    const labels = `{pool="MLM:MATLAB",server="${LIC01}"}`;
    expect(await site.metrics()).toEqual(
      expect.arrayContaining([
        'usher_decisions_total{outcome="PolicyDenied",rule="no-bo"} 1',
        `usher_seats_consumed${labels} 2`,
        `usher_server_healthy${labels} 0`,
        `usher_poll_age_seconds${labels} 7`,
        "usher_dispatch_wait_seconds_count 1",
      ]),
    );
  });
});
