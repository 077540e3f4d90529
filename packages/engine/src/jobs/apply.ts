import type { Grant, Placement } from "../ledger/grant.ts";
import type { SeatRequest } from "../model/request.ts";
import type { Answered, JobEvent, Verdict } from "./events.ts";
import type { Job, JobId } from "./job.ts";
import type { JobState } from "./job-state.ts";
import { wakeForGrant } from "./queue/sleep.ts";

function endsBy({ spec: { timeLimitMs } }: Job, now: number): number | undefined {
  return timeLimitMs === undefined ? undefined : now + timeLimitMs;
}

function book(state: JobState, job: Job, verdicts: readonly Verdict[], now: number): void {
  for (const { index, decision, serverId } of verdicts) {
    const request = job.spec.requests[index] as SeatRequest;
    const { server, method, reservationId, throttle, drawn } = decision as Placement;
    const pool = state.pool(request);
    if (method === "RoundRobin") pool.ledger.lastRoundRobin = server;
    const record = { server, serverId, reservationId, throttle, drawn, started: false, endsBy: endsBy(job, now) };
    const grant = state.hold(request, record);
    grant.admittedAt = now;
    job.setGrant(index, grant);
    noteBooked(state, grant, now);
  }
}

function noteBooked(state: JobState, grant: Grant, now: number): void {
  const pool = state.pool(grant.request);
  wakeForGrant(pool, grant, false);
  state.queue.moveNextMinute(pool, now);
  for (const part of grant.drawn) noteBooked(state, part, now);
}

function startUsing(state: JobState, grant: Grant, now: number, until: number | undefined): void {
  const pool = state.pool(grant.request);
  pool.ledger.start(grant, now, until);
  grant.startedAt = now;
  state.startSpending(grant, now);
  state.queue.moveNextMinute(pool, now);
  for (const part of grant.drawn) startUsing(state, part, now, until);
}

function giveBack(state: JobState, job: Job, index: number, now: number): void {
  const grant = job.grants[index];
  if (grant === undefined) return;
  state.giveBack(grant, now);
  job.setGrant(index, undefined);
}

function applyAnswer(state: JobState, { type, job: spec, verdicts }: Answered, now: number): void {
  for (const { index, decision } of verdicts) {
    if (decision.outcome === "UnknownPool") continue;
    const request = spec.requests[index] as SeatRequest;
    const { ledger } = state.pool(request);
    ledger.countRequest(now);
    for (const drawn of ledger.drawnBy(request)) state.pool(drawn).ledger.countRequest(now);
  }
  if (type === "admitted") book(state, state.job(spec.id) ?? state.addJob(spec), verdicts, now);
  else if (type === "queued")
    for (const pool of state.queue.add(state.addJob(spec)).pools) state.queue.moveNextMinute(pool, now);
}

function jobOf(state: JobState, { id }: { id: JobId }): Job {
  return state.job(id) as Job;
}

function grantOf(state: JobState, event: { id: JobId; index: number }): Grant {
  return jobOf(state, event).grants[event.index] as Grant;
}

function enqueue({ queue }: JobState, job: Job): void {
  for (const pool of queue.add(job).pools) queue.moveNow(pool);
}

/** The only way in which a job changes, whether the event was made a moment ago or read from a journal. It needs no policy. */
export function applyJobEvent(state: JobState, event: JobEvent, now: number): void {
  const { queue } = state;
  switch (event.type) {
    case "admitted":
    case "queued":
    case "refused":
      applyAnswer(state, event, now);
      return;
    case "called": {
      const job = jobOf(state, event);
      queue.remove(job);
      book(state, job, event.verdicts, now);
      return;
    }
    case "amended": {
      const job = jobOf(state, event);
      const { priority, timeLimitMs } = event;
      queue.remove(job);
      job.spec = { ...job.spec, priority, timeLimitMs };
      job.priority = priority;
      enqueue(state, job);
      return;
    }
    case "slotBooked":
    case "slotFreed": {
      const grant = grantOf(state, event);
      const { ledger } = state.pool(grant.request);
      if (event.type === "slotBooked") ledger.bookSlot(grant, event.slot, now);
      else ledger.freeSlot(grant, now);
      return;
    }
    case "started":
      startUsing(state, grantOf(state, event), now, endsBy(jobOf(state, event), now));
      return;
    case "released": {
      const job = jobOf(state, event);
      giveBack(state, job, event.index, now);
      if (!job.holdsSeats) state.removeJob(event.id);
      return;
    }
    case "requeued": {
      const job = jobOf(state, event);
      for (const index of job.spec.requests.keys()) giveBack(state, job, index, now);
      enqueue(state, job);
      return;
    }
    case "left":
      for (const pool of queue.remove(jobOf(state, event)).pools) queue.moveNow(pool);
      state.removeJob(event.id);
      return;
    default:
      event satisfies never;
  }
}
