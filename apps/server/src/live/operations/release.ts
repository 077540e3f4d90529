import type { Admission, Job } from "../state/admission.ts";
import type { ReleaseCause } from "../state/events.ts";
import type { Turn } from "../state/turn.ts";

/** A scheduler lists its jobs and then sends the list, so one that started in between is missing from it. */
const RECONCILE_GRACE_MS = 120_000;

export function releaseAll(turn: Turn, admissions: readonly Admission[], cause: ReleaseCause): void {
  for (const { id } of admissions) turn.emit({ type: "released", id, cause });
}

/** `by` names the person who releases it by hand. */
export function release(turn: Turn, id: string, by?: string): void {
  if (turn.state.admissions.byId.has(id))
    turn.emit({ type: "released", id, cause: by === undefined ? "caller" : "manual", by });
}

/** Leaves a later attempt's seats alone, because the end of one attempt may be reported after the next has begun. */
export function releaseJob(turn: Turn, job: Job): void {
  const ended = turn.state.admissions.ofJob(job).filter((admission) => (admission.job?.attempt ?? 0) <= job.attempt);
  releaseAll(turn, ended, "caller");
}

/** Releases the jobs that their scheduler no longer knows, and returns their ids. */
export function reconcile(turn: Turn, scheduler: string, running: ReadonlySet<string>): string[] {
  const isQuiet = ({ admittedAt, startedAt, seenAt }: Admission): boolean =>
    turn.now - (startedAt ?? Math.max(admittedAt, seenAt)) >= RECONCILE_GRACE_MS;
  const gone = turn.state.admissions.jobsOf(scheduler).filter(([id, held]) => !running.has(id) && held.every(isQuiet));
  for (const [, held] of gone) releaseAll(turn, held, "vanished");
  return gone.map(([id]) => id);
}
