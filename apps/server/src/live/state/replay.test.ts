import {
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
import { is, LIC01, request, reservation } from "../../policy/testing/documents.ts";
import { decodeRecords, encodeRecords } from "../journal/records.ts";
import { admit } from "../operations/admit.ts";
import { abandonHold, beginDispatch, finishHold } from "../operations/dispatch.ts";
import { pollRecorder } from "../operations/record-polls.ts";
import { reconcile, release } from "../operations/release.ts";
import { always, job, poolOf, START } from "../testing/site.ts";
import { apply } from "./apply.ts";
import { CommitGroup, type Operation } from "./commit-group.ts";
import type { LiveEvent } from "./events.ts";
import { LiveState } from "./live-state.ts";
import { restoreRecord, Snapshot, type SnapshotRecord } from "./snapshot.ts";

const policy = compilePolicy({
  rules: [always("spread", "RoundRobin"), always("pace", "Throttle", { maxPerSecond: 1, maxHoldSeconds: 1 })].map(
    (rule) => ruleSchema.parse(rule),
  ),
  reservations: [reservationSchema.parse(reservation("ana", { when: is("user", "ana") }))],
  timeZone: "UTC",
});
const inventories = [[poolOf([4, 5])], [poolOf([4])], []].map((pools) => poolsSchema.parse(pools));

const small = fc.integer({ min: 1, max: 3 });
const user = fc.constantFrom("ana", "bo");
const seatRequest = fc
  .record({ user, seats: small })
  .map((fields) => seatRequestSchema.parse({ ...request, ...fields }));
const idAt = ({ state }: CommitGroup, place: number) => [...state.jobs.admissions.keys()][place - 1] ?? "none";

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
const polling = fc.record({ user, seats: small }).map(
  (checkout): Operation<unknown> =>
    (group) => {
      const features = [
        {
          vendor: "MLM",
          feature: "MATLAB",
          total: 4,
          inUse: checkout.seats,
          checkouts: [{ ...checkout, host: "n01" }],
        },
      ];
      pollRecorder([{ server: LIC01, at: group.now, staleAfterMs: 1500, features }], Infinity)(group, [request]);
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
  const { ledger, observations } = state.pool(request);
  const { held, ...situation } = ledger.situation(policy, seatRequestSchema.parse(request), now);
  const slot = ledger.slots.offer({ maxPerSecond: 1, maxHoldSeconds: 9, ruleId: "pace" }, now, 1000);
  const admissions = [...state.jobs.byId.values()].map(({ job, heardAt, admissions }) => [
    jobRecord(job),
    heardAt,
    admissions.map((each) => each.toRecord()),
  ]);
  return JSON.parse(
    JSON.stringify([situation, held.count("reservation", "ana"), slot, admissions, [...observations], state.outcomes]),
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
      reader.bringTo(commit.inForce, now);
      for (const event of decodeRecords<LiveEvent>(encodeRecords(commit.events))) apply(reader, event, now);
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
      for (const server of state.pool(request).ledger.servers) {
        const here = [...state.jobs.admissions.values()].filter(({ grant }) => grant?.server === server.id);
        expect(usedSeats(server)).toBe(here.reduce((sum, { request }) => sum + request.seats, 0));
        expect(usedSeats(server)).toBeLessThanOrEqual(server.total);
      }
    }
  });
  fc.assert(property, { seed: 2, numRuns: 150 });
});
