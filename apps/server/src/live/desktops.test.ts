import { userInfo } from "node:os";
import { checkInvariants, seatRequestSchema } from "@usher/engine";
import { scenarioSchema, simulate } from "@usher/simulator";
import fc from "fast-check";
import { sql } from "kysely";
import { describe, expect, it } from "vitest";
import { is, LIC01, request, reservation } from "../policy/testing/documents.ts";
import { describeOnPostgres } from "../testing/databases.ts";
import { admit } from "./operations/admit.ts";
import { beginDispatch } from "./operations/dispatch.ts";
import { release } from "./operations/release.ts";
import type { Checkout } from "./poll.ts";
import { groupsInId, HostGroups } from "./polls/host-groups.ts";
import { always, HOUR, job, MINUTE, onSqlite, poolOf, type Site, START, startSite } from "./testing/site.ts";

const out = (user: string, seats = 1, fields = {}): Checkout => ({ user, host: "ws1", seats, ...fields });
const seatsOf = (checkouts: Checkout[]) => checkouts.reduce((sum, { seats }) => sum + seats, 0);

function poll(site: Site, checkouts: Checkout[], fields = {}) {
  const features = [
    { vendor: "MLM", feature: "MATLAB", total: 10, inUse: seatsOf(checkouts), checkouts, ...fields },
    { vendor: "MLM", feature: "solver", total: null, inUse: 0, checkouts: [] },
  ];
  return site.live.applyPoll([{ server: LIC01, at: site.clock.now, staleAfterMs: 3 * MINUTE, features }]);
}

const inGroup = (name: string) => ({ type: "compare", fact: "userGroups", op: "containsAny", value: [name] });
const recorded = async (site: Site) =>
  (await site.traffic(START, START + HOUR)).requests.map(({ user, atMs, durationMs }) => [user, atMs, durationMs]);

describe("an outside checkout", () => {
  it("counts under the limit of its user's latest job's groups, across a restart, and not as the user's seats", async () => {
    const site = await startSite(onSqlite, poolOf([10]));
    await site.addRule({ ...always("half", "Limit", { pct: 50 }), when: inGroup("cae") });
    await site.addRule({ ...always("own", "Deny"), when: { type: "compare", fact: "userSeats", op: "gt", value: 3 } });
    await site.release((await site.admit({ groups: ["cae"] })).body.id);
    await poll(site, [out("ana", 4)], { inUse: 7 });
    await site.tidy();
    await site.restart();
    expect((await site.admit({ groups: ["cae"] })).status).toBe(201);
    expect((await site.admit({ user: "bo", groups: ["cae"] })).body).toMatchObject({ cause: "limit" });

    const waiting = [{ id: "7", requests: [{ ...request, user: "bo", groups: ["cae"] }] }];
    const round = await site.hook("POST", "/schedulers/slurm/round", { body: { version: "1", waiting } });
    expect(round.body.stopped).toMatchObject([{ ids: ["7"], reason: { ruleId: "half" } }]);
  });

  it("has the groups that the host gives, if its user has run no job", async () => {
    const { username } = userInfo();
    const groups = new HostGroups(Date.now, new AbortController().signal);
    await groups.lookUp(["no such; user", username, "--help"]);
    await expect.poll(() => groups.of(username), { timeout: 10_000 }).not.toEqual([]);
    expect([groups.of("no such; user"), groups.of("--help")]).toEqual([[], []]);
    const line = "uid=7(ana) gid=8(eng) groups=8(eng),9(domain users),10 context=a:b";
    expect([groupsInId("ana", line), groupsInId("7", line)]).toEqual([["eng", "domain users"], []]);
  });

  it("is one record across polls and failures, while equal lines are several", async () => {
    const site = await startSite(onSqlite, poolOf([10]));
    await poll(site, [out("bo"), out("bo")]);
    site.clock.now += MINUTE;
    await site.live.applyPoll([{ server: LIC01, at: site.clock.now, staleAfterMs: MINUTE, error: { en: "", ja: "" } }]);
    site.clock.now += MINUTE;
    await poll(site, [out("bo"), out("bo"), out("cy", 1, { startedAtMs: START + 90_000 })]);
    site.clock.now += MINUTE;
    await poll(site, [out("bo")]);
    site.clock.now += MINUTE;
    await poll(site, []);
    expect((await recorded(site)).sort()).toEqual([
      ["bo", 0, 3 * MINUTE],
      ["bo", 0, 4 * MINUTE],
      ["cy", 90_000, 90_000],
    ]);
  });

  it("adds nothing to the store while polls show it unchanged", async () => {
    const site = await startSite(onSqlite, poolOf([10]));
    const lines = Array.from({ length: 1200 }, (_, handle) => out("bo", 1, { handle: `${handle}` }));
    async function storedAfter(polls: number) {
      for (let count = 0; count < polls; count++) await poll(site, lines, { total: 2000 }).then(() => site.clock.now++);
      await site.tidy();
      const tables = ["live_journal", "live_snapshot_parts", "history_holdings", "history_watching", "history_watched"];
      const counts = tables.map((table) => sql`(select count(*) from ${sql.table(table)})`);
      return (await sql`select ${sql.join(counts)}`.execute(site.server.services.store.db)).rows;
    }
    expect(await storedAfter(2)).toEqual(await storedAfter(10));
    expect(await site.seats()).toMatchObject({ consumed: 1200, unknownSeats: 0 });
  });

  it("stops counting once its server has left the pool", async () => {
    const site = await startSite(onSqlite, poolOf([10]));
    await site.addRule(always("cap", "Limit", { seats: 2, per: "user" }));
    await poll(site, [out("ana", 2)]);
    await site.setPools(poolOf([{ total: 5, host: "other.example.com" }]));
    await site.pass(4 * MINUTE);
    expect((await site.admit()).status).toBe(201);
  });
});

describeOnPostgres("two instances that record the same poll at once", (database) => {
  it("hold each checkout once", async () => {
    const one = await startSite(database, poolOf([10]));
    const two = await one.sibling();
    await Promise.all([one, two].map((site) => poll(site, [out("bo", 2), out("cy")])));
    expect((await two.get("/live/holders")).total).toBe(2);
  });
});

const TICK_MS = 10_000;
const OVERTAKE_MS = 3 * MINUTE;
const RULES = [
  always("cap", "Limit", { seats: 5, per: "user" }),
  always("share", "Limit", { pct: 40, per: "user", borrow: true }),
  { ...always("spare", "Wait"), when: { type: "compare", fact: "poolFreeSeatsAfter", op: "lt", value: 1 } },
  {
    ...always("budget", "Limit", { seats: 4, per: "user" }),
    when: { type: "compare", fact: "userSeatHoursThisMonth", op: "gte", value: 0.1 },
  },
  {
    ...always("bill", "Limit", { seats: 8 }),
    when: { type: "compare", fact: "serverCostThisMonth", op: "gte", value: 1 },
  },
];
const POOLS = [
  poolOf([{ total: 10, costPerSeatHour: 2 }]),
  { ...poolOf([{}], "solver"), draws: [{ feature: "MATLAB", seats: 2 }] },
];
const use = {
  user: fc.constantFrom("u0", "u1", "u2"),
  seats: fc.integer({ min: 1, max: 4 }),
  tick: fc.integer({ min: 1, max: 40 }),
  ticks: fc.integer({ min: 1, max: 15 }),
};
const cases = fc.record({
  jobs: fc.array(fc.record({ ...use, priority: fc.constantFrom(0, 0, 5), draws: fc.boolean() }), {
    minLength: 12,
    maxLength: 20,
  }),
  desktops: fc.array(fc.record(use), { minLength: 6, maxLength: 12 }),
  rules: fc.subarray(RULES),
  reservations: fc.subarray([reservation("u0", { when: is("user", "u0") })]),
});
type Case = typeof cases extends fc.Arbitrary<infer Value> ? Value : never;

/** Jobs ask and end on the tick, and the server is polled between ticks. Gives each job's wait, by its host. */
async function runLive(site: Site, { jobs, desktops }: Case) {
  const waits = new Map<string, number>();
  const running = new Map<number, { id: string; endsAt: number }>();
  const lines = () => [...running.keys()].map((at) => out(jobs[at].user, jobs[at].seats, { host: `n${at}` }));
  let open: (Checkout & { until: number })[] = [];
  const ask = (asks: (tick: number) => boolean) =>
    site.live.submit((group) => {
      for (const [at, { tick, ticks, priority, user, seats, draws }] of jobs.entries()) {
        if (!asks(tick) || waits.has(`n${at}`)) continue;
        const wanted = draws && seats % 2 === 0 ? { feature: "solver", seats: seats / 2 } : { seats };
        const requests = [seatRequestSchema.parse({ ...request, user, ...wanted, clientHost: `n${at}` })];
        const answer = admit(group, { requests, schedulerJob: job(`${at}`), waits: true, priority });
        if (answer.outcome !== "Admitted") continue;
        const [{ id }] = answer.admissions;
        beginDispatch(group, id, { hosts: [`n${at}`] });
        waits.set(`n${at}`, group.now - START - tick * TICK_MS);
        running.set(at, { id, endsAt: Math.ceil((group.now - START) / TICK_MS) + ticks });
      }
      checkInvariants(group.state.engine);
    });

  for (let now = 0; waits.size < jobs.length || running.size > 0 || open.length > 0; now++) {
    site.clock.now = START + now * TICK_MS;
    await site.live.submit((group) => {
      for (const [at, { id, endsAt }] of running) if (endsAt === now && running.delete(at)) release(group, id);
    });
    await ask((tick) => tick < now);
    await ask((tick) => tick === now);

    site.clock.now += TICK_MS / 2;
    open = open.filter(({ until }) => until > now);
    for (const [handle, { user, seats, tick, ticks }] of desktops.entries()) {
      if (tick === now && seatsOf([...lines(), ...open]) + seats <= 10)
        open.push({ ...out(user, seats, { handle: `${handle}` }), until: now + ticks });
    }
    await poll(site, [...lines(), ...open]);
    await ask((tick) => tick <= now);
  }
  return waits;
}

it("gives jobs beside desktops the waits that a replay of that traffic gives them", async () => {
  let [waited, checkouts] = [0, 0];
  const property = fc.asyncProperty(cases, async (sample) => {
    const create = async () => ({ ...(await onSqlite.create()), overtakeMs: OVERTAKE_MS });
    const site = await startSite({ create }, ...POOLS);
    const { rules, reservations } = sample;
    for (const rule of rules) await site.addRule(rule);
    for (const each of reservations) await site.save("POST", "/reservations", each);
    const waits = await runLive(site, sample);

    const { start, requests } = await site.traffic(START, site.clock.now);
    await site.server.close();
    const scenario = { start, requests, rules, reservations, pools: POOLS, overtakeMs: OVERTAKE_MS };
    const { results } = simulate(scenarioSchema.parse({ ...scenario, waiting: true }), { timeZone: "UTC", now: START });
    const replayed = requests.map(({ clientHost, outside }, row) => ({ clientHost, outside, ...results[row] }));
    for (const { clientHost, outside, waitedMs } of replayed)
      expect(waitedMs).toBe(outside ? 0 : waits.get(clientHost));
    expect(replayed.filter(({ outside }) => !outside)).toHaveLength(waits.size);
    waited += [...waits.values()].filter(Boolean).length;
    checkouts += replayed.length - waits.size;
  });
  await fc.assert(property, { seed: 20, numRuns: 8, endOnFailure: true });
  expect(Math.min(waited, checkouts)).toBeGreaterThan(10);
}, 120_000);
