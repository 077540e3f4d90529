import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import {
  type Admitted,
  type Answered,
  endJob,
  type JobSpec,
  previewAnswer,
  type Refusal,
  refusalIn,
  type SeatRequest,
} from "@usher/engine";
import type { CommitGroup, Moment } from "../state/commit-group.ts";
import { isHeld, type JobNames, type LiveJob } from "../state/live-job.ts";
import { type Granted, granted } from "./granted.ts";
import { findPlace, type Place } from "./place.ts";

/** A caller that asks more often than this is not written down each time. */
const HEARD_EVERY_MS = 30_000;

/** What a caller asks for at once. */
export interface Order extends JobNames {
  requests: SeatRequest[];
  /** Whether it joins the queue when it finds no seat. */
  waits?: boolean;
  priority?: number;
  timeLimitMs?: number;
  /** When the job first wanted its seats, if that was before now. */
  askedAt?: number;
}

export interface Refused {
  outcome: "Refused";
  refusal: Refusal;
  request: SeatRequest;
  index: number;
}

export type Waiting = { outcome: "Waiting"; id: string } & Place;

export type AdmitResult =
  | { outcome: "Admitted"; admissions: Granted[] }
  | Waiting
  | Refused
  | { outcome: "KeyReused" }
  | { outcome: "Superseded" }
  /** It was taken out of the queue while its caller waited. */
  | { outcome: "Gone" };

export type CheckResult = { outcome: "Admitted"; servers: string[] } | Refused;

function newJob(
  { now }: Moment,
  { requests, waits = false, priority = 0, timeLimitMs, askedAt = now }: Order,
): JobSpec {
  return { id: randomUUID(), requests, waits, priority, askedAt: Math.min(askedAt, now), timeLimitMs };
}

function refused({ job, verdicts }: Answered): Refused | undefined {
  const refusal = refusalIn(verdicts);
  const index = verdicts.at(-1)?.index as number;
  return refusal && { outcome: "Refused", refusal, request: job.requests[index] as SeatRequest, index };
}

export function check(moment: Moment, order: Order): CheckResult {
  for (const request of order.requests) moment.state.knownPool(request);
  const answer = previewAnswer(moment.reading, newJob(moment, order));
  const servers = (): string[] => answer.verdicts.map(({ decision }) => (decision as Admitted).server);
  return refused(answer) ?? { outcome: "Admitted", servers: servers() };
}

/** Tells the caller where its job stands, and notes that it has been told. */
function report(group: CommitGroup, job: LiveJob): AdmitResult {
  const { id, heardAt } = job;
  if (job.isWaiting) {
    if (Math.abs(group.now - (heardAt ?? 0)) >= HEARD_EVERY_MS) group.emit({ type: "heard", id });
    return { outcome: "Waiting", id, ...findPlace(group, job) };
  }
  if (heardAt !== undefined) group.emit({ type: "claimed", id });
  return { outcome: "Admitted", admissions: job.admissions.filter(isHeld).map((held) => granted(group.state, held)) };
}

/** Decides a new job, or those requests of a known one that no longer hold seats. */
function decide(group: CommitGroup, spec: JobSpec, { schedulerJob, key }: JobNames, known?: LiveJob): AdmitResult {
  for (const request of spec.requests) group.state.knownPool(request);
  const answer = previewAnswer(group.context, spec);
  const id = spec.id as string;
  let admissionIds: string[] | undefined;
  if (answer.type !== "refused" && spec.requests.length > 1) {
    const kept = known?.admissions.map((admission) => (isHeld(admission) ? admission.id : undefined)) ?? [id];
    admissionIds = spec.requests.map((_, index) => kept[index] ?? randomUUID());
  }
  group.emit({ type: answer.type, job: spec, verdicts: answer.verdicts, schedulerJob, key, admissionIds });
  return answer.type === "refused"
    ? (refused(answer) as Refused)
    : report(group, group.state.jobs.byId.get(id) as LiveJob);
}

function repeat(group: CommitGroup, job: LiveJob, order: Order): AdmitResult {
  const { spec } = job.job;
  if (!job.isWaiting) return job.admissions.every(isHeld) ? report(group, job) : decide(group, spec, order, job);
  const { priority = 0, timeLimitMs } = order;
  if (order.waits && (priority !== spec.priority || timeLimitMs !== spec.timeLimitMs)) {
    group.emit({ type: "amended", id: job.id, priority, timeLimitMs });
    group.moveQueue();
  }
  const result = report(group, job);
  // A call that will not wait is answered at once, and the job keeps its place.
  if (order.waits || result.outcome !== "Waiting" || result.obstacle === undefined) return result;
  return { outcome: "Refused", ...result.obstacle, index: spec.requests.indexOf(result.obstacle.request) };
}

/**
 * Admits all of an order, queues it or refuses it. A repeated order gets the place or the seats that it still has,
 * and whatever it no longer holds is decided afresh, so that no answer names a seat that is not held.
 */
export function admit(group: CommitGroup, order: Order): AdmitResult {
  group.moveQueue();
  const known = group.state.jobs.named(order);
  if (known !== undefined) {
    const [attempt, knownAttempt] = [order.schedulerJob?.attempt, known.schedulerJob?.attempt];
    if (attempt === knownAttempt && isDeepStrictEqual(order.requests, known.job.spec.requests))
      return repeat(group, known, order);
    if (attempt === undefined) return { outcome: "KeyReused" };
    if (attempt < (knownAttempt ?? 0)) return { outcome: "Superseded" };
    endJob(group.context, known.id, "replaced");
    group.moveQueue();
  }
  return decide(group, newJob(group, order), order);
}

/** For a caller that has been waiting on the line. */
export function askAgain(group: CommitGroup, id: string): AdmitResult {
  group.moveQueue();
  const job = group.state.jobs.byId.get(id);
  return job === undefined ? { outcome: "Gone" } : report(group, job);
}
