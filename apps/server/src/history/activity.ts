import type { Outcome, PoolName, SeatRequest, Verdict } from "@usher/engine";

// What the history is told. Times are epoch milliseconds, and a server is a `host:port`.

/** How a scheduler names a job. Each requeue raises `attempt`. */
export interface SchedulerJob {
  scheduler: string;
  id: string;
  attempt: number;
}

/** A waiting job's caller changed its priority. */
export interface PriorityChange {
  at: number;
  from: number;
}

/** `overdrawn`: a job holds it beyond what it asked for. `undeclared`: it is on a compute node, with no admission. */
export type StrayKind = "overdrawn" | "undeclared";

/** One request of a job, or one outside checkout: how it waited for its seats, and how it held them. */
export interface Holding {
  /** An outside checkout's `user` is `NOBODY` if no line explains its seats, or if names are not kept. */
  request: SeatRequest;
  outside?: boolean;
  /** Of an outside checkout. An overdrawn one has its job's `schedulerJob`. */
  stray?: StrayKind;
  /** Shared by the requests of one job. */
  jobId?: string;
  /** The request's place in its job, and how many the job has. */
  index?: number;
  jobSize?: number;
  /** Rises from job to job, so it orders those that asked at one instant. */
  serial?: number;
  /** By these a job that asks again after a refusal is known for the same one. */
  schedulerJob?: SchedulerJob;
  key?: string;
  /** The latest. */
  priority?: number;
  priorityChanges?: readonly PriorityChange[];
  timeLimitMs?: number;
  /** For an outside checkout this, `admittedAt` and `startedAt` are the same. */
  askedAt: number;
  /** Absent while it has no seats, as are `server` and the price. */
  admittedAt?: number;
  /** When it first asked to start. */
  dispatchedAt?: number;
  startedAt?: number;
  server?: string;
  /** The server's price when the seats were taken. */
  costPerSeatHour?: number;
  /** What a job held in the pools that its own draws on. An outside checkout has a holding in each of them instead. */
  drawn?: { feature: string; seats: number; costPerSeatHour?: number }[];
  /** It started, and polls ran, and none showed its checkout. */
  neverCheckedOut?: boolean;
}

/**
 * `released`: it gave its seats back. `lost`: their server went down. `requeued`: it gave them up and waits again.
 * `left`: it left the queue. The rest: its job was refused at once.
 */
export const ENDINGS = ["released", "lost", "requeued", "left", "denied", "noSeat", "unknownPool"] as const;
export type Ending = (typeof ENDINGS)[number];

export interface EndedHolding extends Holding {
  endedAt: number;
  ending: Ending;
}

/** It has no end while it waits or holds its seats. */
export type RecordedHolding = Holding & Partial<EndedHolding>;

/** From `from` up to but not including `to`. */
export interface Period {
  from: number;
  to: number;
}

/** One line in the list of decisions. Of a job that was not admitted, only the refused request has one. */
export interface Decided {
  type: "decided";
  /** `queue`: a waiting job got its seats, which counts as no request. `release`: by hand. */
  step: "admission" | "queue" | "dispatch" | "release";
  outcome: Outcome | "Released";
  request: SeatRequest;
  schedulerJob?: SchedulerJob;
  server?: string;
  /** The rule or reservation that did most to settle it. */
  decidedBy?: string;
  /** It found no seat, and joined the queue. */
  queued?: boolean;
  /** Who released it by hand. */
  by?: string;
  /** Where rules ran: the steps `admission` and `queue`. */
  verdict?: Pick<Verdict, "decision" | "situation">;
}

/** What a poll showed of one server of one pool. A poll that failed is not told. */
export interface Polled {
  type: "polled";
  pool: PoolName;
  server: string;
  polledAt: number;
  /** If no poll succeeds by then, a gap begins. */
  staleAt: number;
  /** 0 where the pool has no count of its own. */
  total: number;
  /** Seats in use that no admission claims. Idle reserved seats are not in use. */
  outsideSeats: number;
  /** Every seat was in use, by jobs or outside. */
  isFull?: boolean;
  /** The part of `outsideSeats` that no checkout line explains. */
  unexplained: number;
  costPerSeatHour?: number;
}

export type Activity = Decided | Polled | { type: "ended"; holding: EndedHolding };

/** The activities of one entry of the journal. */
export interface Entry {
  seq: number;
  at: number;
  /** Of the rules and the inventory. */
  revision: number;
  activities: Activity[];
}
