import { type RequestTable, textAt } from "./request-table.ts";
import { isAdmitted, OUTCOME_CODES, type RefusalCause, type ResultTable } from "./result-table.ts";

export interface WaitFigures {
  meanWaitMs: number;
  p95WaitMs: number;
  maxWaitMs: number;
}

/** How one user or project fares. Waits are over admitted requests, zeros included. */
export interface WaitGroup extends WaitFigures {
  name: string;
  requests: number;
  /** Admitted after a wait. */
  queued: number;
  /** Never given seats, for lack of them. */
  unserved: number;
}

/** The admitted requests whose waits the history recorded. */
export interface RecordedWaits {
  requests: number;
  recorded: WaitFigures;
  replayed: WaitFigures;
}

/** The requests that one cause put in the queue, whether or not they got seats in the end. */
export interface WaitCause extends RefusalCause {
  count: number;
  waitedMs: number;
}

const MOST_GROUPS = 1000;

/** By nearest rank, so that each figure is a value that occurred. */
export function percentile(sorted: ArrayLike<number>, percent: number): number {
  return sorted[Math.ceil((sorted.length * percent) / 100) - 1] ?? 0;
}

/** Sorts `waits` in place. */
export function waitFigures(waits: Float64Array): WaitFigures {
  waits.sort();
  return {
    meanWaitMs: waits.reduce((sum, wait) => sum + wait, 0) / Math.max(1, waits.length),
    p95WaitMs: percentile(waits, 95),
    maxWaitMs: percentile(waits, 100),
  };
}

/** Those who waited or went unserved, the longest mean wait first. */
export function waitsBy(fact: "user" | "project", table: RequestTable, results: ResultTable): WaitGroup[] {
  const groups = new Map<number, Omit<WaitGroup, keyof WaitFigures> & { waits: number[] }>();
  for (let row = 0; row < table.count; row++) {
    const code = table[fact][row] as number;
    let group = groups.get(code);
    if (group === undefined) {
      group = { name: textAt(table, table[fact], row), requests: 0, queued: 0, unserved: 0, waits: [] };
      groups.set(code, group);
    }
    group.requests++;
    if (results.outcome[row] === OUTCOME_CODES.NoCapacity) group.unserved++;
    if (!isAdmitted(results, row)) continue;
    const waitedMs = results.waitedMs[row] as number;
    group.waits.push(waitedMs);
    if (waitedMs > 0) group.queued++;
  }
  return [...groups.values()]
    .filter(({ queued, unserved }) => queued + unserved > 0)
    .map(({ waits, ...group }) => ({ ...group, ...waitFigures(Float64Array.from(waits)) }))
    .sort((a, b) => b.meanWaitMs - a.meanWaitMs || b.unserved - a.unserved)
    .slice(0, MOST_GROUPS);
}

/** The cause of the most waiting first. */
export function waitCauses({ refusals, waitedFor, waitedMs }: ResultTable): WaitCause[] {
  const causes = refusals.map((cause) => ({ ...cause, count: 0, waitedMs: 0 }));
  for (let row = 0; row < waitedMs.length; row++) {
    const cause = waitedMs[row] ? causes[waitedFor[row] as number] : undefined;
    if (cause === undefined) continue;
    cause.count++;
    cause.waitedMs += waitedMs[row] as number;
  }
  return causes.filter(({ count }) => count > 0).sort((a, b) => b.waitedMs - a.waitedMs);
}

export function recordedWaits({ recordedWaitMs }: RequestTable, results: ResultTable): RecordedWaits | undefined {
  if (!results.waiting || !recordedWaitMs.some(Number.isFinite)) return undefined;
  const isCompared = (_: number, row: number): boolean =>
    isAdmitted(results, row) && Number.isFinite(recordedWaitMs[row]);
  const recorded = recordedWaitMs.filter(isCompared);
  if (recorded.length === 0) return undefined;
  const replayed = waitFigures(results.waitedMs.filter(isCompared));
  return { requests: recorded.length, recorded: waitFigures(recorded), replayed };
}
