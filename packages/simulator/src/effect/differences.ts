import { PoolMap, type PoolName } from "@usher/engine";
import { type Figures, TotalsCounter } from "../figures.ts";
import { poolCodeAt } from "../request-table.ts";
import { type ReplayTables, totalsByPool } from "../totals.ts";
import type { AskedPool, Baseline, Played } from "./baseline.ts";

export interface BeforeAndAfter {
  before: Figures;
  after: Figures;
}

/** The rows that could count differently in any figure, in rising order. */
export function differingRows(before: ReplayTables, after: ReplayTables): number[] {
  if (before === after) return [];
  const { count, durationMs } = before.table;
  const { outcome, detail, startMs, waitedMs } = before.results;
  const { results } = after;
  const poolsDiffer = before.pools !== after.pools;
  // Seats that are never released count until the end of the replay.
  const endMoved = before.endMs !== after.endMs;
  const rows: number[] = [];
  for (let row = 0; row < count; row++) {
    const differs =
      poolsDiffer ||
      startMs[row] !== results.startMs[row] ||
      detail[row] !== results.detail[row] ||
      outcome[row] !== results.outcome[row] ||
      waitedMs[row] !== results.waitedMs[row] ||
      (endMoved && durationMs[row] === Infinity);
    if (differs) rows.push(row);
  }
  return rows;
}

function differ(a: Figures, b: Figures): boolean {
  return (Object.keys(a) as (keyof Figures)[]).some((name) => a[name] !== b[name]);
}

/** The pools whose figures differ. Only those that the rows ask for or draw on are counted again. */
export function differingPools(
  { pools, workload: { table } }: Baseline,
  before: Played,
  after: Played,
  rows: readonly number[],
): (PoolName & BeforeAndAfter)[] {
  const drawn = new PoolMap<PoolName[]>();
  for (const pool of [...before.tables.pools, ...after.tables.pools]) {
    const names = pool.draws?.map(({ feature }) => ({ vendor: pool.vendor, feature }));
    if (names) drawn.set(pool, [...(drawn.get(pool) ?? []), ...names]);
  }
  const reachOf = (pool: AskedPool): PoolName[] => [pool, ...(drawn.get(pool) ?? [])];

  const codes = new Set<number>();
  for (const row of rows) codes.add(poolCodeAt(table, row));
  const affected = new PoolMap<PoolName>();
  for (const pool of pools.filter(({ code }) => codes.has(code)).flatMap(reachOf)) affected.set(pool, pool);

  const counted = pools.filter((pool) => reachOf(pool).some((name) => affected.get(name)));
  const countedRows = new Uint32Array(counted.reduce((sum, pool) => sum + pool.rows.length, 0));
  let filled = 0;
  for (const pool of counted) {
    countedRows.set(pool.rows, filled);
    filled += pool.rows.length;
  }
  // In the table's order, since sums in another differ in their last digits.
  const inOrder = filled === table.count ? undefined : countedRows.sort();
  const figuresAfter = new PoolMap<Figures>();
  for (const totals of totalsByPool(after.tables, inOrder)) figuresAfter.set(totals, totals.figures);

  const none = new TotalsCounter().finish().figures;
  return [...affected.values()]
    .map((pool) => ({
      vendor: pool.vendor,
      feature: pool.feature,
      before: before.byPool.get(pool) ?? none,
      after: figuresAfter.get(pool) ?? none,
    }))
    .filter((pool) => differ(pool.before, pool.after));
}
