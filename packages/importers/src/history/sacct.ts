import { ImportError } from "../import-error.ts";
import { isReadable } from "../lines.ts";
import type { TableLayout } from "../table/read-table.ts";
import { missingColumns, plainName, suggestColumns } from "./columns.ts";
import { eachDataRow } from "./data-rows.ts";
import type { Reading, ReadResult } from "./reading.ts";
import { RowReader } from "./row-reader.ts";

const OWN_COLUMNS = ["jobid", "jobidraw", "jobname", "alloctres", "reqtres", "alloccpus", "exitcode", "state"];
const LICENCE = /^license\/([^=]+)=(\d{1,9})$/i;

export function isSacctColumn(header: string): boolean {
  return OWN_COLUMNS.includes(plainName(header));
}

export function isSacct({ header, delimiter }: TableLayout): boolean {
  const names = header.map(plainName);
  if (names.includes("alloctres") || names.includes("reqtres")) return true;
  return delimiter === "|" && names.includes("jobid") && !suggestColumns(header).feature;
}

/** The tasks in a row: many for the part of an array that has not started, as in `12_[1-9:2,15%4]`. */
function taskCount(jobId: string): number {
  const ranges = /^\d+_\[([\d,:-]+)/.exec(jobId)?.[1];
  if (ranges === undefined) return 1;
  return ranges.split(",").reduce((sum, range) => {
    const [first = 0, last = first, step = 1] = range.split(/[-:]/).map(Number);
    return sum + Math.max(1, Math.floor((last - first) / (step || 1)) + 1 || 1);
  }, 0);
}

/** Reads `sacct -P`: one request for each licence of each job. Steps repeat their job's licences, and are passed over. */
export function readSacct(reading: Reading, layout: TableLayout): ReadResult {
  const { options, demands, licences } = reading;
  const { wording } = reading.warnings;
  const { header, delimiter } = layout;
  const names = header.map(plainName);
  const [allocated, requested, jobName] = ["alloctres", "reqtres", "jobname"].map((name) => names.indexOf(name));
  const jobId = names.indexOf(names.includes("jobid") ? "jobid" : "jobidraw");
  const tres = header[allocated ?? -1] ?? header[requested ?? -1];
  const mapping = { ...suggestColumns(header, options.columns), feature: tres };
  const missing = missingColumns(mapping).map((need) => ({ time: "Submit", feature: "AllocTRES", user: "User" })[need]);
  if (missing.length > 0) throw new ImportError("NotAHistory", wording.needsSacctColumns(missing));

  // Elapsed is [DD-[HH:]]MM:SS, so two parts are minutes and seconds.
  const reader = new RowReader(reading, layout, mapping, "minutes");
  eachDataRow(reading, layout, (row) => {
    const { cells } = row;
    const surplus = cells.length - header.length;
    // sacct does not escape a separator in a job's name.
    if (surplus > 0 && jobName !== undefined && jobName >= 0 && delimiter === "|") cells.splice(jobName, surplus);
    if (cells.length < header.length || cells.findLastIndex(Boolean) >= header.length) {
      return wording.cellCount(cells.length, header.length);
    }
    reader.moveTo(row);
    const id = cells[jobId];
    if (id === undefined ? reader.text("user") === "" : /^[\d_+]+\.\w/.test(id)) return undefined;

    const allocation = cells[allocated ?? -1];
    const wanted = [allocation, cells[requested ?? -1]].find((list) => list && /license\//i.test(list));
    const entries = wanted?.split(",").filter((entry) => /^\s*license\//i.test(entry)) ?? [];
    const parsed = entries.map((entry) => (isReadable(entry) ? LICENCE.exec(entry.trim()) : null));
    if (parsed.includes(null)) return wording.badCell(tres ?? "", entries[parsed.indexOf(null)]?.slice(0, 80) ?? "");
    if (parsed.length === 0) return undefined;

    const { queueMs = 0, ...job } = reader.request({ vendor: "", feature: "" }, 1, allocation !== "");
    if (reader.fault !== undefined) return reader.fault;
    // The Slurm hooks book seats as a job starts, so it holds none while it is pending.
    job.atMs += queueMs;
    const asked = parsed.filter((licence) => Number(licence?.[2]) > 0);
    for (let tasks = asked.length > 0 ? taskCount(id ?? "") : 0; tasks > 0; tasks--) {
      for (const licence of asked) {
        const { vendor, feature } = licences.resolve({ vendor: "", feature: licence?.[1] ?? "" });
        demands.add({ ...job, vendor, feature, seats: Number(licence?.[2]) });
      }
    }
    return undefined;
  });
  return { missingFacts: reader.missingFacts(), denied: 0 };
}
