import { compilePolicy, type Pool, poolsSchema, reservationSchema, ruleSchema, seatRequestSchema } from "@usher/engine";
import { scenarioSchema, simulate } from "@usher/simulator";
import fc from "fast-check";
import { expect, it } from "vitest";
import { is, LIC01, LIC02, reservation } from "../policy/testing/documents.ts";
import { describeOnBothDatabases } from "../testing/databases.ts";
import { admit, askAgain } from "./operations/admit.ts";
import { beginDispatch } from "./operations/dispatch.ts";
import { release } from "./operations/release.ts";
import { CommitGroup, type Operation } from "./state/commit-group.ts";
import { LiveState } from "./state/live-state.ts";
import { Meter } from "./state/meter.ts";
import { always, MINUTE, poolOf, START, startSite } from "./testing/site.ts";

const OVERTAKE_MS = 4 * MINUTE;
const SECOND = 1000;
const poolsWith = (healthy: boolean) => [
  poolOf([4, { total: 3, healthy, costPerSeatHour: 6 }]),
  poolOf([3], "Simulink"),
  { ...poolOf([{}, { total: 2, healthy }], "toolbox"), draws: [{ feature: "MATLAB", seats: 1 }] },
];
// Their odd instants meet no other step, for a replay moves the queue once an instant, and live once a commit.
const events = [
  { atMs: 5 * MINUTE + 1, server: LIC02, healthy: false },
  { atMs: 9 * MINUTE + 3, server: LIC02, healthy: true },
];

const below = (fact: string, value: number) => ({ type: "compare", fact, op: "lt", value });
const reached = (fact: string, value: number) => ({ type: "compare", fact, op: "gte", value });
const RULES = [
  { ...always("bill", "KeepOff", { target: LIC02 }), when: reached("serverCostThisMonth", 2) },
  { ...always("hours", "Wait"), when: reached("userSeatHoursThisMonth", 0.4) },
  { ...always("grant", "Limit", { seats: 3, per: "project" }), when: reached("projectCostThisMonth", 0.5) },
  always("cap", "Limit", { seats: 4, per: "user" }),
  always("share", "Limit", { pct: 40, per: "project", borrow: true }),
  { ...always("metered-later", "KeepOff", { target: LIC02 }), when: below("minutesWaited", 2) },
  { ...always("desktops", "Wait"), when: { type: "allOf", items: [is("user", "u0"), below("poolFreeSeatsAfter", 1)] } },
  {
    ...always("closed", "Deny"),
    when: {
      type: "allOf",
      items: [is("user", "u1"), { type: "compare", fact: "timeOfDay", op: "between", value: ["09:06", "09:10"] }],
    },
  },
  always("spread", "RoundRobin"),
  always("first", "Prefer", { target: LIC01 }),
];

const seconds = (min: number, max: number) =>
  fc.integer({ min: min / 10, max: max / 10 }).map((tens) => tens * 10 * SECOND);
const jobs = fc.record({
  user: fc.constantFrom("u0", "u1", "u2"),
  project: fc.constantFrom("apollo", "zeus"),
  needs: fc.array(
    fc.record({
      feature: fc.constantFrom("MATLAB", "MATLAB", "Simulink", "toolbox"),
      seats: fc.integer({ min: 1, max: 3 }),
    }),
    {
      minLength: 1,
      maxLength: 2,
    },
  ),
  atMs: seconds(0, 600),
  queueMs: fc.constantFrom(0, 0, 40 * SECOND),
  durationMs: seconds(10, 300),
  giveUpMs: seconds(10, 1800),
  priority: fc.constantFrom(0, 0, 0, 5),
  timeLimitMs: fc.option(seconds(60, 400), { nil: undefined }),
});
const cases = fc.record({
  jobs: fc.array(jobs, { minLength: 10, maxLength: 30 }),
  rules: fc.subarray(RULES),
  reservations: fc.subarray([reservation("apollo")]),
});
type Case = typeof cases extends fc.Arbitrary<infer Value> ? Value : never;

const requestsIn = ({ needs, user, project }: Case["jobs"][number]) =>
  needs.map((need) => seatRequestSchema.parse({ vendor: "MLM", clientHost: "n01", user, project, ...need }));

function replayed({ jobs, rules, reservations }: Case) {
  const requests = jobs.flatMap(({ needs, ...job }, id) =>
    requestsIn({ needs, ...job }).map((request) => ({ ...job, ...request, job: `${id}` })),
  );
  const settings = { waiting: true, overtakeMs: OVERTAKE_MS };
  const { results } = simulate(
    scenarioSchema.parse({ ...settings, rules, reservations, pools: poolsWith(true), events, requests }),
    { timeZone: "UTC", now: START },
  );
  return results.map(({ outcome, server, startMs, waitedMs }) =>
    outcome === "Admitted" ? { server, startMs, waitedMs } : outcome,
  );
}

interface Live {
  submit<Result>(atMs: number, operation: Operation<Result>): Promise<Result>;
  setPools(atMs: number, pools: object[]): Promise<void>;
}

/** Plays the jobs' callers: each asks, asks again while it waits, dispatches, releases, or gives up. */
async function played(live: Live, { jobs }: Case) {
  const callers = jobs.map((job) => ({
    ...job,
    ids: [] as string[],
    step: "ask",
    dueAt: job.atMs,
    results: [] as unknown[],
  }));
  type Caller = (typeof callers)[number];

  function hear(caller: Caller, result: ReturnType<typeof admit>, atMs: number) {
    if (result.outcome === "Waiting")
      Object.assign(caller, { ids: [result.id], step: "wait", dueAt: caller.atMs + caller.giveUpMs });
    else if (result.outcome === "Refused") end(caller, result.refusal.outcome);
    else if (result.outcome === "Admitted") {
      const startMs = atMs + caller.queueMs;
      caller.results = result.admissions.map(({ server }) => ({ server, startMs, waitedMs: atMs - caller.atMs }));
      Object.assign(caller, { ids: result.admissions.map(({ id }) => id), step: "dispatch", dueAt: startMs });
    }
  }
  function end(caller: Caller, outcome?: string) {
    Object.assign(caller, { step: "done", dueAt: Infinity }, outcome && { results: caller.needs.map(() => outcome) });
  }
  function leave(group: CommitGroup, caller: Caller) {
    for (const id of caller.ids) release(group, id);
    end(caller, caller.step === "wait" ? "NoCapacity" : undefined);
  }
  function dispatch(group: CommitGroup, caller: Caller, atMs: number) {
    const starts = caller.ids.every((id) => beginDispatch(group, id, {}).outcome === "Started");
    if (starts) return Object.assign(caller, { step: "run", dueAt: atMs + caller.durationMs });
    Object.assign(caller, { step: "wait", dueAt: caller.atMs + caller.giveUpMs });
    if (caller.dueAt <= atMs) leave(group, caller);
  }

  for (let atMs = 0; callers.some(({ step }) => step !== "done"); ) {
    const due = (...steps: string[]) => callers.filter(({ step, dueAt }) => dueAt === atMs && steps.includes(step));
    const askWaiting = () =>
      live.submit(atMs, (group) => {
        for (const caller of callers)
          if (caller.step === "wait") hear(caller, askAgain(group, caller.ids[0] as string), atMs);
      });
    await live.submit(atMs, (group) => due("run", "wait").map((caller) => leave(group, caller)));
    for (const event of events) if (event.atMs === atMs) await live.setPools(atMs, poolsWith(event.healthy));
    for (await askWaiting(); due("dispatch", "ask").length > 0; await askWaiting()) {
      const caller = (due("dispatch")[0] ?? due("ask")[0]) as Caller;
      const order = { ...caller, requests: requestsIn(caller), waits: true };
      await live.submit(atMs, (group) =>
        caller.step === "ask" ? hear(caller, admit(group, order), atMs) : void dispatch(group, caller, atMs),
      );
    }
    const times = [...callers.map(({ dueAt }) => dueAt), ...events.map((event) => event.atMs)].filter(
      (time) => time > atMs,
    );
    atMs = Math.min(atMs - (atMs % MINUTE) + MINUTE, ...times);
  }
  return callers.flatMap(({ results }) => results);
}

function inMemory({ rules, reservations }: Case): Live {
  const state = new LiveState();
  state.meter = new Meter(state, { timeZone: "UTC", recordNames: true }, START);
  state.engine.trackSpending(state.meter.spending);
  const policy = compilePolicy({
    rules: rules.map((rule) => ruleSchema.parse(rule)),
    reservations: reservations.map((each) => reservationSchema.parse(each)),
    timeZone: "UTC",
  });
  let pools: Pool[] = poolsSchema.parse(poolsWith(true));
  return {
    async submit(atMs, operation) {
      const group = new CommitGroup(state, { revision: 1, policy, pools }, START + atMs, OVERTAKE_MS);
      const result = operation(group);
      group.moveQueue();
      return result;
    },
    async setPools(_, next) {
      pools = poolsSchema.parse(next);
    },
  };
}

it("gives every job the wait, the server and the start that a replay gives it", async () => {
  let waits = 0;
  const property = fc.asyncProperty(cases, async (sample) => {
    const expected = replayed(sample);
    waits += expected.filter((result) => typeof result === "object" && result.waitedMs).length;
    expect(await played(inMemory(sample), sample)).toEqual(expected);
  });
  await fc.assert(property, { seed: 11, numRuns: 150 });
  expect(waits).toBeGreaterThan(500);
});

describeOnBothDatabases("the live queue", (database) => {
  it("agrees with a replay across restarts and instances", async () => {
    const sample = { ...(fc.sample(cases, { seed: 12, numRuns: 1 })[0] as Case), rules: RULES };
    const first = await startSite(
      { create: async () => ({ ...(await database.create()), overtakeMs: OVERTAKE_MS }) },
      ...poolsWith(true),
    );
    for (const rule of sample.rules) await first.addRule(rule);
    for (const each of sample.reservations) await first.save("POST", "/reservations", each);
    const sites = database.dialect === "postgres" ? [first, await first.sibling()] : [first];
    let calls = 0;
    const live: Live = {
      async submit(atMs, operation) {
        const site = sites[++calls % sites.length] ?? first;
        if (calls % 70 === 0) await site.tidy();
        if (calls % 50 === 0) await site.restart();
        site.clock.now = START + atMs;
        return site.live.submit(operation);
      },
      async setPools(_, pools) {
        await first.setPools(...pools);
        for (const { server } of sites) await server.services.policy.refresh();
      },
    };
    expect(await played(live, sample)).toEqual(replayed(sample));
  });
});
