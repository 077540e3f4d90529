import { DAY_MS } from "../../time.ts";
import { applyJobEvent } from "../apply.ts";
import { release, start } from "../commands.ts";
import { copyPools } from "../copy-pools.ts";
import type { JobEvent } from "../events.ts";
import type { Job, JobId } from "../job.ts";
import type { JobContext, JobReading, JobState } from "../job-state.ts";
import { moveQueue } from "./move-queue.ts";

/** Give up after this long with no seats due back: by then every weekday and hour that a rule can name has passed. */
const QUIET_MS = 8 * DAY_MS;
/** These bound the work. So far ahead, time limits say little. */
const MAX_MOVES = 20_000;
const MAX_STARTS = 5000;

function nextEnding({ pools }: JobState): number {
  let next = Infinity;
  for (const { ledger } of pools.values()) next = Math.min(next, ledger.endings.first?.at ?? Infinity);
  return next;
}

function releaseEnded(context: JobContext): void {
  for (const { ledger } of context.state.pools.values()) {
    for (let ending = ledger.endings.first; ending && ending.at <= context.now; ending = ledger.endings.first) {
      const job = ending.grant.job as Job;
      release(context, job.spec.id, job.grants.indexOf(ending.grant.drawnFor ?? ending.grant), "timeLimit");
    }
  }
}

/**
 * When each of these waiting jobs gets its seats, on a copy of the state that runs on with no job arriving and every job
 * using its whole time limit. Outside checkouts and jobs without a limit keep their seats. A job that is not admitted has
 * no entry. It yields between moves, so that a server can go on answering.
 */
export function* forecastStarts(reading: JobReading, jobs: readonly Job[]): Generator<void, Map<JobId, number>> {
  const wanted = new Set(jobs.map(({ spec }) => spec.id));
  const pools = jobs.flatMap(({ spec }) => spec.requests.map((request) => reading.state.pool(request)));
  const state = yield* copyPools(reading, pools);
  const starts = new Map<JobId, number>();
  const called: JobId[] = [];
  const context = {
    state,
    policy: reading.policy,
    overtakeMs: reading.overtakeMs,
    now: reading.now,
    emit(event: JobEvent): void {
      applyJobEvent(state, event, context.now);
      if (event.type === "called") called.push(event.id);
    },
  };

  let started = 0;
  let quietSince = context.now;
  for (let moves = 0; moves < MAX_MOVES && started < MAX_STARTS && starts.size < wanted.size; moves++) {
    releaseEnded(context);
    moveQueue(context);
    for (const id of called.splice(0)) {
      started++;
      if (wanted.has(id)) starts.set(id, context.now);
      for (const index of (state.job(id) as Job).spec.requests.keys()) start(context, id, index);
    }
    const ending = nextEnding(state);
    const next = Math.min(ending, state.queue.nextMoveAt);
    if (ending < Infinity) quietSince = ending;
    if (next > quietSince + QUIET_MS) break;
    context.now = Math.max(context.now, next);
    yield;
  }
  return starts;
}
