import {
  applyJobEvent,
  type Compare,
  comparesOf,
  FACTS,
  FIXED_FACTS,
  type JobEvent,
  moveQueue,
  PoolMap,
  type PoolName,
  poolLabel,
  QueueReader,
  type Rule,
  type SeatRequest,
} from "@usher/engine";
import { batches, paced } from "../../http/pace.ts";
import { possibleMatches } from "../possible-matches.ts";
import type { Blocker } from "../reasons.ts";
import type { LiveView } from "../state/commit-group.ts";
import { addressBlocker } from "./addresses.ts";
import type { PendingJob } from "./agent-reports.ts";
import { type Candidate, enqueue, scratchQueue } from "./scratch-queue.ts";

const JOBS_PER_MOVE = 500;

/** The waiting jobs that must be kept from starting, each with why. */
export type BlockedJobs = ReadonlyMap<PendingJob, Blocker>;

const readsSeats = ({ compare }: { compare: Compare }): boolean => FACTS[compare.fact].group !== "request";

/** Whether the rule can make it matter which seats are free, or who takes them first. */
function goesBeyondCounting({ when, then }: Rule): boolean {
  return then.some(
    (action) =>
      action.kind === "KeepOff" ||
      action.kind === "SendTo" ||
      (action.kind === "Limit" && action.params.borrow) ||
      (["Wait", "Deny", "Limit"].includes(action.kind) && [...comparesOf(when)].some(readsSeats)),
  );
}

const intricateRules = possibleMatches(goesBeyondCounting, ({ fact }) => FIXED_FACTS.includes(fact));

/** Whether a count of free seats, which the scheduler can keep for itself, tells all that matters to this request. */
function isCountable({ state, inForce: { policy }, now }: LiveView, request: SeatRequest): boolean {
  const { ledger, jobsWaiting } = state.engine.pool(request);
  return (
    jobsWaiting === 0 &&
    ledger.draws.length === 0 &&
    ledger.view === undefined &&
    policy.reservationsByPool.get(request) === undefined &&
    (request.seats === 1 || ledger.servers.filter(({ healthy }) => healthy).length === 1) &&
    intricateRules(policy, request, now).length === 0
  );
}

/** A scheduler's count lets small jobs overtake a larger one for ever. */
function needsSeatsSetAside({ now, reading }: LiveView, { pending, requests }: Candidate): boolean {
  const isOverdue = pending.stage === undefined && now - pending.since >= reading.overtakeMs;
  return isOverdue && (requests.length > 1 || requests.some(({ seats }) => seats > 1));
}

/** The pools whose seats the plan must hand out itself: one intricate request, or a second count of them, is enough. */
async function plannedPools(
  view: LiveView,
  candidates: readonly Candidate[],
  aliased: ReadonlySet<string>,
): Promise<(pool: PoolName) => boolean> {
  const planned = new PoolMap<boolean>();
  const schedulers = new PoolMap<string>();
  for await (const candidate of paced(candidates)) {
    const { scheduler, requests } = candidate;
    for (const request of requests) {
      if (planned.get(request)) continue;
      const isCountedTwice = (schedulers.get(request) ?? scheduler) !== scheduler || aliased.has(poolLabel(request));
      planned.set(request, isCountedTwice || needsSeatsSetAside(view, candidate) || !isCountable(view, request));
      for (const drawn of view.state.engine.pool(request).ledger.drawnBy(request)) planned.set(drawn, true);
      schedulers.set(request, scheduler);
    }
  }
  // A job must not sit on planned seats while it waits in the scheduler for counted ones.
  const linking = candidates.filter(({ requests }) => requests.length > 1);
  const isMixed = ({ requests }: Candidate): boolean =>
    new Set(requests.map((request) => planned.get(request))).size > 1;
  for (let mixed = linking.filter(isMixed); mixed.length > 0; mixed = linking.filter(isMixed)) {
    for (const { requests } of mixed) for (const request of requests) planned.set(request, true);
  }
  return (pool) => planned.get(pool) ?? true;
}

/**
 * A scheduler may start any of the jobs that the plan does not stop, so long as their seats are free, and each must then
 * be admitted. So they are queued on a copy of the state, the queue moves once, and whoever it leaves behind is stopped.
 * Where a count tells all, the copy has seats without end: only rules stop a job, and the scheduler keeps its own order.
 */
export async function planStarts(
  view: LiveView,
  waiting: readonly Candidate[],
  aliased: ReadonlySet<string>,
): Promise<BlockedJobs> {
  const plan = new Map<PendingJob, Blocker>();
  const candidates: Candidate[] = [];
  for await (const candidate of paced(waiting)) {
    const blocker = addressBlocker(view, candidate.requests);
    if (blocker === undefined) candidates.push(candidate);
    else plan.set(candidate.pending, blocker);
  }

  const isPlanned = await plannedPools(view, candidates, aliased);
  const scratch = await scratchQueue(view, candidates, isPlanned);
  const { reading, jobs } = scratch;
  const throttledStarts = new PoolMap<number>();
  function emit(event: JobEvent): void {
    applyJobEvent(reading.state, event, reading.now);
    const job = event.type === "called" ? reading.state.jobs.get(event.id) : undefined;
    const pending = job && jobs.get(job)?.pending;
    for (const grant of job?.grants ?? []) {
      if (pending === undefined || grant?.throttle === undefined) continue;
      const { maxPerSecond, maxHoldSeconds, ruleId } = grant.throttle;
      const starts = (throttledStarts.get(grant.request) ?? 0) + 1;
      throttledStarts.set(grant.request, starts);
      if (starts > maxPerSecond * Math.max(1, maxHoldSeconds)) plan.set(pending, { code: "throttle", ruleId });
    }
  }
  // Where seats are endless nobody borrows, so a move admits the same jobs a batch at a time, and holds up nothing.
  const needsPlan = ({ requests }: Candidate): boolean => isPlanned(requests[0] as SeatRequest);
  // A starting job will take its seats even if it borrows them, and a dependent one gets only what the rest leave.
  const moves = (["starting", undefined, "dependent"] as const).flatMap((stage) => {
    const atStage = candidates.filter(({ pending }) => pending.stage === stage);
    const counted = atStage.filter((candidate) => !needsPlan(candidate));
    return [atStage.filter(needsPlan), ...batches(counted, JOBS_PER_MOVE)].filter((some) => some.length > 0);
  });
  for await (const some of paced(moves)) {
    await enqueue(scratch, some);
    moveQueue({ ...reading, emit });
  }

  const reader = new QueueReader(reading);
  for await (const [job, { pending }] of paced(jobs)) {
    if (!job.holdsSeats) plan.set(pending, reader.obstacle(job) ?? { code: "next" });
  }
  return plan;
}
