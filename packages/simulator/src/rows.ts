import { NO_CAPACITY_CAUSES, OUTCOMES, poolLabel, type TimedRequest } from "@usher/engine";
import * as z from "zod";
import { CHANGES, type Change, changeAt, delayAt, SEAT_CHANGES, seatChangeAt } from "./comparison.ts";
import { conditionOf, rowsMatching } from "./effect/matched.ts";
import { hasRow } from "./matching/row-set.ts";
import { isOutside, poolCodeAt, type RequestTable, requestAt, textAt } from "./request-table.ts";
import {
  isAdmitted,
  OUTCOME_CODES,
  type RefusalCause,
  type RequestResult,
  type ResultTable,
  resultAt,
} from "./result-table.ts";
import type { ReplayPolicy } from "./setup.ts";
import { costAt, foundNoSeat, type ReplayTables } from "./totals.ts";

export const ROW_KINDS = ["changed", "refused", "waited", "foundNoSeat", ...OUTCOMES] as const;

export const rowFilterSchema = z.object({
  /** With a draft, this looks at the draft's result; `foundNoSeat` looks at both. */
  show: z.enum(ROW_KINDS).optional(),
  source: z.enum(["jobs", "desktops"]).optional(),
  /** What the draft does to it: one of a job's changes, or of a desktop's. */
  change: z.enum([...CHANGES, ...SEAT_CHANGES]).optional(),
  /** The id of a rule, or of a reservation, whose condition is not false on the facts of the request. */
  rule: z.string().optional(),
  reservation: z.string().optional(),
  /** Every word must be part of the request's names, its pool, its server or the rule in its way, in any case. */
  search: z.string().max(200).optional(),
  /** The id of the rule or reservation that refused it or made it wait, exactly; empty for none. */
  by: z.string().optional(),
  cause: z.enum([...NO_CAPACITY_CAUSES, "outage"]).optional(),
  user: z.string().optional(),
  project: z.string().optional(),
  vendor: z.string().optional(),
  feature: z.string().optional(),
});

export type RowFilter = z.infer<typeof rowFilterSchema>;

export interface RowSource {
  saved: ReplayTables;
  draft?: ReplayTables;
}

export interface Fate extends RequestResult {
  /** Of an admitted job: its time in the queue, `waitedMs`, and the time that a throttle held it. */
  waitMs?: number;
  cost?: number;
  /** What put an admitted job in the queue. */
  waitedFor?: RefusalCause;
  refusal?: RefusalCause;
}

export interface Row {
  index: number;
  request: TimedRequest;
  saved: Fate;
  draft?: Fate;
  change?: Change;
}

interface Tables {
  table: RequestTable;
  saved: ResultTable;
  draft?: ResultTable;
}

type RowTest = (row: number) => boolean;

/** How long the throttle held an admitted job. */
export function heldMsAt(table: RequestTable, results: ResultTable, row: number): number {
  const admittedMs = (table.atMs[row] as number) + (results.waitedMs[row] as number);
  const heldMs = (results.startMs[row] as number) - (admittedMs + (table.queueMs[row] as number));
  // Fractions of a millisecond do not add up exactly.
  return heldMs < 0.001 ? 0 : heldMs;
}

/** What refused the row or made it wait, as a position in `refusals`; -1 if nothing did. */
function obstacleAt(results: ResultTable, row: number): number {
  if (!isAdmitted(results, row)) return results.detail[row] as number;
  return results.waitedMs[row] ? (results.waitedFor[row] as number) : -1;
}

export function rowAt({ saved, draft }: RowSource, index: number): Row {
  return {
    index,
    request: requestAt(saved.table, index),
    saved: fateAt(saved, index),
    draft: draft && fateAt(draft, index),
    change: draft && changeAt(saved.results, draft.results, index),
  };
}

function fateAt(tables: ReplayTables, row: number): Fate {
  const { table, results } = tables;
  const obstacle = results.refusals[obstacleAt(results, row)];
  const result = resultAt(results, row);
  const waitedMs = results.waitedMs[row] as number;
  if (result.outcome !== "Admitted") return { ...result, waitedMs: waitedMs || undefined, refusal: obstacle };
  return {
    ...result,
    waitMs: waitedMs + heldMsAt(table, results, row),
    cost: costAt(tables, row),
    waitedFor: obstacle,
  };
}

/**
 * The indexes of the rows that pass the filter: in input order, but the changed or waiting ones the gravest first.
 * `documents` hold the rule or reservation that the filter names.
 */
export function selectRows(sides: RowSource, filter: RowFilter, documents?: ReplayPolicy): Uint32Array {
  const source = { table: sides.saved.table, saved: sides.saved.results, draft: sides.draft?.results };
  const { table, saved, draft } = source;
  const { show, by, cause, change } = filter;
  const words = new Set(filter.search?.toLowerCase().match(/\S+/g));
  const tests = [...words].map((word) => wordTest(source, word));
  if (show) tests.push(kindTest(source, show));
  if (filter.source) tests.push((row) => isOutside(table, row) === (filter.source === "desktops"));
  if (change) {
    const read = (row: number): typeof seatChangeAt | typeof changeAt =>
      isOutside(table, row) ? seatChangeAt : changeAt;
    tests.push((row) => read(row)(saved, draft ?? saved, row) === change);
  }
  for (const kind of ["rule", "reservation"] as const) {
    if (filter[kind] === undefined) continue;
    const document = documents?.[`${kind}s`].find(({ id }) => id === filter[kind]);
    const matched = documents && document && rowsMatching(table, [conditionOf(document)], documents);
    tests.push((row) => matched !== undefined && hasRow(matched, row));
  }
  if (by !== undefined) tests.push(obstacleTest(draft ?? saved, (obstacle) => (obstacle.by ?? "") === by));
  if (cause !== undefined) tests.push(obstacleTest(draft ?? saved, (obstacle) => obstacle.cause === cause));
  for (const name of ["user", "project", "vendor", "feature"] as const) {
    if (filter[name] !== undefined) tests.push((row) => textAt(table, table[name], row) === filter[name]);
  }
  const rows = new Uint32Array(table.count);
  let count = 0;
  for (let row = 0; row < table.count; row++) if (tests.every((test) => test(row))) rows[count++] = row;
  const selected = rows.subarray(0, count);
  if ((show === "changed" || change) && draft) return gravestFirst(selected, saved, draft);
  if (show !== "waited") return selected;
  const results = draft ?? saved;
  const waitAt = (row: number): number => (isAdmitted(results, row) ? (results.waitedMs[row] as number) : Infinity);
  return selected.sort((a, b) => waitAt(b) - waitAt(a) || a - b);
}

/** New refusals and long delays would otherwise be lost among the moves that follow from them. */
function gravestFirst(rows: Uint32Array, saved: ResultTable, draft: ResultTable): Uint32Array {
  const ranks = new Uint8Array(saved.outcome.length);
  const shifts = new Float64Array(saved.outcome.length);
  for (const row of rows) {
    const change = changeAt(saved, draft, row) as Change;
    ranks[row] = CHANGES.indexOf(change);
    if (change === "later" || change === "sooner") shifts[row] = Math.abs(delayAt(saved, draft, row));
  }
  return rows.sort(
    (a, b) => (ranks[a] as number) - (ranks[b] as number) || (shifts[b] as number) - (shifts[a] as number) || a - b,
  );
}

function kindTest({ table, saved, draft }: Tables, kind: NonNullable<RowFilter["show"]>): RowTest {
  const results = draft ?? saved;
  if (kind === "changed") return (row) => changeAt(saved, results, row) !== undefined;
  if (kind === "refused") return (row) => !isAdmitted(results, row);
  if (kind === "foundNoSeat")
    return (row) => isOutside(table, row) && (foundNoSeat(saved, row) || foundNoSeat(results, row));
  if (kind === "waited") {
    return (row) =>
      isAdmitted(results, row)
        ? results.waitedMs[row] !== 0 || heldMsAt(table, results, row) > 0
        : results.waiting && results.outcome[row] === OUTCOME_CODES.NoCapacity;
  }
  return (row) => results.outcome[row] === OUTCOME_CODES[kind];
}

function obstacleTest(results: ResultTable, isWanted: (obstacle: RefusalCause) => boolean): RowTest {
  const wanted = results.refusals.map(isWanted);
  return (row) => wanted[obstacleAt(results, row)] === true;
}

/** Looks at each distinct text once, and then only at codes. */
function wordTest({ table, saved, draft }: Tables, word: string): RowTest {
  const holds = (text = ""): boolean => text.toLowerCase().includes(word);
  const inText = table.texts.map(holds);
  const inGroups = table.groupLists.map((groups) => groups.some(holds));
  const columns = [table.user, table.clientHost, table.queue, table.project, table.job];
  const inPools = new Map<number, boolean>();
  function inPool(row: number): boolean {
    const code = poolCodeAt(table, row);
    if (!inPools.has(code)) inPools.set(code, holds(poolLabel(requestAt(table, row))));
    return inPools.get(code) as boolean;
  }
  const inResults = (draft ? [saved, draft] : [saved]).flatMap((results): RowTest[] => {
    const inServer = results.servers.map(holds);
    return [
      (row) => isAdmitted(results, row) && inServer[results.detail[row] as number] === true,
      obstacleTest(results, ({ by }) => holds(by)),
    ];
  });
  return (row) =>
    columns.some((column) => inText[column[row] as number]) ||
    inGroups[table.groups[row] as number] ||
    inPool(row) ||
    inResults.some((test) => test(row));
}
