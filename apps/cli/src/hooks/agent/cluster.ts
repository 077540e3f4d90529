import type { ReportedJob } from "@usher/server/contract";
import type { Seats } from "../demands.ts";
import type { Owner } from "../seats.ts";

/** A job that wants managed seats, and that nothing of the scheduler's own keeps from asking. */
export type WaitingJob = {
  id: string;
  seats: Seats[];
  owner: Owner;
  priority: number;
  timeLimitMs?: number;
  stage?: ReportedJob["stage"];
  /** Whether the agent keeps it from starting. */
  isKeptBack: boolean;
};

/** What the scheduler had at one moment. */
export type Listing = {
  running: Set<string>;
  /** In the scheduler's order. */
  waiting: WaitingJob[];
  /** How long nothing can need the agent, unless a hook nudges it. */
  restSeconds: number;
  /** Keeps the jobs that have a reason from starting, and lets the others go. `places` are for their owners to read. */
  keepBack(reasons: Map<string, string>, places: Map<string, string>): void;
};

/** What seldom changes. */
export type Layout = {
  /** Every name of each compute node. */
  nodes: string[];
  /** The scheduler's own name for each licence that it counts. */
  licenceNames: string[];
  /** Whether users may see each other's jobs. */
  showsOthersJobs: boolean;
};

/** A scheduler, as the agent drives it. */
export type Cluster = {
  survey(): Layout;
  list(): Listing;
  /** Tells the scheduler how many seats of each pool its jobs may hold. A pool that is left out has no bound. */
  setUsableSeats(usable: Record<string, number>): void;
  /** Takes back all that the agent did, and returns the number of jobs that it let go. */
  undo(): number;
};
