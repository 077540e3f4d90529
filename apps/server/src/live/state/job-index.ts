import type { Job } from "@usher/engine";
import type { Caller, JobNames } from "./caller.ts";

const NO_JOBS: ReadonlyMap<string, Job<Caller>> = new Map();

/** The jobs that wait or hold seats, by the names that a caller may use besides a job's id. */
export class JobIndex {
  readonly byAdmission = new Map<string, Job<Caller>>();
  private readonly byKey = new Map<string, Job<Caller>>();
  private readonly byScheduler = new Map<string, Map<string, Job<Caller>>>();

  add(job: Job<Caller>): void {
    const { key, schedulerJob, admissionIds } = job.data;
    if (admissionIds !== undefined) for (const id of admissionIds) this.byAdmission.set(id, job);
    if (key !== undefined) this.byKey.set(key, job);
    if (schedulerJob === undefined) return;
    const jobs = this.byScheduler.get(schedulerJob.scheduler) ?? new Map<string, Job<Caller>>();
    this.byScheduler.set(schedulerJob.scheduler, jobs.set(schedulerJob.id, job));
  }

  remove({ data: { key, schedulerJob, admissionIds } }: Job<Caller>): void {
    if (admissionIds !== undefined) for (const id of admissionIds) this.byAdmission.delete(id);
    if (key !== undefined) this.byKey.delete(key);
    if (schedulerJob !== undefined) this.byScheduler.get(schedulerJob.scheduler)?.delete(schedulerJob.id);
  }

  /** Whatever its attempt. */
  find({ schedulerJob, key }: JobNames): Job<Caller> | undefined {
    if (schedulerJob !== undefined) return this.inScheduler(schedulerJob.scheduler).get(schedulerJob.id);
    return key === undefined ? undefined : this.byKey.get(key);
  }

  /** By the scheduler's own ids. */
  inScheduler(scheduler: string): ReadonlyMap<string, Job<Caller>> {
    return this.byScheduler.get(scheduler) ?? NO_JOBS;
  }
}
