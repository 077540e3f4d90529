import type { JobSpec } from "@usher/engine";
import type { RequestTable } from "../request-table.ts";
import { RowRequest } from "./row-request.ts";

/** The jobs of several requests. Both are by row. */
interface Several {
  firstRows: Uint32Array;
  /** At each such job's first row. */
  rows: (number[] | undefined)[];
}

function findSeveral({ texts, job, count }: RequestTable): Several | undefined {
  const unnamed = texts.indexOf("");
  let several: Several | undefined;
  const firstByCode = new Int32Array(texts.length).fill(-1);
  for (let row = 0; row < count; row++) {
    const code = job[row] as number;
    if (code === unnamed || firstByCode[code] === -1) firstByCode[code] = row;
    const first = firstByCode[code] as number;
    if (first === row) continue;
    several ??= { firstRows: new Uint32Array(count).map((_, each) => each), rows: new Array(count).fill(undefined) };
    several.firstRows[row] = first;
    several.rows[first] ??= [first];
    several.rows[first].push(row);
  }
  return several;
}

/** A table's rows as jobs. A job is known by its first row. */
export class TableJobs {
  constructor(
    private readonly table: RequestTable,
    private readonly several: Several | undefined,
    private readonly isKept?: (row: number) => boolean,
  ) {}

  /** The same jobs, as though they had only some of their requests. Each that is asked about must keep one. */
  keeping(isKept: (row: number) => boolean): TableJobs {
    return new TableJobs(this.table, this.several, isKept);
  }

  jobAt(row: number): number {
    return this.several === undefined ? row : (this.several.firstRows[row] as number);
  }

  indexAt(row: number): number {
    return this.severalRows(this.jobAt(row))?.indexOf(row) ?? 0;
  }

  size(job: number): number {
    return this.severalRows(job)?.length ?? 1;
  }

  row(job: number, index: number): number {
    return this.severalRows(job)?.[index] ?? job;
  }

  /** Nothing for a job of one request. */
  severalRows(job: number): readonly number[] | undefined {
    const rows = this.several?.rows[job];
    return this.isKept === undefined ? rows : rows?.filter(this.isKept);
  }

  spec(job: number, start: number, waits: boolean): JobSpec {
    const { table } = this;
    const rows = this.severalRows(job);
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
  const jobs = known.get(table) ?? new TableJobs(table, findSeveral(table));
  known.set(table, jobs);
  return jobs;
}
