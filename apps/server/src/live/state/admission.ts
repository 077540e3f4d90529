import type { LegacyGrant, PoolName, SeatRequest } from "@usher/engine";

/** A scheduler's job. Each requeue raises `attempt`. */
export interface Job {
  scheduler: string;
  id: string;
  attempt: number;
}

/** What a caller asks for at once, and how it will know the answer again. */
export interface Order {
  requests: SeatRequest[];
  job?: Job;
  /** The `Idempotency-Key`. A job needs none. */
  key?: string;
}

/** Seats that are held, as plain JSON. */
export interface Admission {
  id: string;
  request: SeatRequest;
  job: Job | undefined;
  key: string | undefined;
  /** The request's place in its order, and the order's size. */
  index: number;
  of: number;
  grant: LegacyGrant;
  admittedAt: number;
  startedAt: number | undefined;
  /** The last sign of life; while a dispatch is held, the end of the hold. */
  seenAt: number;
  /** Where the job runs, if its dispatch said so. */
  hosts: string[] | undefined;
  /** Set by a caller who promises to repeat the dispatch this often. */
  leaseMs: number | undefined;
  /** The start slot that a held dispatch has booked. */
  slot: number | undefined;
  /** Whether any poll has shown its checkout; undefined until one has run since it started. */
  everCheckedOut: boolean | undefined;
  /** Seats that the last poll showed for it. */
  checkedOut: number;
  /** The first of an unbroken run of polls that showed none. */
  missingSince: number | undefined;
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
