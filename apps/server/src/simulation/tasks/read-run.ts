import type { Locale, PoolName } from "@usher/engine";
import {
  type ExplainedRow,
  explainRow,
  type Row,
  type RowFilter,
  type RowSource,
  rowAt,
  SIDES,
  type Side,
  type Sides,
  selectRows,
  setupFor,
  tryInEffect,
} from "@usher/simulator";
import { Problem } from "../../http/problem.ts";
import { messages } from "../messages.ts";
import { csvHeader, csvRows, type ExportFormat } from "../row-export.ts";
import { sidesToReplay } from "./open-run.ts";
import type { RunData } from "./run-data.ts";
import type { StoredInputs } from "./stored-inputs.ts";

interface RunRef {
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
  points: number;
  /** The most jobs waiting within each step. */
  jobsWaiting: { saved?: number[]; draft?: number[] };
  /** A server that the draft adds or removes has only one side. */
  servers: { server: string; total?: number; limit?: number; saved?: number[]; draft?: number[] }[];
}

const ROWS_IN_PIECE = 5000;

/** Paging and exporting ask again and again with one filter. */
const selections = new WeakMap<RunData, { filter: string; rows: Uint32Array }>();

async function open({ id, locale }: RunRef, stored: StoredInputs): Promise<{ run: RunData; source: RowSource }> {
  const run = await stored.run(id, locale);
  return { run, source: await stored.tablesOf(run, locale) };
}

async function sidesOf({ plan, pools }: RunData, source: RowSource, stored: StoredInputs): Promise<Sides> {
  return sidesToReplay(plan, await stored.policy(plan.revision), pools.saved, source.saved.table);
}

export async function readRows(
  job: RunRef & { filter: RowFilter; offset: number; limit: number },
  stored: StoredInputs,
): Promise<RowPage> {
  const { run, source } = await open(job, stored);
  const filter = JSON.stringify(job.filter);
  const kept = selections.get(run);
  const namesDocument = job.filter.rule !== undefined || job.filter.reservation !== undefined;
  const sides = namesDocument ? await sidesOf(run, source, stored) : undefined;
  const rows = kept?.filter === filter ? kept.rows : selectRows(source, job.filter, sides?.draft ?? sides?.saved);
  selections.set(run, { filter, rows });
  const page = rows.subarray(job.offset, job.offset + job.limit);
  return { total: rows.length, rows: Array.from(page, (index) => rowAt(source, index)) };
}

/** One piece of an export, and the offset of the next unless this is the last. */
export async function exportRows(
  job: RunRef & { filter: RowFilter; format: ExportFormat; offset: number },
  stored: StoredInputs,
): Promise<{ text: string; next?: number }> {
  const { format, offset } = job;
  const { total, rows } = await readRows({ ...job, limit: ROWS_IN_PIECE }, stored);
  const { plan, report, conditions, draft } = await stored.run(job.id, job.locale);
  const next = offset + rows.length < total ? offset + rows.length : undefined;
  if (format === "csv") {
    return { text: (offset === 0 ? csvHeader(draft !== undefined) : "") + csvRows(rows, conditions.start), next };
  }
  const before = offset === 0 ? `${JSON.stringify({ ...plan, report }).slice(0, -1)},"rows":[\n` : ",\n";
  return { text: before + rows.map((row) => JSON.stringify(row)).join(",\n") + (next ? "" : "\n]}\n"), next };
}

export async function readUsage(job: RunRef & PoolName, stored: StoredInputs): Promise<PoolUsage> {
  const { report, usage } = await stored.run(job.id, job.locale);
  const servers = new Map<string, PoolUsage["servers"][number]>();
  const jobsWaiting: PoolUsage["jobsWaiting"] = {};
  for (const side of SIDES) {
    const pool = report[side]?.queues.findIndex(
      ({ vendor, feature }) => vendor === job.vendor && feature === job.feature,
    );
    const queue = usage[side]?.jobsWaiting[pool ?? -1];
    jobsWaiting[side] = queue && Array.from(queue);
    for (const [position, { vendor, feature, server, total, limit }] of (report[side]?.servers ?? []).entries()) {
      if (vendor !== job.vendor || feature !== job.feature) continue;
      const seats = Array.from(usage[side]?.seats[position] ?? []);
      servers.set(server, { total, limit, ...servers.get(server), server, [side]: seats });
    }
  }
  return {
    start: report.workload.start,
    stepMs: usage.stepMs,
    points: usage.points,
    jobsWaiting,
    servers: [...servers.values()],
  };
}

export async function explainRequest(
  job: RunRef & { index: number; side: Side },
  stored: StoredInputs,
): Promise<ExplainedRow> {
  const { run, source } = await open(job, stored);
  const { report, conditions } = run;
  const { table } = source.saved;
  const sides = await sidesOf(run, source, stored);
  const documents = tryInEffect(sides, report.edited, report.workload)[job.side];
  if (documents === undefined || job.index >= table.count) {
    throw new Problem(404, "NotFound", messages[job.locale].noRow);
  }
  return explainRow(table, setupFor(documents, conditions), job.index);
}
