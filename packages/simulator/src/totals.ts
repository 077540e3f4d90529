import { HOUR_MS, OUTCOMES, type Outcome, type Pool, PoolMap, type PoolName } from "@usher/engine";
import { type Totals, TotalsCounter } from "./figures.ts";
import { JobSet } from "./job-set.ts";
import { isOutside, poolCodeAt, type RequestTable, textAt } from "./request-table.ts";
import { isAdmitted, type ResultTable } from "./result-table.ts";
import { type DrawnRate, ratesOf, type ServerRates } from "./seat-rates.ts";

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

function seatMsAt(tables: ReplayTables, row: number): number {
  return (tables.table.seats[row] as number) * usedMsAt(tables, row);
}

/** Of an admitted row, with the seats that it draws. */
export function costAt(tables: ReplayTables, row: number): number {
  const { own, whole } = ratesOf(tables.pools)[tables.results.detail[row] as number] as ServerRates;
  return (seatMsAt(tables, row) * (isOutside(tables.table, row) ? own : whole).costPerHour) / HOUR_MS;
}

class RowCounter {
  readonly #jobs: JobSet;
  readonly #rates: readonly ServerRates[];

  /** With `own`, the seats that jobs draw are left to another counter. */
  constructor(
    private readonly tables: ReplayTables,
    private readonly rate: "own" | "whole",
    readonly counter: TotalsCounter = new TotalsCounter(),
  ) {
    this.#jobs = new JobSet(tables.table);
    this.#rates = ratesOf(tables.pools);
  }

  add(row: number): void {
    const { tables, counter } = this;
    const { table, results } = tables;
    const outcome = OUTCOMES[results.outcome[row] as number] as Outcome;
    const outside = isOutside(table, row);
    if (outside) counter.addOutsideRequest(foundNoSeat(results, row));
    else counter.addJobRequest(outcome, results.waitedMs[row] as number, this.#jobs.add(row));
    if (outcome !== "Admitted") return;
    const { own, whole } = this.#rates[results.detail[row] as number] as ServerRates;
    const { seats, costPerHour } = outside || this.rate === "own" ? own : whole;
    counter.addUse(seatMsAt(tables, row), costPerHour, outside, seats);
  }
}

/** A counter for each key, in order of first sight. */
class Counters<Key> {
  readonly #byKey = new Map<Key, RowCounter>();

  constructor(
    private readonly tables: ReplayTables,
    private readonly rate: "own" | "whole",
  ) {}

  of(key: Key): RowCounter {
    let counter = this.#byKey.get(key);
    if (counter === undefined) {
      counter = new RowCounter(this.tables, this.rate);
      this.#byKey.set(key, counter);
    }
    return counter;
  }

  finish(): Map<Key, Totals> {
    return new Map(Array.from(this.#byKey, ([key, { counter }]) => [key, counter.finish()]));
  }
}

function forEachRow(table: RequestTable, rows: Iterable<number> | undefined, visit: (row: number) => void): void {
  if (rows) for (const row of rows) visit(row);
  else for (let row = 0; row < table.count; row++) visit(row);
}

/** Of these rows, or of all. A job counts if any of its rows does, and a row with the seats that it draws. */
export function totalsOf(tables: ReplayTables, rows?: Iterable<number>): Totals {
  return totalsOfParts([{ ...tables, rows }]);
}

/** Of a scenario that was replayed in parts, which share no job. */
export function totalsOfParts(parts: readonly (ReplayTables & { rows?: Iterable<number> })[]): Totals {
  const counter = new TotalsCounter();
  for (const part of parts) {
    const counting = new RowCounter(part, "whole", counter);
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
  const counters = new Counters<Key>(tables, "whole");
  forEachRow(tables.table, rows, (row) => {
    const keys = keysAt(row);
    if (typeof keys === "object") for (const key of new Set(keys)) counters.of(key).add(row);
    else if (keys !== undefined) counters.of(keys).add(row);
  });
  return counters.finish();
}

/** A request counts where it asked, and the seats that it draws, with their cost, where it drew them. */
function totalsByPlace<Key>(
  tables: ReplayTables,
  placeAt: (row: number) => Key | undefined,
  placeOf: (drawn: DrawnRate) => Key,
  rows?: Iterable<number>,
): Map<Key, Totals> {
  const { table, results } = tables;
  const rates = ratesOf(tables.pools);
  const counters = new Counters<Key>(tables, "own");
  forEachRow(table, rows, (row) => {
    const place = placeAt(row);
    if (place !== undefined) counters.of(place).add(row);
    if (!isAdmitted(results, row) || isOutside(table, row)) return;
    for (const drawn of (rates[results.detail[row] as number] as ServerRates).drawn)
      counters.of(placeOf(drawn)).counter.addUse(seatMsAt(tables, row), drawn.costPerHour, false, drawn.seats);
  });
  return counters.finish();
}

/** By position in the results' `servers`, for those that were used. */
export function totalsByServer(tables: ReplayTables): Map<number, Totals> {
  const { results } = tables;
  const serverAt = (row: number): number | undefined => (isAdmitted(results, row) ? results.detail[row] : undefined);
  return totalsByPlace(tables, serverAt, ({ server }) => server);
}

/** Of each pool that these rows, or all, ask for or draw on, whether or not the inventory has it: the busiest first. */
export function totalsByPool(tables: ReplayTables, rows?: Iterable<number>): PoolTotals[] {
  const { table } = tables;
  const names = new PoolMap<PoolName>();
  function sameObjectFor(name: PoolName): PoolName {
    const known = names.get(name);
    if (known === undefined) names.set(name, name);
    return known ?? name;
  }
  const byCode = new Map<number, PoolName>();
  function poolAt(row: number): PoolName {
    const code = poolCodeAt(table, row);
    let name = byCode.get(code);
    if (name === undefined) {
      name = sameObjectFor({ vendor: textAt(table, table.vendor, row), feature: textAt(table, table.feature, row) });
      byCode.set(code, name);
    }
    return name;
  }
  const byPool = totalsByPlace(tables, poolAt, ({ pool }) => sameObjectFor(pool), rows);
  return Array.from(byPool, ([name, totals]) => ({ ...name, ...totals })).sort((a, b) => b.requests - a.requests);
}
