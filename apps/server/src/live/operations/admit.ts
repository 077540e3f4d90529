import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import {
  type Admitted,
  type Answered,
  amend,
  endJob,
  type Job,
  type JobSpec,
  previewAnswer,
  QueueReader,
  type Refusal,
  refusalIn,
  type SeatRequest,
  type Standing,
} from "@usher/engine";
import { admissionId, type Caller, grantsOf, isJobGrant, type JobNames, jobId } from "../state/caller.ts";
import type { CommitGroup, LiveView } from "../state/commit-group.ts";
import { type Granted, granted } from "./granted.ts";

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

export type Waiting = { outcome: "Waiting"; id: string } & Standing;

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
  { now }: LiveView,
  { requests, waits = false, priority = 0, timeLimitMs, askedAt = now }: Order,
): JobSpec {
  return { id: randomUUID(), requests, waits, priority, askedAt: Math.min(askedAt, now), timeLimitMs };
}

function refused({ job, verdicts }: Answered): Refused | undefined {
  const refusal = refusalIn(verdicts);
  const index = verdicts.at(-1)?.index as number;
  return refusal && { outcome: "Refused", refusal, request: job.requests[index] as SeatRequest, index };
}

export function check(view: LiveView, order: Order): CheckResult {
  for (const request of order.requests) view.state.knownPool(request);
  const answer = previewAnswer(view.reading, newJob(view, order));
  const servers = (): string[] => answer.verdicts.map(({ decision }) => (decision as Admitted).server);
  return refused(answer) ?? { outcome: "Admitted", servers: servers() };
}

/** Tells the caller where its job stands, and notes that it has been told. */
function report(group: CommitGroup, job: Job<Caller>): AdmitResult {
  const id = jobId(job);
  const { heardAt } = job.data;
  if (!job.holdsSeats) {
    if (Math.abs(group.now - (heardAt ?? 0)) >= HEARD_EVERY_MS) group.emit({ type: "heard", id });
    return { outcome: "Waiting", id, ...new QueueReader(group.reading).standing(job) };
  }
  if (heardAt !== undefined) group.emit({ type: "claimed", id });
  return { outcome: "Admitted", admissions: grantsOf(job).map((grant) => granted(group.state, grant)) };
}

/** Decides a new job, or those requests of a known one that no longer hold seats. */
function decide(group: CommitGroup, spec: JobSpec, { schedulerJob, key }: JobNames, known?: Job<Caller>): AdmitResult {
  for (const request of spec.requests) group.state.knownPool(request);
  const answer = previewAnswer(group.context, spec);
  const id = spec.id as string;
  let admissionIds: string[] | undefined;
  if (answer.type !== "refused" && spec.requests.length > 1) {
    const kept = known?.grants.map((grant) => (isJobGrant(grant) ? admissionId(grant) : undefined)) ?? [id];
    admissionIds = spec.requests.map((_, index) => kept[index] ?? randomUUID());
  }
  const { type, verdicts } = answer;
  const prices = type === "admitted" ? group.prices(spec.requests, verdicts) : undefined;
  group.emit({ type, job: spec, verdicts, prices, schedulerJob, key, admissionIds });
  return answer.type === "refused"
    ? (refused(answer) as Refused)
    : report(group, group.state.engine.job(id) as Job<Caller>);
}

function repeat(group: CommitGroup, job: Job<Caller>, order: Order): AdmitResult {
  const { spec } = job;
  if (job.holdsSeats)
    return grantsOf(job).length === spec.requests.length ? report(group, job) : decide(group, spec, order, job);
  if (order.waits) {
    amend(group.context, spec.id, order.priority ?? 0, order.timeLimitMs);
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
  const known = group.state.names.find(order);
  if (known !== undefined) {
    const [attempt, knownAttempt] = [order.schedulerJob?.attempt, known.data.schedulerJob?.attempt];
    if (attempt === knownAttempt && isDeepStrictEqual(order.requests, known.spec.requests))
      return repeat(group, known, order);
    if (attempt === undefined) return { outcome: "KeyReused" };
    if (attempt < (knownAttempt ?? 0)) return { outcome: "Superseded" };
    endJob(group.context, known.spec.id, "replaced");
    group.moveQueue();
  }
  return decide(group, newJob(group, order), order);
}

/** For a caller that has been waiting on the line. */
export function askAgain(group: CommitGroup, id: string): AdmitResult {
  group.moveQueue();
  const job = group.state.engine.job(id);
  return job === undefined ? { outcome: "Gone" } : report(group, job);
}

/** Ends a job whose caller may not be told of its seats. One that another call has claimed meanwhile stays. */
export function withdraw(group: CommitGroup, id: string): void {
  if (group.state.engine.job(id)?.data.heardAt !== undefined) endJob(group.context, id, "revoked");
}
