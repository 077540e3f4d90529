import { randomUUID } from "node:crypto";
import { addressOf, type Draw, type PoolName, type Server } from "@usher/engine";
import { placeChanges } from "@usher/importers";
import { batches } from "../../http/pace.ts";
import type { PolledFeature, Translated } from "../poll.ts";
import { admissionId, isCheckedOut, isJobGrant, type JobGrant, leaseOf, useOf } from "../state/caller.ts";
import type { CheckoutsChanged, Polled } from "../state/events.ts";
import type { LiveState } from "../state/live-state.ts";
import { idleSeats, type OutsideCheckout } from "../state/observation.ts";
import { expiriesAfterPoll } from "../state/polled-expiries.ts";
import type { PolledServer } from "../state/polled-server.ts";
import { inSteps } from "./in-steps.ts";
import { type Matching, matchCheckouts } from "./match-checkouts.ts";
import type { Owners } from "./owners.ts";

/** Admissions go on between the events of a large poll. */
export const CHANGES_PER_EVENT = 250;

/** What a poll says of one server of one pool. */
export interface Reading {
  pool: PoolName;
  server: Server;
  draws: readonly Draw[];
  at: number;
  staleAt: number;
  found: PolledFeature | { error: Translated };
  /** Whether the server and the vendor's daemon answered, whatever they said of the feature. */
  isServerUp: boolean;
}

/** The events that record a reading, in order. They hold only for the `version` of the server that they were made from. */
export interface PollPlan {
  version: number;
  events: (Polled | CheckoutsChanged)[];
  /** The ids of the started admissions for which it shows no checkout. */
  missing: string[];
}

type Changes = Pick<CheckoutsChanged, "began" | "ended" | "regrouped" | "strayed">;

function startedOn(state: LiveState, { pool, server }: Reading): JobGrant[] {
  const { ledger } = state.pool(pool);
  const index = ledger.serverIndexOf(addressOf(server));
  return ledger.grants
    .filter((grant): grant is JobGrant => grant.serverIndex === index && grant.started && isJobGrant(grant))
    .sort((a, b) => a.job.serial - b.job.serial);
}

/** Whether the poll tells something new of the grant. A checkout renews a lease. */
function isNews(grant: JobGrant, seats: number): boolean {
  const lease = leaseOf(grant);
  if (seats !== useOf(grant).checkedOut || lease.everCheckedOut === undefined) return true;
  return seats === 0 ? lease.missingSince === undefined && !isCheckedOut(lease) : lease.leaseMs !== undefined;
}

const mayBeLeftover = ({ leftoverAt, stray }: OutsideCheckout): boolean => leftoverAt !== undefined && !stray;

function* outsideChanges(
  { at, server: { costPerSeatHour } }: Reading,
  known: PolledServer | undefined,
  { kept, gone, added, restOf, tallyOf }: Matching,
  owners: Owners,
): Generator<void, Required<Changes>> {
  const last = known?.observation.counts;
  // Usher counts a seat until a poll shows it free, so the history does too, and a replay gives the waits that live gave.
  const unknownAt = last !== undefined && at <= last.staleAt ? at : undefined;
  yield;
  const placed = placeChanges(last && { at: last.at, checkouts: gone }, { at, checkouts: added }, unknownAt);
  yield;
  yield* owners.prepareFor([added, kept.filter(mayBeLeftover)]);
  const changes: Required<Changes> = { began: [], regrouped: [], strayed: [], ended: [] };
  yield* inSteps(placed.begun, ({ checkout, startMs }) => {
    const { user, host, seats, handle, printedStart, startedAtMs } = checkout;
    // It may be what a job left behind, whose time is on record as the job's.
    const leftoverAt = known?.leavers.has(user.toLowerCase()) ? at : undefined;
    changes.began.push({
      id: randomUUID(),
      user,
      host,
      seats,
      handle,
      printedStart,
      startedAtMs,
      groups: owners.groupsOf(user),
      since: tallyOf.get(checkout)?.since ?? leftoverAt ?? startMs,
      costPerSeatHour,
      leftoverAt,
      stray:
        leftoverAt === undefined || restOf.has(checkout) ? owners.strayOf(checkout, restOf.get(checkout)) : undefined,
    });
  });
  yield* inSteps(kept, (checkout) => {
    const { id, user, groups } = checkout;
    if (groups.length === 0 && owners.groupsOf(user).length > 0)
      changes.regrouped.push({ id, groups: owners.groupsOf(user) });
    if (checkout.stray !== undefined) return;
    // One that was there before a job of its user is not that job's.
    const stray = mayBeLeftover(checkout) ? owners.strayOf(checkout) : owners.undeclared(checkout);
    if (stray !== undefined) changes.strayed.push({ id, stray });
  });
  const replaced = new Set(tallyOf.values());
  yield* inSteps(placed.ended, ({ checkout, endMs }) => {
    const { id, since } = checkout;
    changes.ended.push(replaced.has(checkout) ? { id, until: since, isReplaced: true } : { id, until: endMs });
  });
  return changes;
}

/**
 * Works out how a reading differs from the state, without the write lock. Nothing if a later poll is on record.
 * Run it with `runPaced`.
 */
export function* planPoll(state: LiveState, reading: Reading, owners: Owners): Generator<void, PollPlan | undefined> {
  const { pool, at, staleAt, found, isServerUp } = reading;
  const where = { pool, server: addressOf(reading.server) };
  const known = state.polled(pool, where.server);
  const { version = 0, observation: last } = known ?? {};
  if (last !== undefined && at < last.at && last.at <= state.now) return undefined;
  if (found.error !== undefined || !("total" in found) || (found.total === null && reading.draws.length === 0)) {
    const observation = { at, staleAt, problem: found.error, isServerUp, counts: found.error && last?.counts };
    return { version, events: [{ type: "polled", ...where, observation }], missing: [] };
  }

  const started = startedOn(state, reading);
  const ids = started.map(admissionId);
  // A job that ended while the poll ran is still in it, and its seats are free all the same.
  const departed = known?.departures.flatMap((departure) => (departure.at > at ? departure.grant : [])) ?? [];
  const matching = yield* matchCheckouts(
    [...started, ...departed],
    found.checkouts,
    known?.checkouts.values() ?? [],
    ({ leftoverAt }) => leftoverAt !== undefined && leftoverAt === last?.counts?.at,
  );
  const { matched, kept, added } = matching;
  const outsideChanged = yield* outsideChanges(reading, known, matching, owners);
  const checkedOut = started.flatMap((grant, index) => {
    const seats = matched[index] as number;
    return isNews(grant, seats) ? { id: ids[index] as string, seats } : [];
  });

  const { inUse } = found;
  const dates = expiriesAfterPoll(reading.server, last?.counts?.dates, found, at);
  // What a report prints as the total of a product that has no count of its own is another pool's.
  const total = reading.server.total === undefined ? undefined : (found.total ?? undefined);
  const reservations = found.reservations?.length ? found.reservations : undefined;
  const outside = Math.max(
    0,
    matched.reduce((left, seats) => left - seats, inUse),
  );
  const explained = [...kept, ...added].reduce((sum, { seats }) => sum + seats, idleSeats(reservations));
  const unexplained = Math.max(0, outside - explained);
  const { costPerSeatHour } = reading.server;
  const polled: Polled = {
    type: "polled",
    ...where,
    observation: {
      at,
      staleAt,
      counts: { at, staleAt, total, outside, unexplained, costPerSeatHour, reservations, dates },
    },
    isFull: inUse - idleSeats(reservations) >= (total ?? Infinity),
  };
  // Those that began come first, so that a limit is never short of them while a large poll is being recorded.
  const changes = Object.entries({ ...outsideChanged, checkedOut }).flatMap(([kind, all]) =>
    Array.from(
      batches<object>(all, CHANGES_PER_EVENT),
      (some): CheckoutsChanged => ({ type: "checkoutsChanged", ...where, [kind]: some }),
    ),
  );
  return { version, events: [polled, ...changes], missing: ids.filter((_, index) => matched[index] === 0) };
}
