import type { Admission, Job } from "../state/admission.ts";
import type { CommitGroup } from "../state/commit-group.ts";
import type { ReleaseCause } from "../state/events.ts";

/** A scheduler lists its jobs and then sends the list, so one that started in between is missing from it. */
const RECONCILE_GRACE_MS = 120_000;

export function releaseAll(group: CommitGroup, admissions: readonly Admission[], cause: ReleaseCause): void {
  for (const admission of admissions) {
    group.emit({ type: "released", id: admission.id, cause, use: group.state.pool(admission.request).use(admission) });
  }
}

/** `by` names the person who releases it by hand. */
export function release(group: CommitGroup, id: string, by?: string): void {
  const admission = group.state.admissions.byId.get(id);
  if (admission === undefined) return;
  const { request, job } = admission;
  if (by !== undefined) {
    group.emit({ type: "releasedByHand", by, request, job, server: group.state.pool(request).addressOf(admission) });
  }
  releaseAll(group, [admission], by === undefined ? "caller" : "manual");
}

/** Leaves a later attempt's seats alone, because the end of one attempt may be reported after the next has begun. */
export function releaseJob(group: CommitGroup, job: Job): void {
  const ended = group.state.admissions.ofJob(job).filter((admission) => (admission.job?.attempt ?? 0) <= job.attempt);
  releaseAll(group, ended, "caller");
}

/** Releases the jobs that their scheduler no longer knows, and returns their ids. */
export function reconcile(group: CommitGroup, scheduler: string, running: ReadonlySet<string>): string[] {
  const isQuiet = ({ admittedAt, startedAt, seenAt }: Admission): boolean =>
    group.now - (startedAt ?? Math.max(admittedAt, seenAt)) >= RECONCILE_GRACE_MS;
  const gone = group.state.admissions.jobsOf(scheduler).filter(([id, held]) => !running.has(id) && held.every(isQuiet));
  for (const [, held] of gone) releaseAll(group, held, "vanished");
  return gone.map(([id]) => id);
}
