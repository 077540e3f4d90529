import { HOUR_MS, PoolMap, type PoolName } from "@usher/engine";
import { ImportError } from "../import-error.ts";
import { SECOND } from "../time/wall-time.ts";
import type { Warnings } from "../warnings.ts";
import type { HistoryRequest, HistorySource } from "./history.ts";
import { type PoolSeats, startedAt } from "./recorded-job.ts";

export const MAX_REQUESTS = 1_000_000;
/** The `durationMs` of a demand until its end is found or estimated. */
export const NO_END = 0;
/** The `durationMs` of what ended as it began, since no request can be shorter. */
export const AN_INSTANT = 1;
const DURATION_OF_LAST_RESORT = HOUR_MS;

export function median(values: number[]): number | undefined {
  if (values.length === 0) return undefined;
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  return Math.round(((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2);
}

/** What is known of a duration that was not recorded. */
interface Bounds {
  atLeast: number;
  atMost?: number;
}

interface PoolDemand extends PoolName {
  requests: HistoryRequest[];
  durations: number[];
  endless: HistoryRequest[];
}

/**
 * Times come in whole seconds or minutes, so a seat may be taken, returned and taken again at what reads as one
 * instant. Those who come after start a millisecond later, or a replay would have them wait.
 */
function keepOrderWithinInstants(requests: HistoryRequest[]): boolean {
  let [instant, shift, isShifted] = [Number.NaN, 0, false];
  for (const request of requests) {
    if (request.atMs !== instant) shift = 0;
    instant = request.atMs;
    // The checkouts of status reports are already placed so that they fit.
    if (request.server !== undefined) continue;
    const isOver = request.durationMs === AN_INSTANT;
    request.atMs += shift;
    request.durationMs = Math.max(AN_INSTANT, request.durationMs - shift);
    isShifted ||= shift > 0;
    if (isOver && request.giveUpMs === undefined) shift++;
  }
  return isShifted;
}

/** The most seats that were held at once, as recorded. */
function peakOf(requests: readonly HistoryRequest[]): number {
  const served = requests.filter(({ giveUpMs }) => giveUpMs === undefined);
  const endOf = (request: HistoryRequest): number => startedAt(request) + request.durationMs;
  const byEnd = served.toSorted((a, b) => endOf(a) - endOf(b));
  let [held, peak, next] = [0, 0, 0];
  for (const request of served.sort((a, b) => startedAt(a) - startedAt(b))) {
    for (let over = byEnd[next]; over && endOf(over) <= startedAt(request); over = byEnd[++next]) held -= over.seats;
    held += request.seats;
    peak = Math.max(peak, held);
  }
  return peak;
}

const byTime = (a: HistoryRequest, b: HistoryRequest): number => a.atMs - b.atMs;

/** Collects requests, whose `atMs` counts from 1970 until `finish` makes it count from the first. */
export class Demands {
  requests: HistoryRequest[] = [];
  /** For each checkout whose start is a guess, the time of the first report that shows it. */
  readonly startedBy = new Map<HistoryRequest, number>();
  readonly #warnings: Warnings;
  readonly #names = new Map<string, string>();
  readonly #bounds = new Map<HistoryRequest, Bounds>();
  /** Requests that last as long as another, whose duration is still to be estimated. */
  readonly #leaders = new Map<HistoryRequest, HistoryRequest>();

  constructor(warnings: Warnings) {
    this.#warnings = warnings;
  }

  /** One copy of each name, however many requests carry it, and with its accents composed. */
  name(text: string): string {
    const known = this.#names.get(text);
    if (known !== undefined) return known;
    const name = text.normalize();
    this.#names.set(text, name);
    return name;
  }

  requireRoom(count: number): void {
    if (count <= MAX_REQUESTS) return;
    throw new ImportError("TooLarge", this.#warnings.wording.tooManyRequests(MAX_REQUESTS));
  }

  add(request: HistoryRequest): HistoryRequest {
    this.requireRoom(this.requests.push(request));
    return request;
  }

  /** Adds the same checkout in another pool. */
  addBeside(request: HistoryRequest, seats: PoolSeats): void {
    const added = this.add({ ...request, ...seats });
    if (request.durationMs === NO_END) this.#leaders.set(added, request);
  }

  bound(request: HistoryRequest, bounds: Bounds): void {
    this.#bounds.set(request, bounds);
  }

  /** `watchedFrom` is when the history begins, if that is before its first request. */
  finish(watchedFrom = Number.POSITIVE_INFINITY): { start: number; end: number; pools: HistorySource["pools"] } {
    const requests = this.requests.sort(byTime);
    const demands = this.#byPool();
    const pools = this.#estimateDurations(demands);
    if (demands.filter((pool) => keepOrderWithinInstants(pool.requests)).length > 0) requests.sort(byTime);
    const start = Math.min(watchedFrom, requests[0]?.atMs ?? 0);
    const end = requests.at(-1)?.atMs ?? 0;
    for (const request of requests) request.atMs -= start;
    return { start, end, pools };
  }

  #byPool(): PoolDemand[] {
    const pools = new PoolMap<PoolDemand>();
    for (const request of this.requests) {
      const { vendor, feature, durationMs, giveUpMs } = request;
      let pool = pools.get(request);
      if (!pool) {
        pool = { vendor, feature, requests: [], durations: [], endless: [] };
        pools.set(request, pool);
      }
      pool.requests.push(request);
      if (durationMs === NO_END) pool.endless.push(request);
      // A job that was cancelled says nothing of how long work takes.
      else if (giveUpMs === undefined || durationMs > AN_INSTANT) pool.durations.push(durationMs);
    }
    return [...pools.values()];
  }

  #estimateDurations(pools: PoolDemand[]): HistorySource["pools"] {
    const needFallback = pools.filter((pool) => pool.durations.length === 0);
    const overall = needFallback.length > 0 ? median(pools.flatMap((pool) => pool.durations)) : undefined;
    const fallback = overall ?? DURATION_OF_LAST_RESORT;
    const countEndless = (some: PoolDemand[]): number => some.reduce((sum, pool) => sum + pool.endless.length, 0);
    const { wording } = this.#warnings;
    if (countEndless(pools) > 0) {
      const sentences = [wording.estimated(countEndless(pools))];
      if (countEndless(needFallback) > 0) {
        sentences.push(wording.estimatedWithoutMedian(countEndless(needFallback), Math.ceil(fallback / SECOND)));
      }
      this.#warnings.add("EstimatedDurations", sentences.join(" "));
    }
    const medians = pools.map(({ durations, endless }) => {
      const medianDurationMs = median(durations) ?? fallback;
      for (const request of endless) {
        const { atLeast = 0, atMost = request.timeLimitMs } = this.#bounds.get(request) ?? {};
        request.durationMs = Math.max(AN_INSTANT, atLeast, Math.min(medianDurationMs, atMost ?? medianDurationMs));
      }
      return medianDurationMs;
    });
    for (const [request, leader] of this.#leaders) request.durationMs = leader.durationMs;
    return pools.map(({ vendor, feature, requests, endless }, index) => {
      const [medianDurationMs, peak] = [medians[index] ?? fallback, peakOf(requests)];
      return { vendor, feature, requests: requests.length, estimated: endless.length, medianDurationMs, peak };
    });
  }
}
