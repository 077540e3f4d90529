import {
  checkInvariants,
  compilePolicy,
  jobRecord,
  poolsSchema,
  reservationSchema,
  ruleSchema,
  seatRequestSchema,
  usedSeats,
} from "@usher/engine";
import fc from "fast-check";
import { expect, it } from "vitest";
import { is, request, reservation } from "../../policy/testing/documents.ts";
import { decodeEvents, decodeRecords, encodeEvents, encodeRecords } from "../journal/records.ts";
import { admit } from "../operations/admit.ts";
import { abandonHold, beginDispatch, finishHold } from "../operations/dispatch.ts";
import { reconcile, release } from "../operations/release.ts";
import { Owners } from "../polls/owners.ts";
import { planPoll } from "../polls/plan-poll.ts";
import { always, job, poolOf, START } from "../testing/site.ts";
import { apply } from "./apply.ts";
import { CommitGroup, type Operation } from "./commit-group.ts";
import { LiveState } from "./live-state.ts";
import { restoreRecord, Snapshot, type SnapshotRecord } from "./snapshot.ts";

const policy = compilePolicy({
  rules: [always("spread", "RoundRobin"), always("pace", "Throttle", { maxPerSecond: 1, maxHoldSeconds: 1 })].map(
    (rule) => ruleSchema.parse(rule),
  ),
  reservations: [reservationSchema.parse(reservation("ana", { when: is("user", "ana") }))],
  timeZone: "UTC",
});
const solver = { ...poolOf([{}, {}], "solver"), draws: [{ feature: "MATLAB", seats: 2 }] };
const inventories = [[poolOf([4, 5]), solver], [poolOf([4])], []].map((pools) => poolsSchema.parse(pools));

const small = fc.integer({ min: 1, max: 3 });
const user = fc.constantFrom("ana", "bo");
const seatRequest = fc
  .record({ user, seats: small, feature: fc.constantFrom("MATLAB", "MATLAB", "solver") })
  .map((fields) => seatRequestSchema.parse({ ...request, ...fields }));
const idAt = ({ state }: CommitGroup, place: number) =>
  [...state.engine.jobs.values()].flatMap(({ spec, data }) => data.admissionIds ?? `${spec.id}`)[place - 1] ?? "none";

const admitting = fc
  .record({
    requests: fc.array(seatRequest, { minLength: 1, maxLength: 3 }),
    waits: fc.boolean(),
    priority: small,
    schedulerJob: fc.tuple(small, small).map(([id, attempt]) => job(`${id}`, attempt)),
  })
  .map(
    (order): Operation<unknown> =>
      (group) =>
        admit(group, order),
  );
const dispatching = fc.tuple(small, fc.boolean()).map(
  ([place, stays]): Operation<unknown> =>
    (group) => {
      const step = beginDispatch(group, idAt(group, place), {});
      if (step.outcome === "Held") (stays ? finishHold : abandonHold)(group, step, {});
    },
);
const releasing = fc.tuple(small, fc.constantFrom(undefined, "admin")).map(
  ([place, by]): Operation<unknown> =>
    (group) =>
      release(group, idAt(group, place), by),
);
const reconciling = fc.constant<Operation<unknown>>((group) => reconcile(group, "slurm", new Set(["1"])));
const line = fc.record({ user, seats: small, host: fc.constant("n01") });
const polling = fc.array(line, { maxLength: 3 }).map(
  (checkouts): Operation<unknown> =>
    (group) => {
      const [server] = group.state.pool(request).ledger.stock;
      if (server === undefined) return;
      const inUse = checkouts.reduce((sum, { seats }) => sum + seats, 0);
      const found = { vendor: "MLM", feature: "MATLAB", total: 4, inUse, checkouts };
      const reading = {
        pool: { vendor: "MLM", feature: "MATLAB" },
        server,
        draws: [],
        at: group.now,
        staleAt: group.now + 1500,
        found,
      };
      const planning = planPoll(
        group.state,
        reading,
        new Owners(
          group.state,
          () => [],
          () => false,
        ),
      );
      let step = planning.next();
      while (!step.done) step = planning.next();
      for (const event of step.value?.events ?? []) group.emit(event);
    },
);

function history(...operations: fc.Arbitrary<Operation<unknown>>[]) {
  const step = fc.record({
    gapMs: fc.constantFrom(0, 400, 1000, 200_000),
    inventory: fc.constantFrom(0, 0, 0, 0, 1, 2),
    group: fc.array(fc.oneof(...operations), { maxLength: 4 }),
    viaSnapshot: fc.boolean(),
  });
  return fc.array(step, { maxLength: 30, size: "max" });
}

/** All that a later decision can read. */
function viewOf(state: LiveState, now: number) {
  const { ledger } = state.pool(request);
  const observations = Array.from(state.polls.get(request)?.servers.values() ?? [], (server) => [
    server.observation,
    [...server.checkouts.keys()],
    [...server.leavers],
  ]);
  const { held, ...situation } = ledger.situation(policy, seatRequestSchema.parse(request), now);
  const slot = ledger.slots.offer({ maxPerSecond: 1, maxHoldSeconds: 9, ruleId: "pace" }, now, 1000);
  const admissions = [...state.engine.jobs.values()].map(jobRecord);
  return JSON.parse(
    JSON.stringify([situation, held.count("reservation", "ana"), slot, admissions, observations, state.outcomes]),
  );
}

it("gives an instance that reads the journal, or a snapshot, the state of the one that wrote it", () => {
  const property = fc.property(history(admitting, dispatching, releasing, reconciling, polling), (steps) => {
    const writer = new LiveState();
    let reader = new LiveState();
    let now = START;
    for (const { gapMs, inventory, group, viaSnapshot } of steps) {
      now += gapMs;
      const pools = inventories[inventory] ?? [];
      // The snapshot is read only after the state has moved on.
      const snapshot = viaSnapshot && new Snapshot(writer);
      const commit = new CommitGroup(writer, { revision: 1, policy, pools }, now, 1000);
      for (const operation of group) operation(commit);
      commit.moveQueue();

      if (snapshot) {
        reader = new LiveState();
        for (const part of snapshot.parts())
          for (const record of decodeRecords<SnapshotRecord>(encodeRecords(part))) restoreRecord(reader, record);
        snapshot.close();
      }
      reader.advanceTo(commit.inForce, now);
      for (const event of decodeEvents(encodeEvents(commit.events))) apply(reader, event, now);
      checkInvariants(writer.engine);
      checkInvariants(reader.engine);
      const told = ({ outbox }: LiveState) => {
        outbox.seal(0, now, 1);
        return JSON.parse(JSON.stringify(outbox.entries.splice(0)));
      };
      expect(told(reader)).toEqual(told(writer));
      expect(viewOf(reader, now)).toEqual(viewOf(writer, now));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

it("counts on each server exactly the seats that are held there, and never more than it has", () => {
  const property = fc.property(history(admitting, dispatching, releasing, reconciling), (steps) => {
    const state = new LiveState();
    let now = START;
    for (const { gapMs, inventory, group } of steps) {
      now += gapMs;
      const commit = new CommitGroup(state, { revision: 1, policy, pools: inventories[inventory] ?? [] }, now, 1000);
      for (const operation of group) operation(commit);
      commit.moveQueue();
      checkInvariants(state.engine);
      for (const server of state.pool(request).ledger.servers) {
        const here = [...state.engine.jobs.values()].flatMap(({ grants }) =>
          grants.flatMap((grant) =>
            grant?.server !== server.id ? [] : grant.request.feature === "solver" ? grant.drawn : grant,
          ),
        );
        expect(usedSeats(server)).toBe(here.reduce((sum, { request }) => sum + request.seats, 0));
        expect(usedSeats(server)).toBeLessThanOrEqual(server.total);
      }
    }
  });
  fc.assert(property, { seed: 2, numRuns: 150 });
});
