import type { Grant } from "../ledger/grant.ts";
import type { Offer } from "../ledger/start-slots.ts";
import { decideJob, refusalIn } from "./decide-job.ts";
import type { Answered } from "./events.ts";
import type { Job, JobId, JobSpec } from "./job.ts";
import type { JobContext, JobReading } from "./job-state.ts";
import { SetAsideFinder } from "./queue/set-aside.ts";

/**
 * The answer that `ask` would give; changes nothing. A job that holds some of its seats is decided on the rest, and is never queued.
 * The job must not be waiting already.
 */
export function previewAnswer(reading: JobReading, spec: JobSpec): Answered {
  const { state } = reading;
  const known = state.job(spec.id);
  const place = known ?? { priority: spec.priority, at: spec.askedAt, serial: state.nextSerial };
  const asking = { spec, place, isNew: true, limits: "caps", grants: known?.grants } as const;
  const verdicts = decideJob(reading, asking, new SetAsideFinder(reading));
  const refusal = refusalIn(verdicts);
  const queues = spec.waits && known === undefined && refusal?.outcome === "NoCapacity";
  return { type: refusal === undefined ? "admitted" : queues ? "queued" : "refused", job: spec, verdicts };
}

/** A new job asks for its seats. Move the queue first, so that it takes none that a waiting job is due. */
export function ask(context: JobContext, spec: JobSpec): Answered {
  const answer = previewAnswer(context, spec);
  context.emit(answer);
  return answer;
}

/** Gives a waiting job another priority or time limit. One that has its seats stays as it is. */
export function amend(context: JobContext, id: JobId, priority: number, timeLimitMs: number | undefined): void {
  const job = context.state.job(id);
  if (job === undefined || job.holdsSeats) return;
  if (priority !== job.priority || timeLimitMs !== job.spec.timeLimitMs)
    context.emit({ type: "amended", id, priority, timeLimitMs });
}

/** The job cannot start after all. It gives up all its seats, and returns to its old place if it is one that waits. */
export function giveUpSeats(context: JobContext, id: JobId, cause: "serverDown" | "throttled"): void {
  if (context.state.job(id)?.spec.waits) context.emit({ type: "requeued", id, cause });
  else endJob(context, id, cause);
}

export type Dispatch = Offer | { outcome: "NoCapacity" };

/**
 * One request of an admitted job asks to start. On `Start`, call `start` at `atMs`; if that is later, the slot is booked.
 * `ThrottleDeferred` changes nothing. On `NoCapacity` its server is down, and the job has given up its seats.
 * With `waitsForSlot` it is never deferred.
 */
export function dispatch(context: JobContext, id: JobId, index: number, waitsForSlot = false): Dispatch {
  const { state, now } = context;
  const grant = (state.job(id) as Job).grants[index] as Grant;
  const { ledger } = state.pool(grant.request);
  if (!ledger.serverOf(grant)?.healthy) {
    giveUpSeats(context, id, "serverDown");
    return { outcome: "NoCapacity" };
  }
  // A repeated dispatch keeps its slot, and takes no second one.
  if (grant.slot !== undefined && grant.slot >= now) return { outcome: "Start", atMs: grant.slot };
  const { throttle } = grant;
  const offer = ledger.slots.offer(
    waitsForSlot && throttle ? { ...throttle, maxHoldSeconds: Infinity } : throttle,
    now,
  );
  if (offer.outcome === "Start" && offer.atMs > now) context.emit({ type: "slotBooked", id, index, slot: offer.atMs });
  return offer;
}

/** Whoever waited for the slot has gone. The seats stay held. */
export function abandonSlot(context: JobContext, id: JobId, index: number): void {
  if (context.state.job(id)?.grants[index]?.slot !== undefined) context.emit({ type: "slotFreed", id, index });
}

export function start(context: JobContext, id: JobId, index: number): void {
  if (context.state.job(id)?.grants[index]?.started === false) context.emit({ type: "started", id, index });
}

/** Gives back one request's seats, if it holds them. */
export function release(context: JobContext, id: JobId, index: number, cause: string): void {
  if (context.state.job(id)?.grants[index] !== undefined) context.emit({ type: "released", id, index, cause });
}

/** The job leaves the queue or gives back all its seats, whichever it has. */
export function endJob(context: JobContext, id: JobId, cause: string): void {
  const job = context.state.job(id);
  if (job === undefined) return;
  if (!job.holdsSeats) context.emit({ type: "left", id, cause });
  else for (const index of job.spec.requests.keys()) release(context, id, index, cause);
}
