import type { Grant, Job, PoolName, SeatRequest } from "@usher/engine";

/** How a scheduler names a job. Each requeue raises `attempt`. */
export interface SchedulerJob {
  scheduler: string;
  id: string;
  attempt: number;
}

/** How a caller will know its job again. */
export interface JobNames {
  schedulerJob?: SchedulerJob;
  /** The `Idempotency-Key`. A scheduler's job needs none. */
  key?: string;
}

/** What the server knows of one request's seats, beyond the engine's grant. Plain JSON. */
export interface AdmissionRecord {
  id: string;
  admittedAt: number;
  startedAt?: number;
  /** The last sign of life; while a dispatch is held, the end of the hold. */
  seenAt: number;
  /** Where the job runs, if its dispatch said so. */
  hosts?: string[];
  /** Set by a caller who promises to repeat the dispatch this often. */
  leaseMs?: number;
  /** Seats that the last poll showed for it. */
  checkedOut: number;
  /** Whether any poll has shown its checkout; absent until one has run since it started. */
  everCheckedOut?: boolean;
  /** The first of an unbroken run of polls that showed none. */
  missingSince?: number;
}

/** One request of a job. It has its id from the start, and a grant only while it holds seats. */
export class Admission implements AdmissionRecord {
  admittedAt = 0;
  startedAt: number | undefined = undefined;
  seenAt = 0;
  hosts: string[] | undefined = undefined;
  leaseMs: number | undefined = undefined;
  checkedOut = 0;
  everCheckedOut: boolean | undefined = undefined;
  missingSince: number | undefined = undefined;

  constructor(
    readonly id: string,
    readonly owner: LiveJob,
    readonly index: number,
  ) {}

  get request(): SeatRequest {
    return this.owner.job.spec.requests[this.index] as SeatRequest;
  }

  get grant(): Grant | undefined {
    return this.owner.job.grants[this.index];
  }

  toRecord(): AdmissionRecord {
    const { id, admittedAt, startedAt, seenAt, hosts, leaseMs, checkedOut, everCheckedOut, missingSince } = this;
    return { id, admittedAt, startedAt, seenAt, hosts, leaseMs, checkedOut, everCheckedOut, missingSince };
  }
}

export type HeldAdmission = Admission & { readonly grant: Grant };

export function isHeld(admission: Admission | undefined): admission is HeldAdmission {
  return admission?.grant !== undefined;
}

/** One of the engine's jobs, with what its caller knows it by. Its id is that of its first admission. */
export class LiveJob implements JobNames {
  readonly id: string;
  readonly schedulerJob: SchedulerJob | undefined;
  readonly key: string | undefined;
  /** By request. */
  admissions: Admission[] = [];
  /** When its caller was last heard. Set only while it waits, or has seats that its caller has not been told of. */
  heardAt: number | undefined = undefined;

  constructor(
    public job: Job,
    { schedulerJob, key }: JobNames,
  ) {
    this.id = job.spec.id as string;
    this.schedulerJob = schedulerJob;
    this.key = key;
  }

  get isWaiting(): boolean {
    return !this.job.holdsSeats;
  }
}

/** Whose seats they are, and where. */
export interface Holding extends PoolName {
  user: string;
  project: string;
  seats: number;
  /** `host:port`. */
  server: string;
}

/** An admission, for the record of who used what. */
export interface Use {
  holding: Holding;
  admittedAt: number;
  /** Absent if it has not run. */
  startedAt?: number;
  /** It started, and polls ran, and none showed its checkout. */
  neverCheckedOut: boolean;
}
