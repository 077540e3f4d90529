import type { JobSpec } from "@usher/engine";
import type { RequestTable } from "../request-table.ts";
import { RowRequest } from "./row-request.ts";

/** A table's rows as jobs. A job is known by its first row. */
export class TableJobs {
  /** Only for jobs of several requests: their rows, and by row its place among them. */
  readonly #rows = new Map<number, number[]>();
  readonly #firstRows: Uint32Array | undefined;
  readonly #indexes: Uint32Array | undefined;

  constructor(private readonly table: RequestTable) {
    const unnamed = table.texts.indexOf("");
    if (table.job.every((code) => code === unnamed)) return;
    this.#firstRows = new Uint32Array(table.count);
    this.#indexes = new Uint32Array(table.count);
    const firstByCode = new Int32Array(table.texts.length).fill(-1);
    for (let row = 0; row < table.count; row++) {
      const code = table.job[row] as number;
      if (code === unnamed || firstByCode[code] === -1) firstByCode[code] = row;
      const first = firstByCode[code] as number;
      this.#firstRows[row] = first;
      if (first === row) continue;
      const rows = this.#rows.get(first) ?? [first];
      this.#indexes[row] = rows.push(row) - 1;
      this.#rows.set(first, rows);
    }
  }

  jobAt(row: number): number {
    return this.#firstRows === undefined ? row : (this.#firstRows[row] as number);
  }

  indexAt(row: number): number {
    return this.#indexes === undefined ? 0 : (this.#indexes[row] as number);
  }

  size(job: number): number {
    return this.#firstRows === undefined ? 1 : (this.#rows.get(job)?.length ?? 1);
  }

  row(job: number, index: number): number {
    return index === 0 ? job : ((this.#rows.get(job) as number[])[index] as number);
  }

  spec(job: number, start: number, waits: boolean): JobSpec {
    const { table } = this;
    const rows = this.#firstRows && this.#rows.get(job);
    const timeLimitMs = table.timeLimitMs[job] as number;
    return {
      id: job,
      requests: rows ? rows.map((row) => new RowRequest(table, row)) : [new RowRequest(table, job)],
      waits,
      priority: table.priority[job] as number,
      askedAt: start + (table.atMs[job] as number),
      timeLimitMs: timeLimitMs === Infinity ? undefined : timeLimitMs,
    };
  }
}

const known = new WeakMap<RequestTable, TableJobs>();

export function jobsOf(table: RequestTable): TableJobs {
  const jobs = known.get(table) ?? new TableJobs(table);
  known.set(table, jobs);
  return jobs;
}
