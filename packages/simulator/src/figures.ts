import type { Outcome } from "@usher/engine";
import { HOUR_MS } from "@usher/engine";

export interface WaitFigures {
  meanWaitMs: number;
  p95WaitMs: number;
  maxWaitMs: number;
}

/** What two replays are weighed by. Waits are over the jobs' admitted requests, zeros included. */
export interface Figures extends WaitFigures {
  /** Metered, of jobs and outside checkouts alike. */
  cost: number;
  /** The jobs' requests that ended as `NoCapacity`. */
  unserved: number;
}

/** Each job counts once, however many licences it needs. `started` and `neverStarted` add up to `asked`. */
export interface JobCounts {
  asked: number;
  started: number;
  /** Of `started`. */
  waited: number;
  /** The queueing of `started`, in all. */
  waitedMs: number;
  neverStarted: number;
  /** Of `neverStarted`: for lack of seats, by a `Deny`, after a throttle's retries, and for a pool that is not in the inventory. */
  unserved: number;
  denied: number;
  throttled: number;
  unknownPool: number;
}

export interface OutsideFigures {
  requests: number;
  /** Those that got no seat at once. */
  foundNoSeat: number;
  seatHours: number;
}

/** All that is counted of some requests. */
export interface Totals {
  /** The jobs' and the outside ones. */
  requests: number;
  figures: Figures;
  jobs: JobCounts;
  outside: OutsideFigures;
  /** The outside ones included. */
  seatHours: number;
}

const REFUSED_AS = {
  NoCapacity: "unserved",
  PolicyDenied: "denied",
  ThrottleDeferred: "throttled",
  UnknownPool: "unknownPool",
} as const;

/** By nearest rank, so that each figure is a value that occurred. */
export function percentile(sorted: ArrayLike<number>, percent: number): number {
  return sorted[Math.ceil((sorted.length * percent) / 100) - 1] ?? 0;
}

/** Of `waits`, which it sorts in place, and so many zeros besides. */
export function waitFigures(waits: Float64Array, zeros = 0): WaitFigures {
  const count = waits.sort().length + zeros;
  const at = (percent: number): number => waits[Math.ceil((count * percent) / 100) - 1 - zeros] ?? 0;
  const totalMs = waits.reduce((sum, wait) => sum + wait, 0);
  return { meanWaitMs: totalMs / Math.max(1, count), p95WaitMs: at(95), maxWaitMs: at(100) };
}

/** A wait to show. It is null, and not 0, where jobs asked and none of them started. */
export function knownWait({ jobs, figures }: Pick<Totals, "jobs" | "figures">, name: keyof WaitFigures): number | null {
  return jobs.started === 0 && jobs.asked > 0 ? null : figures[name];
}

/** Makes `Totals`, of a replay's rows or of live history. */
export class TotalsCounter {
  readonly #jobs: JobCounts = {
    asked: 0,
    started: 0,
    waited: 0,
    waitedMs: 0,
    neverStarted: 0,
    unserved: 0,
    denied: 0,
    throttled: 0,
    unknownPool: 0,
  };
  /** Most waits are zeros, which need neither keeping nor sorting. */
  readonly #waits: number[] = [];
  #zeroWaits = 0;
  #jobRequests = 0;
  #unserved = 0;
  #outsideRequests = 0;
  #foundNoSeat = 0;
  #seatMs = 0;
  #outsideSeatMs = 0;
  #costMs = 0;

  /** `isNewJob` is false where another request of the same job has been added. */
  addJobRequest(outcome: Outcome, waitedMs: number, isNewJob: boolean): void {
    this.#jobRequests++;
    if (outcome === "NoCapacity") this.#unserved++;
    else if (outcome === "Admitted") {
      if (waitedMs > 0) this.#waits.push(waitedMs);
      else this.#zeroWaits++;
    }
    if (!isNewJob) return;
    const jobs = this.#jobs;
    jobs.asked++;
    if (outcome === "Admitted") {
      jobs.started++;
      jobs.waitedMs += waitedMs;
      if (waitedMs > 0) jobs.waited++;
    } else {
      jobs.neverStarted++;
      jobs[REFUSED_AS[outcome]]++;
    }
  }

  addOutsideRequest(foundNoSeat: boolean): void {
    this.#outsideRequests++;
    if (foundNoSeat) this.#foundNoSeat++;
  }

  /** `seatsEach`: how many counted seats each of the request's takes, for that cost together. */
  addUse(seatMs: number, costPerSeatHour: number, isOutside: boolean, seatsEach = 1): void {
    this.#seatMs += seatMs * seatsEach;
    this.#costMs += seatMs * costPerSeatHour;
    if (isOutside) this.#outsideSeatMs += seatMs * seatsEach;
  }

  finish(): Totals {
    const waits = waitFigures(Float64Array.from(this.#waits), this.#zeroWaits);
    return {
      requests: this.#jobRequests + this.#outsideRequests,
      figures: { cost: this.#costMs / HOUR_MS, ...waits, unserved: this.#unserved },
      jobs: { ...this.#jobs },
      outside: {
        requests: this.#outsideRequests,
        foundNoSeat: this.#foundNoSeat,
        seatHours: this.#outsideSeatMs / HOUR_MS,
      },
      seatHours: this.#seatMs / HOUR_MS,
    };
  }
}
