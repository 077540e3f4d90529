import { PoolMap } from "@usher/engine";
import { MINUTE } from "../time/wall-time.ts";
import type { AsksAt, AsksAtChoice } from "./history.ts";
import { type RecordedJob, startedAt } from "./recorded-job.ts";

/** A scheduler takes up to this long to start a job that nothing holds back. */
const SCHEDULING_DELAY = MINUTE;

/** The seats of one pool that jobs held, over time. */
class SeatsInUse {
  peak = 0;
  readonly #changes = new Map<number, number>();
  #instants = new Float64Array();
  #seats = new Float64Array();

  hold(seats: number, from: number, to: number): void {
    this.#changes.set(from, (this.#changes.get(from) ?? 0) + seats);
    this.#changes.set(to, (this.#changes.get(to) ?? 0) - seats);
  }

  sumUp(): void {
    let seats = 0;
    this.#instants = Float64Array.from(this.#changes.keys()).sort();
    this.#seats = this.#instants.map((instant) => {
      seats += this.#changes.get(instant) ?? 0;
      this.peak = Math.max(this.peak, seats);
      return seats;
    });
  }

  at(instant: number): number {
    let [low, high] = [0, this.#instants.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#instants[middle] ?? 0) <= instant) low = middle + 1;
      else high = middle;
    }
    return this.#seats[low - 1] ?? 0;
  }
}

function seatsInUse(jobs: readonly RecordedJob[]): PoolMap<SeatsInUse> {
  const pools = new PoolMap<SeatsInUse>();
  for (const { request, licences, state } of jobs) {
    const from = startedAt(request);
    const to = state === "running" ? Number.POSITIVE_INFINITY : from + request.durationMs;
    for (const licence of licences) {
      if (!pools.get(licence)) pools.set(licence, new SeatsInUse());
      pools.get(licence)?.hold(licence.seats, from, to);
    }
  }
  for (const pool of pools.values()) pool.sumUp();
  return pools;
}

/**
 * Whether the site's jobs wait for licences, and so ask for seats once eligible, or wait for nodes, and ask as they
 * start. A job waited for a licence if, halfway through its wait, it would have taken the pool past its busiest.
 */
export function chooseAsksAt(started: readonly RecordedJob[], given: AsksAt | undefined): AsksAtChoice {
  const waiting = started.filter(({ request }) => (request.recordedWaitMs ?? 0) > SCHEDULING_DELAY);
  const pools = seatsInUse(waiting.length > 0 ? started : []);
  const forLicences = waiting.filter(({ request, licences, waitedForLicence }) => {
    const halfway = request.atMs + (request.recordedWaitMs ?? 0) / 2;
    return (
      waitedForLicence ||
      licences.some((licence) => {
        const pool = pools.get(licence);
        return pool !== undefined && pool.at(halfway) + licence.seats > pool.peak;
      })
    );
  });
  const suggested = forLicences.length >= waiting.length / 2 ? "eligible" : "start";
  return { value: given ?? suggested, suggested, waited: waiting.length, waitedForLicences: forLicences.length };
}
