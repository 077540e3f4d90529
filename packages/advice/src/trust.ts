import { catalogWording, comparesOf, type Locale } from "@usher/engine";
import {
  OUTCOME_CODES,
  type RecordedWaits,
  type RequestTable,
  type ResultTable,
  type WaitFigures,
  waitFigures,
} from "@usher/simulator";
import type { Basis } from "./basis.ts";
import { messages } from "./messages.ts";
import { DAY_MS, MINUTE_MS } from "./time.ts";

/** How far an answer can be trusted. */
export interface Trust {
  /** With `tooLittle`, the figures are true of this history but are no advice. */
  level: "good" | "rough" | "tooLittle";
  /** From the first request to the last, rounded up. */
  days: number;
  requests: number;
  /** Of all the history's requests, from 0 to 1. */
  estimatedShare: number;
  /** Over the admitted requests whose wait the history recorded, with today's seats and rules. */
  waits?: RecordedWaits;
  /** Each doubt, as a sentence. */
  notes: string[];
}

/** Some rows of a replay under today's seats and rules. */
export interface Evidence {
  table: RequestTable;
  results: Pick<ResultTable, "outcome" | "waitedMs">;
  rows: Uint32Array;
}

const LEAST = { days: 5, requests: 50 };
const AMPLE_DAYS = 28;
const MOST_ESTIMATED = 0.1;
/** Mean waits that differ by both of these disagree. */
const DISAGREEMENT = { times: 2, ms: 5 * MINUTE_MS };

function historyDays({ table: { atMs } }: Basis["workload"]): number {
  let [first, last] = [Infinity, -Infinity];
  for (const time of atMs) {
    first = Math.min(first, time);
    last = Math.max(last, time);
  }
  return Math.max(1, Math.ceil((last - first) / DAY_MS));
}

function compareWaits({ table, results, rows }: Evidence): RecordedWaits | undefined {
  const known = rows.filter(
    (row) => table.recordedWaitMs[row] !== Infinity && results.outcome[row] === OUTCOME_CODES.Admitted,
  );
  if (known.length === 0) return undefined;
  const read = (column: Float64Array): WaitFigures =>
    waitFigures(Float64Array.from(known, (row) => column[row] as number));
  return { requests: known.length, recorded: read(table.recordedWaitMs), replayed: read(results.waitedMs) };
}

function disagree({ recorded, replayed }: RecordedWaits): boolean {
  const [less, more] = [recorded.meanWaitMs, replayed.meanWaitMs].sort((a, b) => a - b) as [number, number];
  return more > less * DISAGREEMENT.times && more - less > DISAGREEMENT.ms;
}

/** Makes the judge of a basis, so that what all its pools share is worked out once. */
export function trustJudge(basis: Basis, locale: Locale): (evidence: Evidence) => Trust {
  const t = messages[locale].trust;
  const { workload, set, demand } = basis;
  const { profile } = workload;
  const days = historyDays(workload);
  const estimatedShare = Math.min(1, profile.estimatedDurations / Math.max(1, profile.requests));
  const conditions = [...set.rules, ...set.reservations].filter(({ enabled }) => enabled).map(({ when }) => when);
  const blindFacts = profile.missingFacts
    .filter((fact) => conditions.some((when) => [...comparesOf(when)].some(({ compare }) => compare.fact === fact)))
    .map((fact) => catalogWording[locale].facts[fact]);

  return (evidence) => {
    // Copies of jobs are no further evidence.
    const requests = Math.round(evidence.rows.length / Math.max(1, demand ?? 1));
    const waits = demand === undefined ? compareWaits(evidence) : undefined;
    const lacks = [
      days < LEAST.days && t.tooShort(days, LEAST.days),
      requests < LEAST.requests && t.tooFew(requests, LEAST.requests),
    ].filter((note) => note !== false);
    const doubts = [
      days >= LEAST.days && days < AMPLE_DAYS && t.short(days),
      estimatedShare > MOST_ESTIMATED && t.estimated(Math.round(estimatedShare * 100)),
      waits !== undefined && disagree(waits) && t.disagrees,
      blindFacts.length > 0 && t.blind(blindFacts),
      demand !== undefined && t.scaled(Math.round(demand * 100)),
    ].filter((note) => note !== false);
    const level = lacks.length > 0 ? "tooLittle" : doubts.length > 0 ? "rough" : "good";
    return { level, days, requests, estimatedShare, waits, notes: [...lacks, ...doubts] };
  };
}
