import { isCheckedOut, type JobGrant, useOf } from "./caller.ts";
import type { CheckoutsChanged, Polled } from "./events.ts";
import { outsideHolding, recordEnd } from "./holdings.ts";
import type { LiveState } from "./live-state.ts";
import { idleSeats } from "./observation.ts";
import type { PolledServer, PoolPolls } from "./polled-server.ts";

type Ended = NonNullable<CheckoutsChanged["ended"]>[number];

/** No poll takes longer. */
const DEPARTURE_MS = 120_000;

/** The queue reads a pool as it stands, so one in which jobs wait is restocked at once. */
function restock(state: LiveState, { pool }: PolledServer): void {
  (state.polls.get(pool) as PoolPolls).stocked = undefined;
  if (state.engine.pool(pool).jobsWaiting > 0) state.pool(pool);
}

function endCheckout(state: LiveState, server: PolledServer, { id, until, isReplaced }: Ended, at: number): void {
  const grant = server.release(id, at);
  const endedAt = Math.max(until, grant.data.since);
  if (!isReplaced) recordEnd(state, outsideHolding(grant), endedAt, "released");
  state.meter?.endCheckout(server, grant, endedAt);
}

/** For a server that is no longer counted. Its checkouts end where the polls' knowledge of them did. */
function endAll(state: LiveState, server: PolledServer, at: number): void {
  const until = Math.min(at, server.observation.counts?.staleAt ?? at);
  for (const id of server.checkouts.keys()) endCheckout(state, server, { id, until }, at);
}

export function applyPoll(state: LiveState, event: Polled, at: number): void {
  const { pool, server: address, observation, isFull } = event;
  const known = state.polled(pool, address);
  if (known !== undefined && observation?.counts === undefined) endAll(state, known, at);
  state.meter?.notePoll(pool, address, known, observation);
  if (observation === undefined) {
    state.polls.get(pool)?.servers.delete(address.toLowerCase());
    if (known !== undefined) restock(state, known);
    return;
  }

  const server = state.observe(pool, address, observation);
  server.version++;
  restock(state, server);
  const { problem, counts, at: polledAt, staleAt } = observation;
  if (problem !== undefined) return;
  for (const [user, leftAt] of server.leavers) if (leftAt <= polledAt) server.leavers.delete(user);
  if (counts === undefined) return;
  const { total = 0, unexplained = 0, costPerSeatHour } = counts;
  const outsideSeats = counts.outside - idleSeats(counts.reservations);
  state.outbox.add({
    type: "polled",
    pool,
    server: address,
    polledAt,
    staleAt,
    total,
    unexplained,
    outsideSeats,
    isFull,
    costPerSeatHour,
  });
}

export function applyCheckoutChanges(state: LiveState, event: CheckoutsChanged, at: number): void {
  const server = state.polled(event.pool, event.server) as PolledServer;
  server.version++;
  for (const ended of event.ended ?? []) endCheckout(state, server, ended, at);
  for (const checkout of event.began ?? []) {
    const grant = server.hold(checkout);
    state.meter?.beginCheckout(server, grant, checkout.since);
  }
  for (const { id, groups } of event.regrouped ?? []) server.hold({ ...server.release(id, at).data, groups });
  for (const { id, stray } of event.strayed ?? []) server.hold({ ...server.release(id, at).data, stray });
  for (const { id, seats } of event.checkedOut ?? []) {
    // Its job may have ended since the poll was read.
    const grant = state.grant(id);
    if (!grant?.started) continue;
    state.toChange(grant.job.spec.id);
    const lease = grant.data;
    const drawn = grant.drawn.find(({ request }) => request.feature === event.pool.feature);
    useOf((drawn as JobGrant | undefined) ?? grant).checkedOut = seats;
    lease.everCheckedOut ||= seats > 0;
    lease.missingSince = isCheckedOut(lease) ? undefined : (lease.missingSince ?? at);
    if (seats > 0) lease.seenAt = at;
  }
  restock(state, server);
}

/** A job's seats are given back, though its checkout may linger. */
export function noteDeparture(state: LiveState, grant: JobGrant, cause: string, at: number): void {
  const { request } = grant;
  const server = grant.started && state.polls.get(request) && state.polled(request, state.addressOf(grant));
  if (!server) return;
  const { departures, observation } = server;
  server.leavers.set(request.user.toLowerCase(), at);
  // Only the scheduler knows that a job has ended. Otherwise its checkout counts until a poll says that it is gone.
  if (cause !== "manual" && cause !== "expired") {
    while ((departures[0]?.at ?? at) < at - DEPARTURE_MS) departures.shift();
    departures.push({ at, grant });
  } else if (observation.counts !== undefined) {
    const counts = { ...observation.counts, outside: observation.counts.outside + useOf(grant).checkedOut };
    server.observation = { ...observation, counts };
    restock(state, server);
  }
}
