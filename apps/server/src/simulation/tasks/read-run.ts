import type { Locale, PoolName, Trace } from "@usher/engine";
import { explainRow, type Row, type RowFilter, type RowSource, rowAt, selectRows } from "@usher/simulator";
import { Problem } from "../../http/problem.ts";
import { messages } from "../messages.ts";
import { csvHeader, csvRows, type ExportFormat } from "../row-export.ts";
import { booksOf, type RunData } from "./perform-run.ts";
import type { Workbench } from "./workbench.ts";

interface OfRun {
  id: string;
  locale: Locale;
}

export interface RowPage {
  /** How many rows pass the filter. */
  total: number;
  rows: Row[];
}

export interface PoolUsage {
  start: string;
  /** Each value is the most seats in use within one step. */
  stepMs: number;
  servers: { server: string; total: number; limit?: number; saved: number[]; draft?: number[] }[];
}

const ROWS_IN_PIECE = 5000;

/** Paging and exporting ask again and again with one filter. */
const selections = new WeakMap<RunData, { filter: string; rows: Uint32Array }>();

async function open({ id, locale }: OfRun, bench: Workbench): Promise<{ run: RunData; source: RowSource }> {
  const run = await bench.run(id, locale);
  const table = await bench.table(run.plan.settings.workloadId, locale);
  return { run, source: { table, saved: run.saved, draft: run.draft } };
}

export async function readRows(
  job: OfRun & { filter: RowFilter; offset: number; limit: number },
  bench: Workbench,
): Promise<RowPage> {
  const { run, source } = await open(job, bench);
  const filter = JSON.stringify(job.filter);
  const kept = selections.get(run);
  const rows = kept?.filter === filter ? kept.rows : selectRows(source, job.filter);
  selections.set(run, { filter, rows });
  const page = rows.subarray(job.offset, job.offset + job.limit);
  return { total: rows.length, rows: Array.from(page, (index) => rowAt(source, index)) };
}

/** One piece of an export, and the offset of the next unless this is the last. */
export async function exportRows(
  job: OfRun & { filter: RowFilter; format: ExportFormat; offset: number },
  bench: Workbench,
): Promise<{ text: string; next?: number }> {
  const { format, offset } = job;
  const { total, rows } = await readRows({ ...job, limit: ROWS_IN_PIECE }, bench);
  const { plan, report, conditions, draft } = await bench.run(job.id, job.locale);
  const next = offset + rows.length < total ? offset + rows.length : undefined;
  if (format === "csv") {
    return { text: (offset === 0 ? csvHeader(draft !== undefined) : "") + csvRows(rows, conditions.start), next };
  }
  const before = offset === 0 ? `${JSON.stringify({ ...plan, report }).slice(0, -1)},"rows":[\n` : ",\n";
  return { text: before + rows.map((row) => JSON.stringify(row)).join(",\n") + (next ? "" : "\n]}\n"), next };
}

export async function readUsage(job: OfRun & PoolName, bench: Workbench): Promise<PoolUsage> {
  const { report, usage } = await bench.run(job.id, job.locale);
  const servers = report.saved.servers.flatMap(({ vendor, feature, server, total, limit }, position) => {
    if (vendor !== job.vendor || feature !== job.feature) return [];
    const seatsIn = (side: Uint32Array[]): number[] => Array.from(side[position] as Uint32Array);
    return [{ server, total, limit, saved: seatsIn(usage.saved), draft: usage.draft && seatsIn(usage.draft) }];
  });
  return { start: report.workload.start, stepMs: usage.stepMs, servers };
}

export async function explainRequest(
  job: OfRun & { index: number; side: "saved" | "draft" },
  bench: Workbench,
): Promise<Trace> {
  const { run, source } = await open(job, bench);
  const book = (await booksOf(run.plan, bench))[job.side];
  if (book === undefined || job.index >= source.table.count) {
    throw new Problem(404, "NotFound", messages[job.locale].noRow);
  }
  return explainRow(source.table, book, run.conditions, job.index);
}
