import fc from "fast-check";
import { expect, test } from "vitest";
import { limitsCounting } from "../../decide/limits.ts";
import {
  applyJobEvent,
  ask,
  compilePolicy,
  endJob,
  holdOutside,
  JobState,
  jobRecord,
  moveQueue,
  releaseOutside,
  reservationSchema,
  Spending,
  start,
} from "../../index.ts";
import {
  allOf,
  anyOf,
  cascade,
  deny,
  is,
  keepOff,
  limit,
  NOON,
  pool,
  request,
  rule,
  sendTo,
  wait,
} from "../../testing/builders.ts";
import { MINUTE_MS } from "../../time.ts";
import { decideJob, refusalIn } from "../decide-job.ts";
import { SetAsideFinder } from "./set-aside.ts";

const pick = (...values) => fc.constantFrom(...values);

const RULES = [
  [allOf(), limit({ seats: 3, per: "user" })],
  [is("project", "eq", "a"), limit({ pct: 50 })],
  [allOf(), limit({ pct: 40, per: "project", borrow: true })],
  [allOf(is("user", "eq", "ana"), is("timeOfDay", "between", ["12:10", "12:40"])), limit({ seats: 2 })],
  [is("poolSaturationPct", "gte", 60), limit({ seats: 2, per: "user" })],
  [is("userSeats", "gt", 3), wait()],
  [is("poolFreeSeatsAfter", "lt", 1), wait()],
  [allOf(is("seatsRequested", "gte", 3), is("timeOfDay", "between", ["12:00", "12:25"])), wait()],
  [anyOf(is("user", "eq", "bo"), is("minutesWaited", "lt", 7)), keepOff("lic2")],
  [is("poolSaturationPct", "lt", 50), keepOff("lic2")],
  [is("serverSaturationPct", "gte", 75), keepOff("@candidate")],
  [allOf(is("project", "eq", "b"), is("poolFreeSeats", "gte", 5)), sendTo("lic1"), { priority: 1 }],
  [is("user", "eq", "chen"), deny(), { effectiveFrom: "2027-03-01T12:12:30Z", effectiveTo: "2027-03-01T12:33:30Z" }],
  [is("poolAdmitsPerSecond", "gt", 2), wait()],
  [allOf(), limit({ seats: 4, per: "user" })],
  [is("minutesWaited", "lt", 3), wait()],
  [is("userSeatHoursThisMonth", "gte", 0.3), wait()],
  [is("projectSeatHoursThisMonth", "lt", 0.2), keepOff("lic2")],
  [is("feature", "eq", "sim"), limit({ seats: 3, per: "project" })],
  [allOf(), cascade({ target: "lic1", maxUsagePct: 50 }, "lic2")],
].map(([when, then, more], index) => rule(`r${index}`, when, then, more));

const RESERVATION = reservationSchema.parse({
  id: "held",
  vendor: "MLM",
  feature: "MATLAB",
  seats: 2,
  when: is("user", "eq", "bo"),
  during: is("timeOfDay", "between", ["12:05", "12:50"]),
});

const TOOL = pool([{ total: undefined }], { feature: "tool", draws: [{ feature: "sim", seats: 2 }] });
const withDrawn = (features) => (features.includes("tool") ? [...features, "sim"] : features);

const job = fc.record({
  at: fc.nat(60).map((half) => half * 30_000),
  user: pick("ana", "ana", "bo", "chen"),
  project: pick("a", "b"),
  features: pick(
    ["MATLAB"],
    ["MATLAB"],
    ["MATLAB"],
    ["MATLAB"],
    ["sim"],
    ["MATLAB", "sim"],
    ["sim", "sim"],
    ["tool"],
    ["tool", "sim"],
  ),
  seats: pick(1, 1, 1, 2, 3, 4),
  priority: pick(0, 0, 0, 0, 1),
  duration: pick(2, 5, 11, 20).map((minutes) => minutes * MINUTE_MS + 15_000),
  timeLimitMs: pick(undefined, 3 * MINUTE_MS, 6 * MINUTE_MS, 21 * MINUTE_MS),
  outside: pick(false, false, false, false, false, true),
  giveUp: pick(Infinity, Infinity, Infinity, 9 * MINUTE_MS),
});

const world = fc.record({
  rules: fc.subarray(RULES, { maxLength: 3 }),
  reservations: pick([], [], [RESERVATION]),
  overtakeMs: pick(0, 5 * MINUTE_MS, 60 * MINUTE_MS),
  totals: pick([4], [4, 2], [3, 4]),
  outageAt: pick(undefined, 14 * MINUTE_MS + 15_000),
  hasLimits: fc.boolean(),
  hasPriorities: fc.boolean(),
  jobs: fc.array(job, { minLength: 10, maxLength: 30 }),
});

/** The move as the manual words it: every waiting job, in order, twice. */
function plainMove(context, changed) {
  const { state, policy } = context;
  const features = (job) => withDrawn(job.spec.requests.map(({ feature }) => feature));
  const hasShare = ({ spec }) =>
    spec.requests
      .flatMap((each) => [each, ...state.pool(each).ledger.drawnBy(each)])
      .some((each) => limitsCounting(policy, each).some(({ borrow }) => borrow));
  for (const limits of ["shares", "caps"]) {
    for (const job of state.queue.jobs()) {
      if (!features(job).some((feature) => changed.has(feature)) || (limits === "caps" && !hasShare(job))) continue;
      const verdicts = decideJob(
        context,
        { spec: job.spec, place: job, isNew: false, limits },
        new SetAsideFinder(context),
      );
      if (refusalIn(verdicts) !== undefined) continue;
      context.emit({ type: "called", id: job.spec.id, verdicts });
      for (const feature of features(job)) changed.add(feature);
    }
  }
}

const ownGrant = (state, checkout) =>
  state.pool(checkout).ledger.grants.find(({ request, job }) => job === undefined && request.user === checkout.user);

/** Gives who was admitted, when and where. */
function play({ rules, reservations, overtakeMs, totals, outageAt, jobs, hasLimits, hasPriorities }, move) {
  const pools = [pool(totals.map((total) => ({ total }))), pool([{ total: 5 }], { feature: "sim" }), TOOL];
  const admitted = new Map();
  const context = {
    state: new JobState(pools, new Spending("UTC")),
    policy: compilePolicy({ rules, reservations, timeZone: "UTC" }),
    overtakeMs,
    now: NOON,
    emit(event) {
      applyJobEvent(this.state, event, this.now);
      if (event.type !== "called" && event.type !== "admitted") return;
      admitted.set(event.id ?? event.job.id, {
        at: this.now - NOON,
        on: event.verdicts.map(({ decision }) => decision.server),
      });
    },
  };
  const startAll = () => {
    for (const [id, { spec }] of context.state.jobs)
      for (const index of spec.requests.keys()) start(context, id, index);
  };
  for (let at = 0; at < 100 * MINUTE_MS; at += 15_000) {
    context.now = NOON + at;
    const changed = new Set(at % MINUTE_MS === 0 ? ["MATLAB", "sim", "tool"] : []);
    for (const [id, { duration, giveUp, features, at: askedAt }] of jobs.entries()) {
      const isOver = admitted.has(id) ? admitted.get(id).at + duration === at : askedAt + giveUp === at;
      if (!isOver || !context.state.jobs.has(id)) continue;
      endJob(context, id, "ended");
      for (const feature of withDrawn(features)) changed.add(feature);
    }
    if (at === outageAt || at === outageAt + 10 * MINUTE_MS) {
      const line = context.state.pool(pools[0]);
      context.state.setHealth(line, line.ledger.servers[0], at > outageAt);
      changed.add("MATLAB");
    }
    for (const { outside, at: since, duration, features, user } of jobs) {
      if (!outside || (at !== since && at !== since + duration)) continue;
      const checkout = request({ feature: features[0], user, queue: "desktop" });
      if (at === since) holdOutside(context.state, checkout, "lic1", context.now);
      else releaseOutside(context.state, ownGrant(context.state, checkout), context.now);
      changed.add(features[0]);
    }
    move(context, changed);
    startAll();
    for (const [id, { features, user, project, seats, ...job }] of jobs.entries()) {
      if (job.at !== at || job.outside) continue;
      const requests = features.map((feature) => request({ feature, user, project, seats }));
      const [priority, timeLimitMs] = [hasPriorities ? job.priority : 0, hasLimits ? job.timeLimitMs : undefined];
      ask(context, { id, requests, waits: true, priority, askedAt: context.now, timeLimitMs });
      startAll();
    }
  }
  return admitted;
}

const quickMove = (context) => {
  // As a replay does, so that a move that was wrongly put off is missed.
  if (context.now === NOON || context.state.queue.nextMoveAt <= context.now) moveQueue(context);
};

test("a move admits just whom deciding every waiting job at every minute would", () => {
  let waited = 0;
  fc.assert(
    fc.property(world, (drawn) => {
      const admitted = play(drawn, quickMove);
      expect(admitted).toEqual(play(drawn, plainMove));
      waited += [...admitted].filter(([id, { at }]) => at > drawn.jobs[id].at).length;
    }),
    { seed: 11, numRuns: 150 },
  );
  expect(waited).toBeGreaterThan(500);
}, 120_000);

test("a state rebuilt from its jobs' records goes on as the first would have", () => {
  fc.assert(
    fc.property(world, fc.nat(40), (drawn, minute) => {
      const rebuilding = (context) => {
        if (context.now === NOON + minute * MINUTE_MS) {
          const old = context.state;
          const lines = [...old.pools.values()];
          context.state = new JobState([], old.spending);
          for (const job of old.jobs.values()) context.state.restore(JSON.parse(JSON.stringify(jobRecord(job))));
          for (const { ledger } of lines) {
            context.state.restock(
              ledger,
              ledger.stock.map((server, index) => ({ ...server, healthy: ledger.servers[index].healthy })),
              undefined,
              ledger.draws,
            );
            context.state.pool(ledger).ledger.recall(ledger.memory());
            for (const grant of ledger.grants)
              if (grant.job === undefined) context.state.hold(grant.request, grant.toJSON());
          }
        }
        moveQueue(context);
      };
      expect(play(drawn, rebuilding)).toEqual(play(drawn, moveQueue));
    }),
    { seed: 12, numRuns: 40 },
  );
}, 60_000);
