import { MINUTE_MS, PoolMap } from "@usher/engine";
import { SECOND } from "../time/wall-time.ts";
import type { AsksAt, AsksAtChoice } from "./history.ts";
import { type RecordedJob, startedAt } from "./recorded-job.ts";

/** A scheduler takes up to this long to start a job that nothing holds back. */
const SCHEDULING_DELAY = MINUTE_MS;

/** A change of seats is packed into one number with its second, so that a plain numeric sort puts them in order. */
const SEAT_RANGE = 2 ** 20;

/** The seats of one pool that jobs held, over time. */
class SeatsInUse {
  peak = 0;
  readonly #changes: number[] = [];
  #seconds = new Float64Array();
  #seats = new Float64Array();

  change(instant: number, seats: number): void {
    this.#changes.push(Math.floor(instant / SECOND) * SEAT_RANGE + (seats % (SEAT_RANGE / 2)));
  }

  sumUp(): void {
    const changes = new Float64Array(this.#changes).sort();
    let seats = 0;
    this.#seconds = changes.map((change) => Math.round(change / SEAT_RANGE));
    this.#seats = changes.map((change) => {
      seats += change - Math.round(change / SEAT_RANGE) * SEAT_RANGE;
      this.peak = Math.max(this.peak, seats);
      return seats;
    });
  }

  at(instant: number): number {
    const second = instant / SECOND;
    let [low, high] = [0, this.#seconds.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#seconds[middle] ?? 0) <= second) low = middle + 1;
      else high = middle;
    }
    return this.#seats[low - 1] ?? 0;
  }
}

function seatsInUse(jobs: readonly RecordedJob[]): PoolMap<SeatsInUse> {
  const pools = new PoolMap<SeatsInUse>();
  for (const { request, licences, state } of jobs) {
    const start = startedAt(request);
    for (const licence of licences) {
      let pool = pools.get(licence);
      if (!pool) {
        pool = new SeatsInUse();
        pools.set(licence, pool);
      }
      pool.change(start, licence.seats);
      if (state !== "running") pool.change(start + request.durationMs, -licence.seats);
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
