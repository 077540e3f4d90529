import type { Grant } from "../ledger/grant.ts";
import type { Place } from "../ledger/ordered-list.ts";
import type { SeatRequest } from "../model/request.ts";
import { MINUTE_MS } from "../time.ts";

export type JobId = string | number;

/** What a job asks for, as plain JSON. Times are epoch milliseconds. */
export interface JobSpec {
  id: JobId;
  /** Admitted all or none. */
  requests: readonly SeatRequest[];
  /** Whether it joins the queue when it finds no seat. */
  waits: boolean;
  priority: number;
  askedAt: number;
  timeLimitMs: number | undefined;
}

export const DEFAULT_OVERTAKE_MS = 30 * MINUTE_MS;

export function minutesWaited(askedAt: number, now: number): number {
  return Math.max(0, Math.floor(now / MINUTE_MS) - Math.floor(askedAt / MINUTE_MS));
}

/** The first whole minute after `now`. */
export function nextMinute(now: number): number {
  return (Math.floor(now / MINUTE_MS) + 1) * MINUTE_MS;
}

const NO_GRANTS: (Grant | undefined)[] = [];

/** A job that waits or holds seats. Its place is its place in the queue, which it keeps if it must return there. */
export class Job<Data = unknown> implements Place {
  priority: number;
  readonly at: number;
  /** By request. Empty while it waits. */
  grants = NO_GRANTS;
  /** Its `Waiter`, while it waits. Only the queue reads it. */
  waiter: Place | undefined = undefined;
  /** The caller's own, as plain JSON. The engine keeps it and never reads it. */
  data = undefined as Data;

  private held = 0;

  constructor(
    public spec: JobSpec,
    readonly serial: number,
  ) {
    this.priority = spec.priority;
    this.at = spec.askedAt;
  }

  get holdsSeats(): boolean {
    return this.held > 0;
  }

  setGrant(index: number, grant: Grant | undefined): void {
    if (this.grants === NO_GRANTS) this.grants = new Array(this.spec.requests.length);
    this.grants[index] = grant;
    if (grant !== undefined) {
      grant.job = this;
      for (const part of grant.drawn) part.job = this;
    }
    this.held += grant === undefined ? -1 : 1;
    if (this.held === 0) this.grants = NO_GRANTS;
  }
}
