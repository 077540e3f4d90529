import { type Totals, type WaitFigures, waitFigures } from "./figures.ts";
import { JobSet } from "./job-set.ts";
import { causeKey } from "./replay/causes.ts";
import { isOutside, type RequestTable } from "./request-table.ts";
import { isAdmitted, type RefusalCause, type ResultTable } from "./result-table.ts";
import { type ReplayTables, totalsBy } from "./totals.ts";

/** How the jobs of one user or project fare. */
export interface WaitGroup extends Pick<Totals, "figures" | "jobs"> {
  name: string;
}

/** The jobs' requests whose waits the history recorded. */
export interface RecordedWaits {
  requests: number;
  /** Of them all, whatever the replay did. */
  recorded: WaitFigures;
  /** Of those that the replay admitted. */
  replayed: WaitFigures;
  /** Those that it did not. */
  notAdmitted: number;
}

/** The jobs that one cause put in the queue, whether or not they got seats in the end. */
export interface WaitCause extends RefusalCause {
  count: number;
  /** Of those that started. */
  waitedMs: number;
  neverStarted: number;
}

const MOST_GROUPS = 1000;

/** Those who waited or went unserved. A job that never starts waits longest, so the most unserved lead. */
export function waitsBy(fact: "user" | "project", tables: ReplayTables): WaitGroup[] {
  const { table } = tables;
  const groups = totalsBy(tables, (row) => (isOutside(table, row) ? undefined : table[fact][row]));
  return Array.from(groups, ([code, { figures, jobs }]) => ({ name: table.texts[code] as string, figures, jobs }))
    .filter(({ jobs }) => jobs.waited + jobs.unserved > 0)
    .sort((a, b) => b.jobs.unserved - a.jobs.unserved || b.figures.meanWaitMs - a.figures.meanWaitMs)
    .slice(0, MOST_GROUPS);
}

/** The gravest first: by jobs that never started, then by waiting. */
export function waitCauses(table: RequestTable, results: ResultTable): WaitCause[] {
  const { refusals, waitedFor, waitedMs } = results;
  const causes = refusals.map((cause) => ({ ...cause, count: 0, waitedMs: 0, neverStarted: 0 }));
  const jobs = new JobSet(table);
  for (let row = 0; row < table.count; row++) {
    const cause = waitedMs[row] ? causes[waitedFor[row] as number] : undefined;
    if (cause === undefined || isOutside(table, row) || !jobs.add(row)) continue;
    cause.count++;
    if (isAdmitted(results, row)) cause.waitedMs += waitedMs[row] as number;
    else cause.neverStarted++;
  }
  return causes
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.neverStarted - a.neverStarted || b.waitedMs - a.waitedMs || (causeKey(a) < causeKey(b) ? -1 : 1));
}

/** Of these rows, or of all. */
export function recordedWaits(
  table: RequestTable,
  results: ResultTable,
  rows?: Uint32Array,
): RecordedWaits | undefined {
  const { recordedWaitMs } = table;
  if (!results.waiting || !recordedWaitMs.some(Number.isFinite)) return undefined;
  const known = (rows ?? new Uint32Array(table.count).map((_, row) => row)).filter(
    (row) => Number.isFinite(recordedWaitMs[row]) && !isOutside(table, row),
  );
  if (known.length === 0) return undefined;
  const admitted = known.filter((row) => isAdmitted(results, row));
  const read = (column: Float64Array, chosen: Uint32Array): WaitFigures =>
    waitFigures(new Float64Array(chosen.length).map((_, index) => column[chosen[index] as number] as number));
  return {
    requests: known.length,
    recorded: read(recordedWaitMs, known),
    replayed: read(results.waitedMs, admitted),
    notAdmitted: known.length - admitted.length,
  };
}
