import { Dictionary } from "./dictionary.ts";
import { causeKey } from "./replay/causes.ts";
import type { PoolGroup } from "./replay/pool-groups.ts";
import type { Stage } from "./replay/stage.ts";
import { isAdmitted, type RefusalCause } from "./result-table.ts";

const COLUMNS = ["outcome", "detail", "startMs", "waitedMs", "waitedFor"] as const;

/** The results of one group's rows, in the order of its arrivals, as they cross from one thread to another. */
export type GroupRows = Record<(typeof COLUMNS)[number] | "deferrals", Float64Array> & { refusals: RefusalCause[] };

function rowsOf({ jobs }: Stage, { arrivals }: PoolGroup): number[] {
  const rows: number[] = [];
  for (const job of arrivals) for (let index = 0; index < jobs.size(job); index++) rows.push(jobs.row(job, index));
  return rows;
}

export function copyRows(stage: Stage, group: PoolGroup): GroupRows {
  const { results } = stage.recorder;
  const rows = rowsOf(stage, group);
  function copy(column: ArrayLike<number>): Float64Array {
    const values = new Float64Array(rows.length);
    for (let at = 0; at < rows.length; at++) values[at] = column[rows[at] as number] as number;
    return values;
  }
  const columns = Object.fromEntries(COLUMNS.map((name) => [name, copy(results[name])]));
  return { ...columns, deferrals: copy(stage.deferrals), refusals: results.refusals } as GroupRows;
}

/** Each thread numbers the causes as it meets them, so they are numbered anew. No group may be played after this. */
export function pasteRows(stage: Stage, group: PoolGroup, copied: GroupRows): void {
  const { results } = stage.recorder;
  const causes = new Dictionary<RefusalCause>();
  const codeOf = (cause: RefusalCause): number => causes.codeOf(causeKey(cause), cause);
  for (const cause of results.refusals) codeOf(cause);
  const codes = copied.refusals.map(codeOf);
  results.refusals = causes.values;
  const rows = rowsOf(stage, group);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] as number;
    const [detail, waitedFor] = [copied.detail[at] as number, copied.waitedFor[at] as number];
    results.outcome[row] = copied.outcome[at] as number;
    results.startMs[row] = copied.startMs[at] as number;
    results.waitedMs[row] = copied.waitedMs[at] as number;
    results.detail[row] = isAdmitted(results, row) ? detail : (codes[detail] as number);
    results.waitedFor[row] = waitedFor < 0 ? waitedFor : (codes[waitedFor] as number);
    stage.deferrals[row] = copied.deferrals[at] as number;
  }
}
