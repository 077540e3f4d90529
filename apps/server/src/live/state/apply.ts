import { applyJobEvent, hostKey, type Job, type JobId, refusalIn, type SeatRequest, type Verdict } from "@usher/engine";
import type { Ending } from "../../history/activity.ts";
import { applyCheckoutChanges, applyPoll, noteDeparture } from "./apply-poll.ts";
import { type Caller, grantsOf, type JobGrant, type JobNames, type Lease, requestIndex } from "./caller.ts";
import type { LiveAnswer, LiveCall, LiveEvent, Stalled } from "./events.ts";
import { holdingOf, recordEnd } from "./holdings.ts";
import type { LiveState } from "./live-state.ts";
import { setPrices } from "./meter.ts";

/** How far instances' clocks may differ before the difference is taken for a clock that was set back. */
export const CLOCK_TOLERANCE_MS = 2000;

const REFUSED_ENDINGS = { PolicyDenied: "denied", NoCapacity: "noSeat", UnknownPool: "unknownPool" } as const;

/** Of a job that was not admitted, only the refusal is a decision. */
function recordVerdicts(
  { outbox }: LiveState,
  { type, verdicts }: LiveAnswer | LiveCall,
  requests: readonly SeatRequest[],
  { schedulerJob }: JobNames,
): void {
  const isAdmitted = type === "admitted" || type === "called";
  for (const verdict of isAdmitted ? verdicts : [verdicts.at(-1) as Verdict]) {
    const { index, decision } = verdict;
    outbox.add({
      type: "decided",
      step: type === "called" ? "queue" : "admission",
      outcome: decision.outcome,
      request: requests[index] as SeatRequest,
      schedulerJob,
      server: decision.outcome === "Admitted" ? decision.server : undefined,
      decidedBy: decision.decidedBy,
      queued: type === "queued",
      verdict,
    });
  }
}

function openLeases(job: Job, { verdicts, prices }: LiveAnswer | LiveCall, at: number): void {
  let place = 0;
  for (const { index } of verdicts) {
    const grant = job.grants[index] as JobGrant;
    grant.data = {
      costPerSeatHour: prices?.[place++],
      dispatchedAt: undefined,
      seenAt: at,
      hosts: undefined,
      leaseMs: undefined,
      checkedOut: 0,
    };
    if (grant.drawn.length > 0)
      grant.data.drawn = grant.drawn.map(() => ({ costPerSeatHour: prices?.[place++], checkedOut: 0 }));
  }
}

function rememberGroups({ groups: known }: LiveState, { user, groups }: SeatRequest): void {
  if (groups.length > 0) known.set(user.toLowerCase(), groups);
  else if (known.size > 0) known.delete(user.toLowerCase());
}

function applyAnswer(state: LiveState, event: LiveAnswer, at: number): void {
  const { engine, names, outcomes } = state;
  const { type, job: spec, verdicts, schedulerJob, key, admissionIds } = event;
  const serial = state.answers;
  const refusal = refusalIn(verdicts);
  if (refusal === undefined) outcomes.Admitted += verdicts.length;
  else outcomes[refusal.outcome]++;
  recordVerdicts(state, event, spec.requests, event);
  for (const request of spec.requests) rememberGroups(state, request);
  // The engine counts a request in the pools that it draws on, which a reader of the journal may not have stocked yet.
  for (const { index, situation } of verdicts) if (situation?.drawn) state.pool(spec.requests[index] as SeatRequest);
  // A job that has lost some of its seats may ask for them again.
  const known = engine.job(spec.id) && state.toChange(spec.id);
  applyJobEvent(engine, event, at);

  if (type === "refused") {
    if (known !== undefined || refusal === undefined) return;
    for (const index of spec.requests.keys())
      recordEnd(
        state,
        holdingOf(spec, { schedulerJob, key, serial }, index, undefined),
        at,
        REFUSED_ENDINGS[refusal.outcome],
      );
    return;
  }
  const job = known ?? (engine.job(spec.id) as Job<Caller>);
  if (known === undefined)
    job.data = { schedulerJob, key, serial, admissionIds, heardAt: type === "queued" ? at : undefined };
  else {
    names.remove(job);
    job.data.admissionIds = admissionIds;
  }
  names.add(job);
  if (type === "admitted") openLeases(job, event, at);
}

/** Call it while the job still has the grant. */
function endGrant(state: LiveState, grant: JobGrant, ending: Ending, cause: string, at: number): void {
  const { spec, data } = grant.job;
  recordEnd(state, holdingOf(spec, data, requestIndex(grant), grant), at, ending);
  noteDeparture(state, grant, cause, at);
  for (const part of grant.drawn) noteDeparture(state, part as JobGrant, cause, at);
}

function leaseOf(state: LiveState, { id, index }: { id: JobId; index: number }): Lease {
  return (state.toChange(id).grants[index] as JobGrant).data;
}

function noteDispatch(lease: Lease, askedAt: number, seenAt: number): void {
  lease.dispatchedAt ??= askedAt;
  lease.seenAt = seenAt;
}

function applyStall(state: LiveState, event: Stalled, at: number): void {
  const { outcome, request, schedulerJob, server, ruleId: decidedBy } = event;
  state.outcomes[outcome]++;
  state.outbox.add({ type: "decided", step: "dispatch", outcome, request, schedulerJob, server, decidedBy });
  // On `NoCapacity` the job has given up its seats already.
  if (outcome === "ThrottleDeferred") noteDispatch(leaseOf(state, event), at, event.until);
}

/** Windows that hold instants from a clock that was ahead would throttle everyone until the time came round again. */
function forgetWindows(state: LiveState): void {
  for (const { ledger } of state.engine.pools.values()) {
    ledger.recall({ ...ledger.memory(), requests: [], starts: [], slots: [] });
  }
}

/**
 * The only way in which live state changes, whether the event was made here a moment ago or read from the journal.
 * A job's life is the engine's: this notes beside it what the caller said, and what the history must be told.
 */
export function apply(state: LiveState, event: LiveEvent, at: number): void {
  const { engine } = state;
  if (at < state.at) forgetWindows(state);
  state.at = at;
  switch (event.type) {
    case "admitted":
    case "queued":
    case "refused":
      applyAnswer(state, event, at);
      return;
    case "called": {
      const job = state.toChange(event.id);
      recordVerdicts(state, event, job.spec.requests, job.data);
      applyJobEvent(engine, event, at);
      openLeases(job, event, at);
      return;
    }
    case "amended": {
      const { data, priority: from } = state.toChange(event.id);
      if (from !== event.priority) data.priorityChanges = [...(data.priorityChanges ?? []), { at, from }];
      applyJobEvent(engine, event, at);
      return;
    }
    case "slotBooked":
      noteDispatch(leaseOf(state, event), at, event.slot);
      applyJobEvent(engine, event, at);
      return;
    case "slotFreed":
      state.toChange(event.id);
      applyJobEvent(engine, event, at);
      return;
    case "started": {
      const lease = leaseOf(state, event);
      noteDispatch(lease, at, at);
      lease.hosts = event.hosts;
      lease.leaseMs = event.leaseMs;
      if (event.hosts !== undefined) for (const host of event.hosts) state.nodes.add(hostKey(host));
      if (state.meter !== undefined) setPrices(state.toChange(event.id).grants[event.index] as JobGrant);
      applyJobEvent(engine, event, at);
      return;
    }
    case "released": {
      const { id, index, cause } = event;
      const job = state.toChange(id);
      endGrant(state, job.grants[index] as JobGrant, cause === "serverDown" ? "lost" : "released", cause, at);
      applyJobEvent(engine, event, at);
      if (!job.holdsSeats) state.names.remove(job);
      return;
    }
    case "requeued": {
      const job = state.toChange(event.id);
      for (const grant of grantsOf(job)) endGrant(state, grant, "requeued", event.cause, at);
      applyJobEvent(engine, event, at);
      job.data.heardAt = at;
      return;
    }
    case "left": {
      const job = state.toChange(event.id);
      for (const index of job.spec.requests.keys())
        recordEnd(state, holdingOf(job.spec, job.data, index, undefined), at, "left");
      applyJobEvent(engine, event, at);
      state.names.remove(job);
      return;
    }
    case "heard":
    case "claimed":
      state.toChange(event.id).data.heardAt = event.type === "heard" ? at : undefined;
      return;
    case "renewed": {
      const lease = leaseOf(state, event);
      lease.seenAt = at;
      lease.missingSince = undefined;
      lease.leaseMs = event.leaseMs ?? lease.leaseMs;
      return;
    }
    case "stalled":
      applyStall(state, event, at);
      return;
    case "releasedByHand": {
      const { request, schedulerJob, server, by } = event;
      state.outbox.add({ type: "decided", step: "release", outcome: "Released", request, schedulerJob, server, by });
      return;
    }
    case "polled":
      applyPoll(state, event, at);
      return;
    case "checkoutsChanged":
      applyCheckoutChanges(state, event, at);
      return;
    default:
      event satisfies never;
  }
}
