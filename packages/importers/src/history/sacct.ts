import { ImportError } from "../import-error.ts";
import { isReadable } from "../lines.ts";
import type { TableLayout } from "../table/find-layout.ts";
import { missingColumns, plainName, suggestColumns } from "./columns.ts";
import { eachDataRow } from "./data-rows.ts";
import type { Reading } from "./reading.ts";
import type { PoolSeats } from "./recorded-job.ts";
import { RowReader } from "./row-reader.ts";

const OWN_COLUMNS = ["jobid", "jobidraw", "jobname", "alloctres", "reqtres", "alloccpus", "exitcode", "state"];
const LICENCE = /^license\/([^=]+)=(\d{1,9})$/i;
const MOST_CACHED = 10_000;

export function isSacctColumn(header: string): boolean {
  return OWN_COLUMNS.includes(plainName(header));
}

export function isSacct({ header, delimiter }: TableLayout): boolean {
  const names = header.map(plainName);
  if (names.includes("alloctres") || names.includes("reqtres")) return true;
  return delimiter === "|" && names.includes("jobid") && !suggestColumns(header).feature;
}

/** The ids of the tasks in a row: many for the part of an array that has not started, as in `12_[1-9:2,15%4]`. */
function* taskIds(jobId: string): Generator<string> {
  const [, array, ranges] = /^(\d+)_\[([\d,:-]+)/.exec(jobId) ?? [];
  for (const range of ranges?.split(",") ?? []) {
    const [first = 0, last = first, step = 1] = range.split(/[-:]/, 3).map((part) => Number(part.slice(0, 15)));
    for (let task = first; task <= last; task += step || 1) yield `${array}_${task}`;
  }
}

/** The licences in a list of TRES, or the entry that cannot be read. */
function licencesIn(tres: string, { licences }: Reading): PoolSeats[] | string {
  const entries = tres.split(",").filter((entry) => /^\s*license\//i.test(entry));
  const parsed = entries.map((entry) => (isReadable(entry) ? LICENCE.exec(entry.trim()) : null));
  if (parsed.includes(null)) return entries[parsed.indexOf(null)]?.slice(0, 80) ?? "";
  return licences.seats(parsed.map((licence) => ({ name: licence?.[1] ?? "", count: Number(licence?.[2]) })));
}

/** Reads `sacct -P`. Steps repeat their job's licences, and are passed over. */
export function readSacct(reading: Reading, layout: TableLayout): void {
  const { options, jobs } = reading;
  const { wording } = reading.warnings;
  const { header, delimiter } = layout;
  const names = header.map(plainName);
  const columns = ["alloctres", "reqtres", "jobname", "reason", "nodelist"].map((name) => names.indexOf(name));
  const [allocated = -1, requested = -1, jobName = -1, reason = -1, nodeList = -1] = columns;
  const tres = header[allocated] ?? header[requested];
  // The user's mapping is for the import's CSV files, which may have other columns.
  const given = Object.entries(options.columns ?? {}).filter(([, name]) => names.includes(plainName(name)));
  const mapping = { ...suggestColumns(header, Object.fromEntries(given)), feature: tres };
  const missing = missingColumns(mapping).map((need) => ({ time: "Submit", feature: "AllocTRES", user: "User" })[need]);
  if (missing.length > 0) throw new ImportError("NotAHistory", wording.needsSacctColumns(missing));

  // Elapsed is [DD-[HH:]]MM:SS, so two parts are minutes and seconds.
  const reader = new RowReader(reading, layout, mapping, "minutes");
  const cache = new Map<string, PoolSeats[] | string>();
  function listed(list = ""): PoolSeats[] | string {
    let licences = cache.get(list);
    if (licences === undefined) {
      licences = /license\//i.test(list) ? licencesIn(list, reading) : [];
      if (cache.size < MOST_CACHED) cache.set(list, licences);
    }
    return licences;
  }
  const cell = (cells: string[], index: number): string | undefined => (index < 0 ? undefined : cells[index]);
  let withoutLicences = 0;
  eachDataRow(reading, layout, (row) => {
    const { cells } = row;
    const surplus = cells.length - header.length;
    // sacct does not escape a separator in a job's name.
    if (surplus > 0 && jobName >= 0 && delimiter === "|") cells.splice(jobName, surplus);
    if (surplus < 0 || (surplus > 0 && cells.findLastIndex(Boolean) >= header.length)) {
      return wording.cellCount(cells.length, header.length);
    }
    reader.moveTo(row);
    const id = reader.text("job");
    if (mapping.job ? /^[\d_+]+\.\w/.test(id) : reader.text("user") === "") return undefined;

    const allocation = cell(cells, allocated);
    let licences = listed(allocation);
    if (licences.length === 0) licences = listed(cell(cells, requested));
    if (typeof licences === "string") return wording.badCell(tres ?? "", licences);
    if (licences.length === 0) {
      withoutLicences++;
      return undefined;
    }

    const job = reader.job(allocation !== "");
    if (reader.fault !== undefined) return reader.fault;
    job.licences = licences;
    if (job.state === "ended" || job.state === "running") reading.nodes.add(cell(cells, nodeList) ?? "");
    job.waitedForLicence = cell(cells, reason) === "Licenses";
    if (id.includes("_[")) {
      for (const task of taskIds(id)) jobs.add({ ...job, request: { ...job.request } }, task, reader.submittedAt());
    } else if (id === "" && licences.length === 1) jobs.addPart(job);
    else jobs.add(job, id || `line ${row.line}`, reader.submittedAt());
    return undefined;
  });
  const used = new Set([...reader.usedColumns(), ...columns]);
  const unused = header.filter((_, index) => !used.has(index) && layout.cells[index] !== "");
  if (unused.length > 0) reading.warnings.add("UnusedColumns", wording.unusedColumns(unused));
  if (withoutLicences > 0) reading.assume(wording.withoutLicences(withoutLicences));
}
