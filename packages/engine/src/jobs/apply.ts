import type { Grant, Placement } from "../ledger/grant.ts";
import type { SeatRequest } from "../model/request.ts";
import type { Answered, JobEvent, Verdict } from "./events.ts";
import type { Job } from "./job.ts";
import type { JobState } from "./job-state.ts";

function endsBy({ spec: { timeLimitMs } }: Job, now: number): number | undefined {
  return timeLimitMs === undefined ? undefined : now + timeLimitMs;
}

function book(state: JobState, job: Job, verdicts: readonly Verdict[], now: number): void {
  for (const { index, decision, serverId } of verdicts) {
    const request = job.spec.requests[index] as SeatRequest;
    const { server, method, reservationId, throttle } = decision as Placement;
    const pool = state.pool(request);
    if (method === "RoundRobin") pool.ledger.lastRoundRobin = server;
    const record = { server, serverId, reservationId, throttle, started: false, endsBy: endsBy(job, now) };
    const grant = pool.ledger.hold(request, record);
    job.setGrant(index, grant);
    state.queue.wakeFor(pool, grant, false);
    state.queue.moveSoon(pool, now);
  }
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
    const pool = state.pool(spec.requests[index] as SeatRequest);
    pool.ledger.countRequest(now);
  }
  if (type === "admitted") book(state, state.job(spec.id) ?? state.addJob(spec), verdicts, now);
  else if (type === "queued")
    for (const pool of state.queue.add(state.addJob(spec)).pools) state.queue.moveSoon(pool, now);
}

/** The only way in which a job changes, whether the event was made a moment ago or read from a journal. It needs no policy. */
export function applyJobEvent(state: JobState, event: JobEvent, now: number): void {
  if (event.type === "admitted" || event.type === "queued" || event.type === "refused") {
    applyAnswer(state, event, now);
    return;
  }
  const { queue } = state;
  const job = state.job((event as Exclude<JobEvent, Answered>).id) as Job;
  switch (event.type) {
    case "called":
      queue.remove(job);
      book(state, job, event.verdicts, now);
      return;
    case "released":
      giveBack(state, job, event.index, now);
      if (!job.holdsSeats) state.removeJob(event.id);
      return;
    case "requeued":
      for (const index of job.spec.requests.keys()) giveBack(state, job, index, now);
      for (const pool of queue.add(job).pools) queue.moveNow(pool);
      return;
    case "left":
      for (const pool of queue.remove(job).pools) queue.moveNow(pool);
      state.removeJob(event.id);
      return;
    case "slotBooked":
    case "slotFreed":
    case "started": {
      const grant = job.grants[event.index] as Grant;
      const pool = state.pool(grant.request);
      if (event.type === "slotBooked") pool.ledger.bookSlot(grant, event.slot, now);
      else if (event.type === "slotFreed") pool.ledger.freeSlot(grant, now);
      else {
        pool.ledger.start(grant, now, endsBy(job, now));
        queue.moveSoon(pool, now);
      }
    }
  }
}
