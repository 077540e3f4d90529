import { PoolMap, type PoolName } from "@usher/engine";
import { FILE_KINDS, HEAD_LENGTH, recognise, wrongKind } from "../files/recognise.ts";
import { normaliseFiles, type TextFile } from "../files/text-file.ts";
import { ImportError, inFile } from "../import-error.ts";
import { DATED_MANAGERS, MANAGERS, managersIn } from "../status/managers/table.ts";
import { isReportSeries } from "../status/split-reports.ts";
import type { TableLayout } from "../table/find-layout.ts";
import type { Warnings } from "../warnings.ts";
import { readCsv } from "./csv.ts";
import { checkoutsOfJobs, markOutside } from "./desktops.ts";
import {
  type AsksAtChoice,
  type HistoryFormat,
  type HistoryOptions,
  type HistoryRequest,
  type ImportedHistory,
  OPTIONAL_FACTS,
  type Source,
} from "./history.ts";
import { isLogFormat, readLogs } from "./logs/read-logs.ts";
import { readLsbAcct } from "./lsb-acct.ts";
import { Overlaps } from "./overlaps.ts";
import { Reading } from "./reading.ts";
import { readReports } from "./reports/read-reports.ts";
import { readSacct } from "./sacct.ts";

const SAMPLE_SIZE = 5;

interface HistoryFile extends TextFile {
  format: HistoryFormat;
  layout?: TableLayout;
}

function recogniseHistory(file: TextFile, { options, warnings }: Reading): HistoryFile {
  return inFile(file.name, () => {
    const found = recognise(file.text, { ...options, ...file.answers });
    const isHistory = found.kind === "status" || (found.kind && FILE_KINDS[found.kind] === "history");
    if (!isHistory) throw wrongKind("history", found, warnings.wording);
    const managers = found.kind === "status" ? managersIn(file.text.slice(0, HEAD_LENGTH)) : [];
    if (managers[0] && !managers.some((id) => DATED_MANAGERS.includes(id)))
      throw new ImportError("NotAHistory", warnings.wording.undatedReports(MANAGERS[managers[0]].name));
    return { ...file, format: found.kind as HistoryFormat, layout: "layout" in found ? found.layout : undefined };
  });
}

/** Reads the files that hold jobs, beside whatever logs and reports have added to the demands. */
function readJobs(files: HistoryFile[], reading: Reading, uncertaintyMs: number): AsksAtChoice | undefined {
  const { options, warnings, demands, drawn, jobs } = reading;
  const overlaps = files.filter(({ format }) => format === "csv").length > 1 ? new Overlaps() : undefined;
  const headers = files.flatMap(({ layout }) => layout?.header ?? []);
  for (const file of files) {
    const { format, layout } = file;
    reading.read(file, () => {
      if (!layout) readLsbAcct(reading);
      else if (format === "sacct") readSacct(reading, layout);
      else readCsv(reading, layout, headers, overlaps);
    });
  }
  if (demands.requests.length > 0) {
    drawn.addDrawn();
    const byJobs = checkoutsOfJobs(reading, uncertaintyMs);
    demands.requests = demands.requests.filter((request) => !byJobs.has(request));
    markOutside(demands.requests, jobs.started());
    warnings.add("Desktops", warnings.wording.desktops(demands.requests.length, byJobs.size));
  }
  // A table's column says when each row asked. Only a scheduler leaves that open.
  const hasScheduler = files.some(({ format }) => format !== "csv");
  const choice = jobs.finish(options.asksAt ?? (hasScheduler ? undefined : "eligible"));
  if (hasScheduler) warnings.add("AsksAt", warnings.wording.asksAt(choice));
  return hasScheduler || choice.waited > 0 ? choice : undefined;
}

/** Logs alone, or tables alone, may be of jobs or of desktops. Any other mixture tells. */
function sourceOf(files: HistoryFile[], { options, warnings, assumed }: Reading): Source | undefined {
  const areLogs = files.every(({ format }) => isLogFormat(format));
  if (!areLogs && !files.every(({ format }) => format === "csv")) return undefined;
  if (areLogs && !options.source) assumed.add(warnings.wording.assumedSource);
  return options.source ?? "jobs";
}

/** The pools that logs and reports speak of, with those that they draw on. */
function loggedPools({ licences, drawn }: Reading): PoolName[] {
  const pools = new PoolMap<PoolName>();
  for (const pool of licences.logged.flatMap((own) => [own, ...drawn.drawnBy({ ...own, seats: 1 })])) {
    pools.set(pool, { vendor: pool.vendor, feature: pool.feature });
  }
  return [...pools.values()];
}

function noRequests(format: HistoryFormat, warnings: Warnings): ImportError {
  const { noCheckouts, noLicences, noRows } = warnings.wording;
  if (format === "status") return new ImportError("NoRequests", warnings.wording.noReportedCheckouts);
  const cause = warnings.list().find(({ code }) => code === "LineNotUnderstood" || code === "JobsNotAsking");
  const summary = isLogFormat(format) ? noCheckouts : format === "csv" || cause ? noRows : noLicences[format];
  return new ImportError("NoRequests", cause ? `${summary} ${cause.message}` : summary);
}

function hasAddress({ clientAddress, clientHost }: HistoryRequest): boolean {
  return clientAddress !== undefined || /^[\d.]+$|^[\da-f]*:[\da-f]*:/i.test(clientHost);
}

/** Reads logs, status reports, a scheduler's records and tables into one scenario. Throws an `ImportError` where it cannot. */
export function parseHistory(input: string | readonly TextFile[], options: HistoryOptions): ImportedHistory {
  const texts = normaliseFiles(input);
  const reading = new Reading(texts, options);
  const { warnings, demands, licences } = reading;
  const { wording } = warnings;
  const files = texts.map((file) => recogniseHistory(file, reading));
  const reportFiles = files.filter(({ format }) => format === "status");
  const jobFiles = files.filter(({ format }) => !isLogFormat(format) && format !== "status");
  if (reportFiles.length > 0 && !isReportSeries(reportFiles.map(({ text }) => text))) {
    throw new ImportError("NotAHistory", wording.oneReport);
  }
  const format = (jobFiles[0] ?? files[0])?.format ?? "csv";

  const logs = readLogs(
    files.flatMap(({ format, ...file }) => (isLogFormat(format) ? { ...file, format } : [])),
    reading,
  );
  const reports = reportFiles.length > 0 ? readReports(reportFiles, reading) : undefined;
  const asksAt = jobFiles.length > 0 ? readJobs(jobFiles, reading, reports?.series.intervalMs ?? 0) : undefined;
  if (demands.requests.length === 0) throw noRequests(format, warnings);
  const shows = sourceOf(files, reading);
  if (shows === "desktops" || (reports && jobFiles.length === 0)) {
    reading.drawn.addDrawn();
    markOutside(demands.requests);
    reading.facts.add("queue").add("project");
  } else if (jobFiles.length === 0) reading.drawn.dropDrawn();
  const watched = reports?.watched ?? [];
  const { start, end, pools } = demands.finish(
    watched.reduce((first, { periods }) => Math.min(first, periods[0]?.[0] ?? first), Number.POSITIVE_INFINITY),
  );
  for (const pool of watched) pool.periods = pool.periods.map(([from, to]) => [from - start, to - start]);
  const { requests } = demands;

  const repeated = logs.repeated + reading.jobs.repeated + (reports?.repeated ?? 0);
  if (repeated > 0) warnings.add("Overlap", wording.overlap(repeated));
  for (const name of licences.unknown) warnings.add("UnknownVendor", wording.unknownVendor(name));
  const missingFacts = OPTIONAL_FACTS.filter((fact) => !reading.facts.has(fact));
  if (missingFacts.length > 0) {
    warnings.add("MissingFacts", wording.missingFacts(missingFacts.map((fact) => wording.facts[fact])));
  }
  const estimated = pools.flatMap(({ vendor, feature, estimated: n }) =>
    n > 0 ? { vendor, feature, requests: n } : [],
  );
  options.onProgress?.(1);
  return {
    start: new Date(start).toISOString(),
    requests,
    waiting: true,
    startEmpty: true,
    estimatedDurations: pools.reduce((sum, pool) => sum + pool.estimated, 0),
    missingFacts,
    coverage: {
      hasAllUse: shows === "desktops" || jobFiles.length < files.length,
      ...(jobFiles.length > 0 && jobFiles.length < files.length && { onlyIn: loggedPools(reading) }),
      watched,
      unwatched: [],
      estimated,
    },
    source: {
      format,
      files: files.map(({ name, format }) => ({ name, format })),
      timeZone: options.timeZone,
      end: new Date(end).toISOString(),
      requests: requests.length,
      outside: requests.reduce((count, { outside }) => count + (outside ? 1 : 0), 0),
      shows,
      series: reports?.series,
      sample: requests.slice(0, SAMPLE_SIZE),
      assumed: [...reading.assumed],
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
