import { HOUR_MS, OUTCOMES, type Outcome, type Pool, type PoolName } from "@usher/engine";
import { type Totals, TotalsCounter } from "./figures.ts";
import { JobSet } from "./job-set.ts";
import { isOutside, poolCodeAt, type RequestTable, textAt } from "./request-table.ts";
import { isAdmitted, type ResultTable } from "./result-table.ts";

/** All that figures are made from. */
export interface ReplayTables {
  table: RequestTable;
  results: ResultTable;
  /** Those that were replayed, in that order: they give the prices. */
  pools: readonly Pool[];
  /** Seats that are never released count until then. */
  endMs: number;
}

export interface PoolTotals extends PoolName, Totals {}

/** Of an outside request: whether it got no seat at once. */
export function foundNoSeat(results: ResultTable, row: number): boolean {
  return !isAdmitted(results, row) || (results.waitedMs[row] as number) > 0;
}

/** How long an admitted row held its seats, from its start. */
export function usedMsAt({ table, results, endMs }: ReplayTables, row: number): number {
  return Math.max(0, Math.min(table.durationMs[row] as number, endMs - (results.startMs[row] as number)));
}

const knownPrices = new WeakMap<readonly Pool[], number[]>();

/** By position in the results' `servers`. */
function pricesOf(pools: readonly Pool[]): number[] {
  const prices = knownPrices.get(pools) ?? pools.flatMap(({ servers }) => servers.map((each) => each.costPerSeatHour));
  knownPrices.set(pools, prices);
  return prices;
}

/** Of an admitted row. */
export function costAt(tables: ReplayTables, row: number): number {
  const price = pricesOf(tables.pools)[tables.results.detail[row] as number] as number;
  return ((tables.table.seats[row] as number) * usedMsAt(tables, row) * price) / HOUR_MS;
}

class RowCounter {
  readonly #jobs: JobSet;

  constructor(
    private readonly tables: ReplayTables,
    private readonly prices: readonly number[],
    readonly counter: TotalsCounter = new TotalsCounter(),
  ) {
    this.#jobs = new JobSet(tables.table);
  }

  add(row: number): void {
    const { tables, counter } = this;
    const { table, results } = tables;
    const outcome = OUTCOMES[results.outcome[row] as number] as Outcome;
    const outside = isOutside(table, row);
    if (outside) counter.addOutsideRequest(foundNoSeat(results, row));
    else counter.addJobRequest(outcome, results.waitedMs[row] as number, this.#jobs.add(row));
    if (outcome !== "Admitted") return;
    const price = this.prices[results.detail[row] as number] as number;
    counter.addUse((table.seats[row] as number) * usedMsAt(tables, row), price, outside);
  }
}

function forEachRow(table: RequestTable, rows: Iterable<number> | undefined, visit: (row: number) => void): void {
  if (rows) for (const row of rows) visit(row);
  else for (let row = 0; row < table.count; row++) visit(row);
}

/** Of these rows, or of all. A job counts if any of its rows does. */
export function totalsOf(tables: ReplayTables, rows?: Iterable<number>): Totals {
  return totalsOfParts([{ ...tables, rows }]);
}

/** Of a scenario that was replayed in parts, which share no job. */
export function totalsOfParts(parts: readonly (ReplayTables & { rows?: Iterable<number> })[]): Totals {
  const counter = new TotalsCounter();
  for (const part of parts) {
    const counting = new RowCounter(part, pricesOf(part.pools), counter);
    forEachRow(part.table, part.rows, (row) => counting.add(row));
  }
  return counter.finish();
}

/** For each key, in order of first sight. A row counts under each of its keys, and nowhere if it has none. */
export function totalsBy<Key extends string | number>(
  tables: ReplayTables,
  keysAt: (row: number) => Key | readonly Key[] | undefined,
  rows?: Iterable<number>,
): Map<Key, Totals> {
  const prices = pricesOf(tables.pools);
  const groups = new Map<Key, RowCounter>();
  function add(key: Key, row: number): void {
    let group = groups.get(key);
    if (group === undefined) {
      group = new RowCounter(tables, prices);
      groups.set(key, group);
    }
    group.add(row);
  }
  forEachRow(tables.table, rows, (row) => {
    const keys = keysAt(row);
    if (typeof keys === "object") for (const key of new Set(keys)) add(key, row);
    else if (keys !== undefined) add(keys, row);
  });
  return new Map(Array.from(groups, ([key, { counter }]) => [key, counter.finish()]));
}

/** Of each pool that was asked for, whether or not the inventory has it: the busiest first. */
export function totalsByPool(tables: ReplayTables): PoolTotals[] {
  const { table } = tables;
  const firstRows = new Map<number, number>();
  const byFirstRow = totalsBy(tables, (row) => {
    const code = poolCodeAt(table, row);
    return firstRows.get(code) ?? firstRows.set(code, row).get(code);
  });
  return Array.from(byFirstRow, ([row, totals]) => ({
    vendor: textAt(table, table.vendor, row),
    feature: textAt(table, table.feature, row),
    ...totals,
  })).sort((a, b) => b.requests - a.requests);
}
