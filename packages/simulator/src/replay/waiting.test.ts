import fc from "fast-check";
import { expect, test } from "vitest";
import { replay } from "../replay.ts";
import { tabulate } from "../request-table.ts";
import { scenarioSchema } from "../scenario.ts";
import { setupOf } from "../setup.ts";
import { is, request, rule, run, START } from "../testing/scenarios.ts";

const MINUTE = 60_000;
const poolOf = (...totals) => [
  {
    vendor: "MLM",
    feature: "MATLAB",
    servers: totals.map((total, index) => ({ host: `lic${index + 1}`, port: 1, total })),
  },
];
const waiting = (scenario) => run({ waiting: true, start: START, ...scenario }).results;

function played(input, options) {
  const scenario = scenarioSchema.parse({ waiting: true, start: START, rules: [], reservations: [], ...input });
  return replay(tabulate(scenario.requests), setupOf(scenario, { pools: [], timeZone: "UTC", now: 0 }), options);
}

const jobs = fc
  .array(
    fc.tuple(
      fc.nat(40),
      fc.integer({ min: 1, max: 6 }),
      fc.integer({ min: 1, max: 30 }),
      fc.constantFrom("ana", "bo", "chen"),
    ),
    { minLength: 8, maxLength: 30 },
  )
  .map((drawn) =>
    drawn
      .map(([at, seats, minutes, user]) => request({ atMs: at * MINUTE, seats, durationMs: minutes * MINUTE, user }))
      .sort((a, b) => a.atMs - b.atMs),
  );

/** The first instant from `from` at which `seats` of 6 are free of the jobs given. */
function firstRoom(from, seats, running) {
  const times = [from, ...running.map(({ end }) => end).filter((end) => end > from)].sort((a, b) => a - b);
  return times.find((time) => running.reduce((sum, job) => sum + (job.end > time ? job.seats : 0), seats) <= 6);
}

test("with no overtaking and no time limits, jobs start first come, first served", () => {
  fc.assert(
    fc.property(jobs, (requests) => {
      const running = [];
      for (const { atMs, seats, durationMs } of requests) {
        const start = firstRoom(Math.max(atMs, running.at(-1)?.start ?? 0), seats, running);
        running.push({ start, end: start + durationMs, seats });
      }
      expect(waiting({ pools: poolOf(6), overtakeMs: 0, requests }).map(({ startMs }) => startMs)).toEqual(
        running.map(({ start }) => start),
      );
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("no job that backfills delays the first overdue job", () => {
  fc.assert(
    fc.property(jobs, (drawn) => {
      const requests = drawn.map((job) => ({ ...job, timeLimitMs: job.durationMs }));
      const runs = waiting({ pools: poolOf(6), overtakeMs: 0, requests }).map(({ startMs }, row) => ({
        ...requests[row],
        row,
        start: startMs,
        end: startMs + requests[row].durationMs,
      }));
      for (const { row, atMs, seats, start } of runs) {
        const leadsAt = Math.max(atMs, ...runs.slice(0, row).map((other) => other.start));
        const before = runs.filter((other) => other.row < row || other.start < leadsAt);
        expect(start).toBeLessThanOrEqual(
          firstRoom(
            leadsAt,
            seats,
            before.filter((other) => other.row !== row),
          ),
        );
      }
    }),
    { seed: 2, numRuns: 100 },
  );
});

test("no server and no cap is ever exceeded, and every job that fits them starts", () => {
  const rules = [
    rule("cap", "Limit", { seats: 4, per: "user" }),
    rule("share", "Limit", { pct: 30, per: "user", borrow: true }),
  ];
  fc.assert(
    fc.property(jobs, fc.constantFrom(0, 10 * MINUTE), (requests, overtakeMs) => {
      const runs = waiting({ pools: poolOf(5, 3), rules, overtakeMs, requests }).map((result, row) => ({
        ...requests[row],
        ...result,
      }));
      for (const { startMs, user, server, outcome, seats } of runs) {
        expect(outcome).toBe(seats <= 4 ? "Admitted" : "NoCapacity");
        const running = runs.filter((other) => other.startMs <= startMs && startMs < other.startMs + other.durationMs);
        const held = (isCounted) => running.filter(isCounted).reduce((sum, other) => sum + other.seats, 0);
        expect(held((other) => other.user === user)).toBeLessThanOrEqual(4);
        expect(held((other) => other.server === server)).toBeLessThanOrEqual(server === "lic1:1" ? 5 : 3);
      }
    }),
    { seed: 3, numRuns: 100 },
  );
});

test("a job whose server is down at dispatch gives up all its licences, and keeps its place", () => {
  const pools = [...poolOf(1), { vendor: "MLM", feature: "sim", servers: [{ host: "cad", port: 1, total: 1 }] }];
  const requests = [
    request({ job: "7", queueMs: 2 * MINUTE, durationMs: MINUTE }),
    request({ job: "7", feature: "sim", queueMs: 3 * MINUTE, durationMs: MINUTE }),
    request({ atMs: 1, durationMs: MINUTE }),
    request({ atMs: 1, feature: "sim", durationMs: MINUTE }),
  ];
  const events = [
    { atMs: MINUTE, server: "lic1", healthy: false },
    { atMs: 10 * MINUTE, server: "lic1", healthy: true },
  ];
  expect(waiting({ pools, requests, events }).map(({ startMs }) => startMs / MINUTE)).toEqual([12, 13, 13, 2]);
});

test("a throttle with no hold and no retry still lets every waiting job start", () => {
  const rules = [rule("pace", "Throttle", { maxPerSecond: 1, maxHoldSeconds: 0 })];
  const results = waiting({
    pools: poolOf(9),
    rules,
    maxRetries: 0,
    requests: Array(3).fill(request({ durationMs: MINUTE })),
  });
  expect(results.map(({ startMs }) => startMs)).toEqual([0, 1_000, 2_000]);
});

test("a job that never gets a seat names the rule, and does not lengthen the run", () => {
  const rules = [rule("never", "Wait", {}, is("user", "bo"))];
  const { results, summary } = run({
    waiting: true,
    pools: poolOf(2),
    rules,
    requests: [request({ durationMs: MINUTE }), request({ user: "bo" })],
  });
  expect([results[1], summary.endMs]).toEqual([{ outcome: "NoCapacity", ruleId: "never" }, MINUTE]);
});

test("a story tells each thing that a job waited for, and idle seats are laid at the rule's door", () => {
  const rules = [rule("cap", "Limit", { seats: 1, per: "user" })];
  const requests = [
    request({ durationMs: 10 * MINUTE }),
    request({ user: "bo", atMs: 4 * MINUTE, durationMs: 20 * MINUTE }),
    request({ user: "chen", atMs: 5 * MINUTE, durationMs: 5 * MINUTE, priority: 1 }),
    request({ atMs: MINUTE, durationMs: MINUTE }),
  ];
  const { stories, idle, queues } = played(
    { pools: poolOf(2), rules, requests },
    { explain: (row) => row === 3, keepUsage: true },
  );
  expect(stories.get(3).steps.map(({ atMs, step, refusal }) => [atMs / MINUTE, refusal?.cause ?? step])).toEqual([
    [1, "asked"],
    [1, "limit"],
    [10, "full"],
    [15, "admitted"],
    [15, "started"],
    [16, "ended"],
  ]);
  expect(idle).toMatchObject([{ cause: "limit", by: "cap", seatMs: 3 * MINUTE }]);
  expect([...queues[0].levels]).toEqual([1, 2, 1, 0]);
});

test("a job whose first licence is full and whose second is denied is rejected at once", () => {
  const pools = [...poolOf(1), { ...poolOf(1)[0], feature: "sim" }];
  const results = waiting({
    pools,
    rules: [rule("no-sim", "Deny", {}, is("feature", "sim"))],
    requests: [request(), request({ job: "j" }), request({ job: "j", feature: "sim" })],
  });
  expect(results.slice(1)).toEqual(Array(2).fill({ outcome: "PolicyDenied", ruleId: "no-sim" }));
});

test("no seats are set aside under a limit that a job could not meet beside the desktops", () => {
  const results = waiting({
    pools: poolOf(9),
    overtakeMs: 0,
    rules: [rule("cap", "Limit", { seats: 3 })],
    requests: [
      request({ outside: true, durationMs: 60 * MINUTE }),
      request({ atMs: MINUTE, seats: 3, durationMs: MINUTE }),
      request({ atMs: 2 * MINUTE, durationMs: MINUTE }),
    ],
  });
  expect(results.map(({ startMs }) => startMs / MINUTE)).toEqual([0, 60, 2]);
});

test("desktops that wait are served in order of arrival, a smaller one overtaking, also after an outage", () => {
  const desktop = (minute, seats) => request({ outside: true, atMs: minute * MINUTE, seats, durationMs: 10 * MINUTE });
  const results = waiting({
    pools: poolOf(3),
    events: [
      { atMs: 0, server: "lic1", healthy: false },
      { atMs: 5 * MINUTE, server: "lic1", healthy: true },
    ],
    requests: [desktop(1, 2), desktop(2, 2), desktop(3, 1), desktop(4, 4)],
  });
  expect(results.map(({ outcome, startMs }) => (startMs ? startMs / MINUTE : outcome))).toEqual([
    5,
    15,
    5,
    "NoCapacity",
  ]);
});

test("a job that is given a higher priority while it waits overtakes from then on", () => {
  const job = (minute, more) => request({ atMs: minute * MINUTE, durationMs: 10 * MINUTE, ...more });
  const amendments = [{ afterMs: 12 * MINUTE, priority: 5 }];
  const results = waiting({ pools: poolOf(1), requests: [job(0), job(1), job(2), job(3, { amendments })] });
  expect(results.map(({ startMs }) => startMs / MINUTE)).toEqual([0, 10, 30, 20]);
});
