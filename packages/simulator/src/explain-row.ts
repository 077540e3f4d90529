import type { Trace } from "@usher/engine";
import { replay, type Story } from "./replay.ts";
import { arrivalOrder, poolCodeAt, type RequestTable } from "./request-table.ts";
import type { Setup } from "./setup.ts";

export interface ExplainedRow {
  /** The decision on arrival. An outside request has none. */
  trace?: Trace;
  story: Story;
}

/** The row's pool, and those that jobs of several licences tie to it, however indirectly. */
function linkedPools(table: RequestTable, row: number): Set<number> {
  const alone = table.texts.indexOf("");
  const firstPools = new Map<number, number>();
  const neighbours = new Map<number, Set<number>>();
  const link = (from: number, to: number): unknown => neighbours.set(from, (neighbours.get(from) ?? new Set()).add(to));
  for (const [other, job] of table.job.entries()) {
    if (job === alone) continue;
    const pool = poolCodeAt(table, other);
    const first = firstPools.get(job) ?? pool;
    firstPools.set(job, first);
    link(first, pool);
    link(pool, first);
  }
  const linked = new Set([poolCodeAt(table, row)]);
  for (const pool of linked) for (const next of neighbours.get(pool) ?? []) linked.add(next);
  return linked;
}

/** Other pools share nothing with the row's, so they are not replayed. */
export function explainRow(table: RequestTable, setup: Setup, row: number): ExplainedRow {
  const pools = linkedPools(table, row);
  const rows = arrivalOrder(table).filter((other) => pools.has(poolCodeAt(table, other)));
  const { traces, stories } = replay(table, setup, { rows, untilRow: row, explain: (other) => other === row });
  return { trace: traces.get(row), story: stories.get(row) as Story };
}
