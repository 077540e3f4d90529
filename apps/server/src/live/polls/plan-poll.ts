import { randomUUID } from "node:crypto";
import { addressOf, type PoolName, type Server } from "@usher/engine";
import { followCheckouts } from "@usher/importers";
import { batches } from "../../http/pace.ts";
import type { PolledFeature, Translated } from "../poll.ts";
import { admissionId, isJobGrant, type JobGrant } from "../state/caller.ts";
import type { CheckoutsChanged, Polled } from "../state/events.ts";
import type { LiveState } from "../state/live-state.ts";
import { idleSeats, type OutsideCheckout } from "../state/observation.ts";
import type { PolledServer } from "../state/polled-server.ts";
import { type Matching, matchCheckouts } from "./match-checkouts.ts";

/** Admissions go on between the events of a large poll. */
export const CHANGES_PER_EVENT = 500;

/** What a poll says of one server of one pool. */
export interface Reading {
  pool: PoolName;
  server: Server;
  at: number;
  staleAt: number;
  found: PolledFeature | { error: Translated };
}

/** The events that record a reading, in order. They hold only for the `version` of the server that they were made from. */
export interface PollPlan {
  version: number;
  events: (Polled | CheckoutsChanged)[];
  /** The ids of the started admissions for which it shows no checkout. */
  missing: string[];
}

type Changes = Pick<CheckoutsChanged, "began" | "ended" | "regrouped">;

function startedOn(state: LiveState, { pool, server }: Reading): JobGrant[] {
  const { ledger } = state.pool(pool);
  const index = ledger.placeOf(addressOf(server));
  return ledger.grants
    .filter((grant): grant is JobGrant => grant.serverIndex === index && grant.started && isJobGrant(grant))
    .sort((a, b) => a.job.serial - b.job.serial);
}

/** Whether the poll tells something new of the grant. A checkout renews a lease. */
function isNews({ data: { checkedOut, everCheckedOut, missingSince, leaseMs } }: JobGrant, seats: number): boolean {
  if (seats !== checkedOut || everCheckedOut === undefined) return true;
  return seats === 0 ? missingSince === undefined : leaseMs !== undefined;
}

function* outsideChanges(
  { at, server: { costPerSeatHour } }: Reading,
  known: PolledServer | undefined,
  { kept, gone, added }: Matching,
  groupsOf: (user: string) => string[],
): Generator<void, Required<Changes>> {
  const last = known?.observation.counts;
  // Usher counts a seat until a poll shows it free, so the history does too, and a replay gives the waits that live gave.
  const unknownAt = last !== undefined && at <= last.staleAt ? at : undefined;
  const { begun, ended } = followCheckouts(
    last && { at: last.at, checkouts: gone },
    { at, checkouts: added },
    unknownAt,
  );
  const began: OutsideCheckout[] = [];
  for (const some of batches(begun, CHANGES_PER_EVENT)) {
    yield;
    for (const { checkout, startMs } of some) {
      const { user, host, seats, handle, printedStart, startedAtMs } = checkout;
      // It may be what a job left behind, whose time is on record as the job's.
      const leftoverAt = known?.leavers.has(user.toLowerCase()) ? at : undefined;
      const [id, groups, since] = [randomUUID(), groupsOf(user), leftoverAt ?? startMs];
      began.push({
        id,
        user,
        host,
        seats,
        handle,
        printedStart,
        startedAtMs,
        groups,
        since,
        costPerSeatHour,
        leftoverAt,
      });
    }
  }
  const regrouped: Changes["regrouped"] = [];
  for (const some of batches(kept, CHANGES_PER_EVENT)) {
    yield;
    for (const { id, user, groups } of some)
      if (groups.length === 0 && groupsOf(user).length > 0) regrouped.push({ id, groups: groupsOf(user) });
  }
  return { began, regrouped, ended: ended.map(({ checkout: { id }, endMs }) => ({ id, until: endMs })) };
}

/**
 * Works out how a reading differs from the state, without the write lock. Nothing if a later poll is on record.
 * Run it with `runPaced`.
 */
export function* planPoll(
  state: LiveState,
  reading: Reading,
  groupsOf: (user: string) => string[],
): Generator<void, PollPlan | undefined> {
  const { pool, at, staleAt, found } = reading;
  const where = { pool, server: addressOf(reading.server) };
  const known = state.polled(pool, where.server);
  const { version = 0, observation: last } = known ?? {};
  if (last !== undefined && at < last.at && last.at <= state.now) return undefined;
  if (found.error !== undefined || !("total" in found) || found.total === null) {
    const observation = { at, staleAt, problem: found.error, counts: found.error && last?.counts };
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
  const { began, regrouped, ended } = yield* outsideChanges(reading, known, matching, groupsOf);
  const checkedOut = started.flatMap((grant, index) => {
    const seats = matched[index] as number;
    return isNews(grant, seats) ? { id: ids[index] as string, seats } : [];
  });

  const { total, inUse, expiries = last?.counts?.expiries } = found;
  const reservations = found.reservations?.length ? found.reservations : undefined;
  const outside = Math.max(
    0,
    matched.reduce((left, seats) => left - seats, inUse),
  );
  const explained = [...kept, ...added].reduce((sum, { seats }) => sum + seats, idleSeats(reservations));
  const polled: Polled = {
    type: "polled",
    ...where,
    observation: { at, staleAt, counts: { at, staleAt, total, outside, reservations, expiries } },
    unexplained: Math.max(0, outside - explained),
    isFull: inUse - idleSeats(reservations) >= total,
    costPerSeatHour: reading.server.costPerSeatHour,
  };
  // Those that began come first, so that a limit is never short of them while a large poll is being recorded.
  const changes = Object.entries({ began, regrouped, ended, checkedOut }).flatMap(([kind, all]) =>
    Array.from(
      batches<object>(all, CHANGES_PER_EVENT),
      (some): CheckoutsChanged => ({ type: "checkoutsChanged", ...where, [kind]: some }),
    ),
  );
  return { version, events: [polled, ...changes], missing: ids.filter((_, index) => matched[index] === 0) };
}
