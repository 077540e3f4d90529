import { catalogWording, comparesOf, type Locale, MINUTE_MS, type Pool, type PoolName, poolLabel } from "@usher/engine";
import {
  demandByPool,
  type PoolDemand,
  type RecordedWaits,
  type RequestTable,
  type ResultTable,
  recordedWaits,
  simulatorWording,
} from "@usher/simulator";
import type { Basis } from "./basis.ts";
import { messages } from "./messages.ts";
import { type Observed, ObservedDays } from "./observed-days.ts";
import { coverageByPool, type PoolCoverage } from "./pool-coverage.ts";
import { coverageWithProducts } from "./product-coverage.ts";
import type { Site } from "./site.ts";

/** How far an answer can be trusted. */
export interface Trust extends Observed {
  /** With `tooLittle`, the figures are true of this history but are no advice. */
  level: "good" | "rough" | "tooLittle";
  requests: number;
  /** Of `requests`, from 0 to 1. */
  estimatedShare: number;
  /** Over the requests whose wait the history recorded, with today's seats and rules. */
  waits?: RecordedWaits;
  /** Each doubt as a sentence, whether recorded desktops were added, and whether a year rests on rounded weeks. */
  notes: string[];
}

/** A replay under today's seats and rules. */
export interface Evidence {
  table: RequestTable;
  results: ResultTable;
}

const LEAST = { days: 5, requests: 50 };
const AMPLE_DAYS = 28;
const MOST_ESTIMATED = 0.1;
/** Mean waits that differ by both of these disagree. */
const DISAGREEMENT = { times: 2, ms: 5 * MINUTE_MS };

function disagree({ recorded, replayed }: RecordedWaits): boolean {
  const [less, more] = [recorded.meanWaitMs, replayed.meanWaitMs].sort((a, b) => a - b) as [number, number];
  return more > less * DISAGREEMENT.times && more - less > DISAGREEMENT.ms;
}

function blindFacts({ set, workload }: Basis, locale: Locale): string[] {
  const conditions = [...set.rules, ...set.reservations].filter(({ enabled }) => enabled).map(({ when }) => when);
  return workload.profile.missingFacts
    .filter((fact) => conditions.some((when) => [...comparesOf(when)].some(({ compare }) => compare.fact === fact)))
    .map((fact) => catalogWording[locale].facts[fact]);
}

/** What is known of the pools that are being judged. */
interface Facts extends Observed, Pick<PoolCoverage, "estimated"> {
  requests: number;
  isWatched: boolean;
  /** Its metered cost is scaled to a year. */
  isMetered?: boolean;
  waits: RecordedWaits | undefined;
  doubts: (string | false)[];
}

/** Says how far the answers from one basis can be trusted. What its pools share is worked out once. */
export class TrustJudge {
  readonly coverageOf: (pool: Pool) => PoolCoverage;
  /** Those that were asked for and are not in the inventory, the busiest first. */
  readonly unknownPools: PoolDemand[];
  readonly #days: ObservedDays;
  readonly #blindFacts: string[];

  constructor(
    private readonly site: Site,
    private readonly locale: Locale,
  ) {
    const { basis, poolAt } = site;
    const ownCoverage = coverageByPool(basis.workload.profile);
    this.coverageOf = (pool) => coverageWithProducts(site, pool, ownCoverage);
    this.unknownPools = demandByPool(basis.workload.table, (row) => poolAt[row] === -1);
    this.#days = new ObservedDays(basis);
    this.#blindFacts = blindFacts(basis, locale);
  }

  /** `rows` are those that take the pool's seats. */
  ofPool(pool: Pool, { table, results }: Evidence, rows: Uint32Array): Trust {
    const { watched, outsideSeats, estimated } = this.coverageOf(pool);
    const times = Float64Array.from(rows, (row) => table.atMs[row] as number);
    const isWatched = watched !== undefined && outsideSeats === undefined;
    return this.#judge({
      ...this.#days.of(times, isWatched ? watched : undefined),
      requests: rows.length,
      isWatched,
      isMetered: pool.servers.some(({ costPerSeatHour }) => costPerSeatHour > 0),
      estimated,
      waits: recordedWaits(table, results, rows),
      doubts: [outsideSeats !== undefined && messages[this.locale].trust.desktopsMissing(outsideSeats)],
    });
  }

  /** Of every pool of the inventory together. */
  ofAll(evidence?: Evidence): Trust {
    const t = messages[this.locale].trust;
    const { set, workload } = this.site.basis;
    const names = (pools: readonly PoolName[]): string => messages[this.locale].some(pools.map(poolLabel));
    const times = workload.table.atMs.filter((_, row) => this.site.poolAt[row] !== -1);
    const unwatched = set.pools.filter((pool) => this.coverageOf(pool).outsideSeats !== undefined);
    const leftOut = workload.table.count - times.length;
    const polled = this.#days.of(
      times,
      set.pools.flatMap((pool) => this.coverageOf(pool).watched ?? []),
    );
    const asked = this.#days.of(times, undefined);
    const isWatched = polled.days >= Math.max(1, asked.days);
    return this.#judge({
      days: Math.max(polled.days, asked.days),
      weeks: Math.max(asked.weeks, Math.ceil(polled.days / 7)),
      requests: times.length,
      isWatched,
      waits: evidence && recordedWaits(evidence.table, evidence.results),
      doubts: [
        leftOut > 0 && t.unknownPools(leftOut, names(this.unknownPools)),
        unwatched.length > 0 && t.desktopsMissingIn(names(unwatched)),
      ],
    });
  }

  #judge({ days, weeks, isWatched, isMetered, estimated, ...facts }: Facts): Trust {
    const t = messages[this.locale].trust;
    const { workload, demand } = this.site.basis;
    const { profile } = workload;
    // Copies of jobs are no further evidence.
    const requests = Math.round(facts.requests / Math.max(1, demand ?? 1));
    const waits = demand === undefined ? facts.waits : undefined;
    const estimatedShare = Math.min(
      1,
      estimated === undefined
        ? profile.estimatedDurations / Math.max(1, profile.requests)
        : (estimated * (demand ?? 1)) / Math.max(1, facts.requests),
    );
    // Weeks of polls that show a few long checkouts, or none, are evidence all the same.
    const isFew = requests < LEAST.requests;
    const isLongWatched = isWatched && days >= AMPLE_DAYS;
    const lacks = [
      days < LEAST.days && (days === 0 ? t.nothing : t.tooShort(days, LEAST.days)),
      days > 0 && isFew && !isLongWatched && t.tooFew(requests, LEAST.requests),
    ].filter((note) => note !== false);
    const doubts = [
      days >= LEAST.days && days < AMPLE_DAYS && t.short(days),
      isFew && isLongWatched && t.fewCheckouts,
      estimatedShare > MOST_ESTIMATED && t.estimated(Math.round(estimatedShare * 100)),
      waits !== undefined && disagree(waits) && t.disagrees,
      days > 0 && this.#blindFacts.length > 0 && t.blind(this.#blindFacts),
      demand !== undefined && t.scaled(Math.round(demand * 100)),
      ...facts.doubts,
    ].filter((note) => note !== false);
    const level = lacks.length > 0 ? "tooLittle" : doubts.length > 0 ? "rough" : "good";
    const { desktopsLaid } = simulatorWording[this.locale].caveats;
    const notes = [...lacks, ...doubts];
    if (profile.laidDesktops) notes.push(desktopsLaid(profile.laidDesktops));
    if (isMetered && level !== "tooLittle" && days < weeks * 7) notes.push(t.wholeWeeks(weeks));
    return { level, days, weeks, requests, estimatedShare, waits, notes };
  }
}
