import { knownWait, type Totals } from "./figures.ts";
import { isOutside, type RequestTable, textAt } from "./request-table.ts";
import { isAdmitted, type ResultTable, resultAt } from "./result-table.ts";
import { foundNoSeat, type ReplayTables, totalsBy } from "./totals.ts";

/** How a request's fate differs with the draft, the gravest first. */
export const CHANGES = ["refused", "later", "admitted", "sooner", "moved", "otherCause"] as const;
export type Change = (typeof CHANGES)[number];
export type ChangeCounts = Record<Change, number>;

/** How an outside request's fate differs: it finds a seat at once on one side only. */
export const SEAT_CHANGES = ["lostSeat", "gainedSeat"] as const;
export type SeatChange = (typeof SEAT_CHANGES)[number];

const TRAITS = ["user", "project", "clientHost", "queue", "feature"] as const;
/** Of the losers, and again of the winners. */
const MOST_GROUPS = 500;

export interface Trait {
  fact: (typeof TRAITS)[number];
  value: string;
}

/** What the draft does to the jobs of one user or project. */
export interface GroupChange {
  name: string;
  jobs: number;
  changed: number;
  changes: ChangeCounts;
  /** Null where none of the jobs starts. */
  savedMeanWaitMs: number | null;
  draftMeanWaitMs: number | null;
  /** How much later, in all, the jobs that both sides admit start. Negative for a gain. */
  addedWaitMs: number;
  addedRefusals: number;
}

export interface Comparison {
  /** Jobs and outside requests that fare differently. */
  changed: number;
  /** Of the jobs, each under its gravest change. */
  changes: ChangeCounts;
  /** The outside requests that find a seat at once on one side only. */
  outside: Record<SeatChange, number>;
  /** What all the newly refused jobs share, and other requests do not. */
  refusedShare?: Trait;
  /** The same, of the jobs that start later. */
  laterShare?: Trait;
  /** Only those with a change: from who loses most to who gains most. */
  byUser: GroupChange[];
  byProject: GroupChange[];
}

export interface ChangedRow {
  row: number;
  change: Change;
}

/** Both tables must come from the same requests. */
export function changeAt(saved: ResultTable, draft: ResultTable, row: number): Change | undefined {
  const was = isAdmitted(saved, row);
  if (was !== isAdmitted(draft, row)) return was ? "refused" : "admitted";
  if (was) {
    const delay = delayAt(saved, draft, row);
    if (delay !== 0) return delay > 0 ? "later" : "sooner";
    return saved.servers[saved.detail[row] as number] === draft.servers[draft.detail[row] as number]
      ? undefined
      : "moved";
  }
  const before = resultAt(saved, row);
  const after = resultAt(draft, row);
  return before.outcome === after.outcome && before.ruleId === after.ruleId ? undefined : "otherCause";
}

export function seatChangeAt(saved: ResultTable, draft: ResultTable, row: number): SeatChange | undefined {
  const hasNone = foundNoSeat(draft, row);
  if (hasNone === foundNoSeat(saved, row)) return undefined;
  return hasNone ? "lostSeat" : "gainedSeat";
}

export function delayAt(saved: ResultTable, draft: ResultTable, row: number): number {
  return (draft.startMs[row] as number) - (saved.startMs[row] as number);
}

/** Below 0 for a gain, above for a loss. A refusal outweighs any wait. */
export function netLoss({ addedRefusals, addedWaitMs }: GroupChange): number {
  return addedRefusals || addedWaitMs;
}

export interface Changes extends Pick<Comparison, "changed" | "changes" | "outside"> {
  /** Every changed request of a job. */
  jobRows: ChangedRow[];
  /** Of each job, the request with the gravest change. */
  jobs: ChangedRow[];
  /** The outside requests that no longer find a seat at once. */
  lostSeatRows: number[];
}

/** Among these rows, in rising order, or among all. */
export function findChanges(saved: ReplayTables, draft: ReplayTables, rows?: readonly number[]): Changes {
  const { table } = saved;
  const jobRows: ChangedRow[] = [];
  const outside = { lostSeat: 0, gainedSeat: 0 };
  const lostSeatRows: number[] = [];
  let changedOutside = 0;
  for (let index = 0; index < (rows?.length ?? table.count); index++) {
    const row = rows?.[index] ?? index;
    const change = changeAt(saved.results, draft.results, row);
    if (change === undefined) continue;
    if (!isOutside(table, row)) {
      jobRows.push({ row, change });
      continue;
    }
    changedOutside++;
    const seatChange = seatChangeAt(saved.results, draft.results, row);
    if (seatChange !== undefined) outside[seatChange]++;
    if (seatChange === "lostSeat") lostSeatRows.push(row);
  }
  const jobs = gravestOfEachJob(table, jobRows);
  const changes = noChanges();
  for (const { change } of jobs) changes[change]++;
  return { changed: jobs.length + changedOutside, changes, outside, jobRows, jobs, lostSeatRows };
}

export function compareReplays(saved: ReplayTables, draft: ReplayTables): Comparison {
  const { table } = saved;
  const { changed, changes, outside, jobRows, jobs } = findChanges(saved, draft);
  return {
    changed,
    changes,
    outside,
    refusedShare: sharedTrait(table, jobRows, "refused"),
    laterShare: sharedTrait(table, jobRows, "later"),
    byUser: groupChanges("user", jobs, saved, draft),
    byProject: groupChanges("project", jobs, saved, draft),
  };
}

function noChanges(): ChangeCounts {
  return { refused: 0, later: 0, admitted: 0, sooner: 0, moved: 0, otherCause: 0 };
}

function gravestOfEachJob(table: RequestTable, rows: readonly ChangedRow[]): ChangedRow[] {
  const unnamed = table.texts.indexOf("");
  const positions = new Int32Array(table.texts.length).fill(-1);
  const jobs: ChangedRow[] = [];
  for (const changed of rows) {
    const code = table.job[changed.row] as number;
    const position = code === unnamed ? -1 : (positions[code] as number);
    if (position < 0) positions[code] = jobs.push(changed) - 1;
    else if (CHANGES.indexOf(changed.change) < CHANGES.indexOf((jobs[position] as ChangedRow).change))
      jobs[position] = changed;
  }
  return jobs;
}

function groupChanges(
  fact: "user" | "project",
  jobs: readonly ChangedRow[],
  saved: ReplayTables,
  draft: ReplayTables,
): GroupChange[] {
  const { table } = saved;
  const sums = new Map<number, Pick<GroupChange, "changed" | "changes" | "addedWaitMs">>();
  for (const { row, change } of jobs) {
    const code = table[fact][row] as number;
    const sum = sums.get(code) ?? { changed: 0, changes: noChanges(), addedWaitMs: 0 };
    sums.set(code, sum);
    sum.changed++;
    sum.changes[change]++;
    if (change === "later" || change === "sooner") sum.addedWaitMs += delayAt(saved.results, draft.results, row);
  }
  const groupAt = (row: number): number | undefined =>
    sums.has(table[fact][row] as number) && !isOutside(table, row) ? table[fact][row] : undefined;
  const [before, after] = [totalsBy(saved, groupAt), totalsBy(draft, groupAt)];
  const ranked = Array.from(sums, ([code, sum]) => ({
    name: table.texts[code] as string,
    jobs: (before.get(code) as Totals).jobs.asked,
    ...sum,
    savedMeanWaitMs: knownWait(before.get(code) as Totals, "meanWaitMs"),
    draftMeanWaitMs: knownWait(after.get(code) as Totals, "meanWaitMs"),
    addedRefusals: sum.changes.refused - sum.changes.admitted,
  })).sort((a, b) => b.addedRefusals - a.addedRefusals || b.addedWaitMs - a.addedWaitMs || b.changed - a.changed);
  return ranked.filter((_, rank) => rank < MOST_GROUPS || rank >= ranked.length - MOST_GROUPS);
}

function sharedTrait(table: RequestTable, changed: readonly ChangedRow[], wanted: Change): Trait | undefined {
  const rows = changed.filter(({ change }) => change === wanted);
  const first = rows[0]?.row;
  if (first === undefined) return undefined;
  for (const fact of TRAITS) {
    const column = table[fact];
    const value = textAt(table, column, first);
    const isShared = value !== "" && rows.every(({ row }) => column[row] === column[first]);
    if (isShared && column.some((code, row) => code !== column[first] && !isOutside(table, row)))
      return { fact, value };
  }
  return undefined;
}
