import { FILE_KINDS, recognise, wrongKind } from "../files/recognise.ts";
import { normaliseFiles, type TextFile } from "../files/text-file.ts";
import { ImportError, inFile } from "../import-error.ts";
import type { TableLayout } from "../table/find-layout.ts";
import type { Warnings } from "../warnings.ts";
import { readCsv } from "./csv.ts";
import { separateDesktops } from "./desktops.ts";
import {
  type AsksAtChoice,
  type HistoryFormat,
  type HistoryOptions,
  type HistoryRequest,
  type ImportedHistory,
  OPTIONAL_FACTS,
} from "./history.ts";
import { isLogFormat, readLogs } from "./logs/read-logs.ts";
import { readLsbAcct } from "./lsb-acct.ts";
import { Overlaps } from "./overlaps.ts";
import { Reading } from "./reading.ts";
import { readSacct } from "./sacct.ts";

interface HistoryFile extends TextFile {
  format: HistoryFormat;
  layout?: TableLayout;
}

function recogniseHistory(file: TextFile, { options, warnings }: Reading): HistoryFile {
  return inFile(file.name, () => {
    const found = recognise(file.text, options);
    if (!found.kind || FILE_KINDS[found.kind] !== "history") throw wrongKind("history", found, warnings.wording);
    return { ...file, format: found.kind as HistoryFormat, layout: "layout" in found ? found.layout : undefined };
  });
}

/** Reads the files that hold jobs, beside whatever the logs have added to the demands. */
function readJobs(files: HistoryFile[], reading: Reading): AsksAtChoice | undefined {
  const { options, warnings, demands, jobs } = reading;
  const overlaps = files.filter(({ format }) => format === "csv").length > 1 ? new Overlaps() : undefined;
  for (const file of files) {
    const { format, layout } = file;
    reading.read(file, () => {
      if (!layout) readLsbAcct(reading);
      else if (format === "sacct") readSacct(reading, layout);
      else readCsv(reading, layout, overlaps);
    });
  }
  if (demands.requests.length > 0) {
    const byJobs = separateDesktops(demands.requests, jobs.started());
    demands.requests = demands.requests.filter((request) => !byJobs.has(request));
    warnings.add("Desktops", warnings.wording.desktops(demands.requests.length, byJobs.size));
  }
  // A table's column says when each row asked. Only a scheduler leaves that open.
  const hasScheduler = files.some(({ format }) => format !== "csv");
  const choice = jobs.finish(options.asksAt ?? (hasScheduler ? undefined : "eligible"));
  if (hasScheduler) warnings.add("AsksAt", warnings.wording.asksAt(choice));
  return hasScheduler || choice.waited > 0 ? choice : undefined;
}

function noRequests(format: HistoryFormat, warnings: Warnings): ImportError {
  const { noCheckouts, noLicences, noRows } = warnings.wording;
  const cause = warnings.list().find(({ code }) => code === "LineNotUnderstood" || code === "JobsNotAsking");
  const summary = isLogFormat(format) ? noCheckouts : format === "csv" || cause ? noRows : noLicences[format];
  return new ImportError("NoRequests", cause ? `${summary} ${cause.message}` : summary);
}

function hasAddress({ clientAddress, clientHost }: HistoryRequest): boolean {
  return clientAddress !== undefined || /^[\d.]+$|^[\da-f]*:[\da-f]*:/i.test(clientHost);
}

/** Reads logs, a scheduler's records and tables into one scenario. Throws an `ImportError` where it cannot. */
export function parseHistory(input: string | readonly TextFile[], options: HistoryOptions): ImportedHistory {
  const texts = normaliseFiles(input);
  const reading = new Reading(texts, options);
  const { warnings, demands, licences } = reading;
  const { wording } = warnings;
  const files = texts.map((file) => recogniseHistory(file, reading));
  const jobFiles = files.filter(({ format }) => !isLogFormat(format));
  const format = (jobFiles[0] ?? files[0])?.format ?? "csv";

  const logs = readLogs(
    files.flatMap(({ format, ...file }) => (isLogFormat(format) ? { ...file, format } : [])),
    reading,
  );
  const asksAt = jobFiles.length > 0 ? readJobs(jobFiles, reading) : undefined;
  if (demands.requests.length === 0) throw noRequests(format, warnings);
  const { start, end, pools } = demands.finish();
  const { requests } = demands;

  const repeated = logs.repeated + reading.jobs.repeated;
  if (repeated > 0) warnings.add("Overlap", wording.overlap(repeated));
  for (const name of licences.unknown) warnings.add("UnknownVendor", wording.unknownVendor(name));
  const missingFacts = OPTIONAL_FACTS.filter((fact) => !reading.facts.has(fact));
  if (missingFacts.length > 0) {
    warnings.add("MissingFacts", wording.missingFacts(missingFacts.map((fact) => wording.facts[fact])));
  }
  options.onProgress?.(1);
  return {
    start: new Date(start).toISOString(),
    requests,
    waiting: true,
    startEmpty: true,
    estimatedDurations: pools.reduce((sum, pool) => sum + pool.estimated, 0),
    missingFacts,
    source: {
      format,
      files: files.map(({ name, format }) => ({ name, format })),
      timeZone: options.timeZone,
      end: new Date(end).toISOString(),
      requests: requests.length,
      denied: logs.denied,
      asksAt,
      linesNotUnderstood: warnings.count("LineNotUnderstood"),
      pools,
      unknownVendors: licences.unknown,
      hasAddresses: requests.some(hasAddress),
    },
    warnings: warnings.list(),
  };
}
