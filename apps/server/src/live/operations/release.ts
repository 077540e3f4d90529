import { endJob, release as releaseRequest } from "@usher/engine";
import type { CommitGroup } from "../state/commit-group.ts";
import type { EndCause } from "../state/events.ts";
import { type Admission, isHeld, type LiveJob, type SchedulerJob } from "../state/live-job.ts";

/** A scheduler lists its jobs and then sends the list, so one that started in between is missing from it. */
const RECONCILE_GRACE_MS = 120_000;

export function releaseAll(group: CommitGroup, admissions: readonly Admission[], cause: EndCause): void {
  for (const { owner, index } of admissions) releaseRequest(group.context, owner.id, index, cause);
}

/** Ends the whole job if it waits, or its caller has yet to learn of its seats. `by` names who releases it by hand. */
export function release(group: CommitGroup, id: string, by?: string): void {
  const admission = group.state.jobs.admissions.get(id);
  if (admission === undefined) return;
  const { owner, request } = admission;
  const isWhole = owner.heardAt !== undefined;
  if (by !== undefined && (isWhole || isHeld(admission))) {
    const server = isHeld(admission) ? group.use(admission).holding.server : undefined;
    group.emit({ type: "releasedByHand", by, request, schedulerJob: owner.schedulerJob, server });
  }
  const cause = by === undefined ? "caller" : "manual";
  if (isWhole) endJob(group.context, owner.id, cause);
  else releaseAll(group, [admission], cause);
}

/** Leaves a later attempt alone, because the end of one attempt may be reported after the next has begun. */
export function releaseJob(group: CommitGroup, schedulerJob: SchedulerJob): void {
  const job = group.state.jobs.named({ schedulerJob });
  if (job !== undefined && (job.schedulerJob?.attempt ?? 0) <= schedulerJob.attempt)
    endJob(group.context, job.id, "caller");
}

/** Releases the seats of the jobs that their scheduler no longer knows, and returns their ids. */
export function reconcile(group: CommitGroup, scheduler: string, running: ReadonlySet<string>): string[] {
  const isQuiet = ({ admittedAt, startedAt, seenAt }: Admission): boolean =>
    group.now - (startedAt ?? Math.max(admittedAt, seenAt)) >= RECONCILE_GRACE_MS;
  // A job that is still asking is alive, whatever the list says.
  const hasVanished = ({ heardAt, admissions }: LiveJob): boolean =>
    heardAt === undefined && admissions.filter(isHeld).every(isQuiet);
  const gone = [...group.state.jobs.inScheduler(scheduler)].filter(([id, job]) => !running.has(id) && hasVanished(job));
  for (const [, job] of gone) endJob(group.context, job.id, "vanished");
  return gone.map(([id]) => id);
}
