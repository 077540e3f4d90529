import type { Grant, Job } from "@usher/engine";
import type { PriorityChange, SchedulerJob } from "../../history/activity.ts";

// What the server keeps on the engine's jobs and grants, as plain JSON. Times are epoch milliseconds.

/** How a caller will know its job again. */
export interface JobNames {
  schedulerJob?: SchedulerJob;
  /** The `Idempotency-Key`. A scheduler's job needs none. */
  key?: string;
}

/** The `data` of a job. */
export interface Caller extends JobNames {
  /** How many answers had been given before its own, which orders the jobs of one instant. */
  serial?: number;
  /** By request. A job of one request has none: its admission has the job's own id. */
  admissionIds?: readonly string[];
  /** When it was last heard. Set only while its job waits, or has seats that it has not been told of. */
  heardAt?: number;
  priorityChanges?: readonly PriorityChange[];
}

/** What is known of an admission's seats in one pool. */
export interface SeatUse {
  costPerSeatHour?: number;
  /** Seats that the last poll showed for it. */
  checkedOut: number;
}

/** The `data` of an admission's own grant: its price, and the signs that its seats are in use. */
export interface Lease extends SeatUse {
  /** For each of the grant's `drawn`. */
  drawn?: SeatUse[];
  /** When it first asked to start. */
  dispatchedAt?: number;
  /** The last sign of life; while a dispatch is held, the end of the hold. */
  seenAt: number;
  /** Where the job runs, if its dispatch said so. */
  hosts?: string[];
  /** Set by a caller who promises to repeat the dispatch this often. */
  leaseMs?: number;
  /** Whether any poll has shown its checkout; absent until one has run since it started. */
  everCheckedOut?: boolean;
  /** The first of an unbroken run of polls that showed none. */
  missingSince?: number;
}

/** One that is drawn for another has no `data`: read a ledger's grants through `leaseOf` and `useOf`. */
export type JobGrant = Grant & { job: Job<Caller>; data: Lease };

export function leaseOf(grant: JobGrant): Lease {
  return (grant.drawnFor ?? grant).data as Lease;
}

export function useOf(grant: JobGrant): SeatUse {
  const { drawnFor } = grant;
  return drawnFor === undefined ? grant.data : (leaseOf(grant).drawn?.[drawnFor.drawn.indexOf(grant)] as SeatUse);
}

/** Whether the last polls showed a checkout for the admission, in its own pool or in one that it draws on. */
export function isCheckedOut({ checkedOut, drawn = [] }: Lease): boolean {
  return checkedOut > 0 || drawn.some((use) => use.checkedOut > 0);
}

export function isJobGrant(grant: Grant | undefined): grant is JobGrant {
  return grant?.job !== undefined;
}

export function grantsOf({ grants }: Job<Caller>): JobGrant[] {
  return grants.filter(isJobGrant);
}

export function jobId({ spec }: Job): string {
  return spec.id as string;
}

export function requestIndex(grant: JobGrant): number {
  return grant.job.grants.indexOf(grant.drawnFor ?? grant);
}

export function admissionId(grant: JobGrant): string {
  return grant.job.data.admissionIds?.[requestIndex(grant)] ?? jobId(grant.job);
}
