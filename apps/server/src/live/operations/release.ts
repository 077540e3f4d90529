import { endJob, type Job, release as releaseRequest, type SeatRequest } from "@usher/engine";
import type { SchedulerJob } from "../../history/activity.ts";
import { type Caller, grantsOf, type JobGrant, requestIndex } from "../state/caller.ts";
import type { CommitGroup } from "../state/commit-group.ts";
import type { EndCause } from "../state/events.ts";

/** A scheduler lists its jobs and then sends the list, so one that started in between is missing from it. */
const RECONCILE_GRACE_MS = 120_000;

export function releaseAll(group: CommitGroup, grants: readonly JobGrant[], cause: EndCause): void {
  for (const grant of grants) releaseRequest(group.context, grant.job.spec.id, requestIndex(grant), cause);
}

/** Ends the whole job if it waits, or its caller has yet to learn of its seats. `by` names who releases it by hand. */
export function release(group: CommitGroup, id: string, by?: string): void {
  const { state } = group;
  const job = state.jobOfAdmission(id);
  if (job === undefined) return;
  const { heardAt, schedulerJob } = job.data;
  const grant = state.grant(id);
  const grants = heardAt !== undefined ? grantsOf(job) : grant === undefined ? [] : [grant];
  if (by !== undefined) {
    const record = (request: SeatRequest, server?: string): void =>
      group.emit({ type: "releasedByHand", by, request, schedulerJob, server });
    if (job.holdsSeats) for (const each of grants) record(each.request, state.addressOf(each));
    else for (const request of job.spec.requests) record(request);
  }
  const cause = by === undefined ? "caller" : "manual";
  if (job.holdsSeats) releaseAll(group, grants, cause);
  else endJob(group.context, job.spec.id, cause);
}

/** Leaves a later attempt alone, because the end of one attempt may be reported after the next has begun. */
export function releaseJob(group: CommitGroup, schedulerJob: SchedulerJob): void {
  const job = group.state.names.find({ schedulerJob });
  if (job !== undefined && (job.data.schedulerJob?.attempt ?? 0) <= schedulerJob.attempt)
    endJob(group.context, job.spec.id, "caller");
}

/** Releases the seats of the jobs that their scheduler no longer knows, and returns their ids. */
export function reconcile(group: CommitGroup, scheduler: string, running: ReadonlySet<string>): string[] {
  const isQuiet = ({ admittedAt, startedAt, data }: JobGrant): boolean =>
    group.now - (startedAt ?? Math.max(admittedAt, data.seenAt)) >= RECONCILE_GRACE_MS;
  // A job that is still asking is alive, whatever the list says.
  const hasVanished = (job: Job<Caller>): boolean => job.data.heardAt === undefined && grantsOf(job).every(isQuiet);
  const gone = [...group.state.names.inScheduler(scheduler)].filter(
    ([id, job]) => !running.has(id) && hasVanished(job),
  );
  for (const [, job] of gone) endJob(group.context, job.spec.id, "vanished");
  return gone.map(([id]) => id);
}
