import { ImportError } from "../import-error.ts";
import { HOUR, SECOND } from "../time/wall-time.ts";
import type { Warnings } from "../warnings.ts";
import type { HistoryRequest, HistorySource } from "./history.ts";

const MAX_REQUESTS = 1_000_000;
/** The `durationMs` of a demand until its end is found or estimated. */
export const NO_END = 0;
const DURATION_OF_LAST_RESORT = HOUR;

function median(values: number[]): number | undefined {
  if (values.length === 0) return undefined;
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  return Math.round(((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2);
}

interface PoolDemand {
  vendor: string;
  feature: string;
  durations: number[];
  endless: HistoryRequest[];
}

/** Collects requests, whose `atMs` counts from 1970 until `finish` makes it count from the first. */
export class Demands {
  readonly #warnings: Warnings;
  readonly #requests: HistoryRequest[] = [];
  readonly #names = new Map<string, string>();
  readonly #latestEnds = new Map<HistoryRequest, number>();

  constructor(warnings: Warnings) {
    this.#warnings = warnings;
  }

  get count(): number {
    return this.#requests.length;
  }

  /** One copy of each name, however many requests carry it, and with its accents composed. */
  name(text: string): string {
    const known = this.#names.get(text);
    if (known !== undefined) return known;
    const name = text.normalize();
    this.#names.set(text, name);
    return name;
  }

  add(request: HistoryRequest): HistoryRequest {
    if (this.#requests.length === MAX_REQUESTS) {
      throw new ImportError("TooManyRequests", this.#warnings.wording.tooManyRequests(MAX_REQUESTS));
    }
    this.#requests.push(request);
    return request;
  }

  /** The request's end was not recorded, but it cannot have come after `instant`. */
  endedBy(request: HistoryRequest, instant: number): void {
    this.#latestEnds.set(request, instant);
  }

  finish(): { start: number; end: number; requests: HistoryRequest[]; pools: HistorySource["pools"] } {
    const requests = this.#requests.sort((a, b) => a.atMs - b.atMs);
    const pools = this.#estimateDurations();
    const start = requests[0]?.atMs ?? 0;
    const end = requests.at(-1)?.atMs ?? 0;
    for (const request of requests) request.atMs -= start;
    return { start, end, requests, pools };
  }

  #byPool(): PoolDemand[] {
    const vendors = new Map<string, Map<string, PoolDemand>>();
    for (const request of this.#requests) {
      const { vendor, feature, durationMs } = request;
      const features = vendors.get(vendor) ?? new Map<string, PoolDemand>();
      let pool = features.get(feature);
      if (!pool) {
        pool = { vendor, feature, durations: [], endless: [] };
        vendors.set(vendor, features.set(feature, pool));
      }
      if (durationMs === NO_END) pool.endless.push(request);
      else pool.durations.push(durationMs);
    }
    return [...vendors.values()].flatMap((features) => [...features.values()]);
  }

  #estimateDurations(): HistorySource["pools"] {
    const pools = this.#byPool();
    const needFallback = pools.filter((pool) => pool.durations.length === 0);
    const overall = needFallback.length > 0 ? median(pools.flatMap((pool) => pool.durations)) : undefined;
    const fallback = overall ?? DURATION_OF_LAST_RESORT;
    const countEndless = (some: PoolDemand[]): number => some.reduce((sum, pool) => sum + pool.endless.length, 0);
    const { wording } = this.#warnings;
    if (countEndless(pools) > 0) {
      const sentences = [wording.estimated(countEndless(pools))];
      if (needFallback.length > 0) {
        sentences.push(wording.estimatedWithoutMedian(countEndless(needFallback), Math.ceil(fallback / SECOND)));
      }
      this.#warnings.add("EstimatedDurations", sentences.join(" "));
    }
    return pools.map(({ vendor, feature, durations, endless }) => {
      const medianDurationMs = median(durations) ?? fallback;
      for (const request of endless) {
        const longest = (this.#latestEnds.get(request) ?? Number.POSITIVE_INFINITY) - request.atMs;
        request.durationMs = Math.max(1, Math.min(medianDurationMs, longest));
      }
      return {
        vendor,
        feature,
        requests: durations.length + endless.length,
        estimated: endless.length,
        medianDurationMs,
      };
    });
  }
}
