import type { Seats } from "../demands.ts";
import type { Owner } from "../seats.ts";

/** A job that wants managed seats, and that nothing of the scheduler's own keeps from asking. */
export type WaitingJob = {
  id: string;
  seats: Seats[];
  owner: Owner;
  priority: number;
  timeLimitMs?: number;
  /** Whether the agent keeps it from starting. */
  isKeptBack: boolean;
};

/** What the scheduler had at one moment. */
export type Listing = {
  running: Set<string>;
  /** In the scheduler's order. */
  waiting: WaitingJob[];
  /** Keeps these waiting jobs from starting, each with its reason, and lets the others go. */
  keepBack(reasons: Map<string, string>): void;
};

/** A scheduler, as the agent drives it. */
export type Cluster = {
  list(): Listing;
  /** Tells the scheduler how many seats of each pool its jobs may hold. A pool that is left out has no bound. */
  setUsableSeats(usable: Record<string, number>): void;
  /** Takes back all that the agent did, and returns the number of jobs that it let go. */
  undo(): number;
};
