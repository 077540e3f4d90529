import type { Admission, JobNames, LiveJob } from "./live-job.ts";

const NO_JOBS: ReadonlyMap<string, LiveJob> = new Map();

/** The jobs that wait or hold seats, by each name that a caller may use. */
export class JobIndex {
  /** In order of arrival. */
  readonly byId = new Map<string, LiveJob>();
  readonly admissions = new Map<string, Admission>();
  private readonly byKey = new Map<string, LiveJob>();
  private readonly byScheduler = new Map<string, Map<string, LiveJob>>();

  add(job: LiveJob): void {
    const { id, key, schedulerJob, admissions } = job;
    this.byId.set(id, job);
    for (const admission of admissions) this.admissions.set(admission.id, admission);
    if (key !== undefined) this.byKey.set(key, job);
    if (schedulerJob === undefined) return;
    const jobs = this.byScheduler.get(schedulerJob.scheduler) ?? new Map<string, LiveJob>();
    this.byScheduler.set(schedulerJob.scheduler, jobs.set(schedulerJob.id, job));
  }

  remove({ id, key, schedulerJob, admissions }: LiveJob): void {
    this.byId.delete(id);
    for (const admission of admissions) this.admissions.delete(admission.id);
    if (key !== undefined) this.byKey.delete(key);
    if (schedulerJob !== undefined) this.byScheduler.get(schedulerJob.scheduler)?.delete(schedulerJob.id);
  }

  /** Whatever its attempt. */
  named({ schedulerJob, key }: JobNames): LiveJob | undefined {
    if (schedulerJob !== undefined) return this.inScheduler(schedulerJob.scheduler).get(schedulerJob.id);
    return key === undefined ? undefined : this.byKey.get(key);
  }

  /** By the scheduler's own ids. */
  inScheduler(scheduler: string): ReadonlyMap<string, LiveJob> {
    return this.byScheduler.get(scheduler) ?? NO_JOBS;
  }
}
