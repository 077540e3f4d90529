import { DAY_MS } from "../../time.ts";
import { applyJobEvent } from "../apply.ts";
import { endJob } from "../commands.ts";
import { copyPools } from "../copy-pools.ts";
import type { JobEvent } from "../events.ts";
import type { Job, JobId } from "../job.ts";
import type { JobReading } from "../job-state.ts";
import { moveQueue } from "./move-queue.ts";

const HORIZON_MS = 8 * DAY_MS;

/** When the engine would admit each of these waiting jobs, if every job used its whole time limit and none arrived. */
export function forecastStarts(reading: JobReading, jobs: readonly Job[]): Map<Job, number> {
  const wanted = new Map<JobId, Job>(jobs.map((job) => [job.spec.id, job]));
  const steps = copyPools(
    reading,
    jobs.flatMap(({ spec }) => spec.requests.map((each) => reading.state.pool(each))),
  );
  let step = steps.next();
  while (!step.done) step = steps.next();
  const state = step.value;
  const starts = new Map<Job, number>();
  const { policy, overtakeMs } = reading;
  const context = { state, policy, overtakeMs, now: reading.now, emit };

  function emit(event: JobEvent): void {
    applyJobEvent(state, event, context.now);
    const job = event.type === "called" ? wanted.get(event.id) : undefined;
    if (job !== undefined) starts.set(job, context.now);
  }

  const ledgers = [...state.pools.values()].map(({ ledger }) => ledger);
  for (let lastEnd = context.now; starts.size < wanted.size && context.now <= lastEnd + HORIZON_MS; ) {
    for (const { endings } of ledgers) {
      for (let next = endings.first; next !== undefined && next.at <= context.now; next = endings.first)
        endJob(context, (next.grant.job as Job).spec.id, "ended");
    }
    moveQueue(context);
    const nextEnd = Math.min(...ledgers.map(({ endings }) => endings.first?.at ?? Infinity));
    if (nextEnd < Infinity) lastEnd = Math.max(lastEnd, nextEnd);
    context.now = Math.max(context.now, Math.min(nextEnd, state.queue.nextMoveAt));
  }
  return starts;
}
