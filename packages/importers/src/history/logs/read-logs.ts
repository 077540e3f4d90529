import { DAY_MS, poolLabel } from "@usher/engine";
import type { TextFile } from "../../files/text-file.ts";
import { formatDay, type WallTime } from "../../time/wall-time.ts";
import { median } from "../demands.ts";
import type { HistoryFormat } from "../history.ts";
import type { Reading } from "../reading.ts";
import { CheckoutPairing } from "./checkout-pairing.ts";
import { findDates, type LogDates, readFlexlmLog } from "./flexlm-log.ts";
import { joinLogs, unrotatedName } from "./join-logs.ts";
import { Clients, Log, type Stretch } from "./log.ts";
import { JITTER } from "./log-clock.ts";
import { readRlmDebugLog } from "./rlm-debug-log.ts";
import { readRlmReportLog } from "./rlm-report-log.ts";

const LOG_FORMATS = ["debug-log", "rlm-debug-log", "rlm-report-log"] as const;
type LogFormat = (typeof LOG_FORMATS)[number];

export function isLogFormat(format: HistoryFormat): format is LogFormat {
  return LOG_FORMATS.some((known) => known === format);
}

interface LogFile extends TextFile {
  format: LogFormat;
  log?: Log;
}

/** The oldest first: `x.log.2`, `x.log.1`, `x.log-20270301`, `x.log`. Files of other names stay in the order given. */
function inRotationOrder(files: LogFile[]): LogFile[] {
  const stems = files.map(({ name }) => unrotatedName(name));
  const place = (name: string): number => stems.indexOf(unrotatedName(name));
  const age = (name: string): number => {
    const bare = name.replace(/\.gz$/i, "");
    return Number(/\.(\d{1,3})$/.exec(bare)?.[1] ?? (bare === unrotatedName(name) ? -2 : -1));
  };
  return files.toSorted((a, b) => place(a.name) - place(b.name) || age(b.name) - age(a.name));
}

/** The first day of a FlexLM log that has no dated line: it follows the log before it, or leads up to the one after. */
function dayByNeighbour(files: LogFile[], index: number, dates: LogDates, reading: Reading): WallTime {
  const { zone, options, warnings } = reading;
  const { wording } = warnings;
  const wall = (instant: number): WallTime => instant + zone.offsetAt(instant);
  const isDated = ({ log }: LogFile): boolean => Number.isFinite(log?.current.end);
  const before = files.slice(0, index).findLast(isDated);
  const neighbour = before ?? files.slice(index).find(isDated);
  if (!neighbour?.log) {
    if (options.startDate) return Date.parse(options.startDate);
    const today = zone.dayAt(options.now);
    warnings.add("AssumedStartDate", wording.assumedStartDate(formatDay(today)));
    return today;
  }
  const latest = (limit: WallTime, time: number): WallTime => Math.floor((limit - time) / DAY_MS) * DAY_MS;
  const { start, end } = neighbour.log.current;
  const overlaps = neighbour.text.includes(dates.firstLine);
  const day = before
    ? latest(overlaps ? wall(end) : wall(end) - JITTER + DAY_MS, dates.from)
    : latest(wall(start), dates.from) - Math.max(0, Math.floor((dates.to - dates.from) / DAY_MS)) * DAY_MS;
  warnings.add("DatedByNeighbour", wording.datedByNeighbour(formatDay(day), neighbour.name));
  return day;
}

function readFiles(given: LogFile[], reading: Reading, clients: Clients): LogFile[] {
  const files = inRotationOrder(given);
  const read = (file: LogFile, reader: (log: Log) => void): void => {
    const log = new Log(file.name, reading);
    reading.read(file, () => reader(log));
    file.log = log;
  };
  const undated = new Map<LogFile, LogDates>();
  for (const file of files) {
    const dates = file.format === "debug-log" ? findDates(file.text) : undefined;
    const firstDay = dates?.firstDay;
    if (firstDay !== undefined) read(file, (log) => readFlexlmLog(reading, log, clients, firstDay));
    else if (dates) undated.set(file, dates);
    else if (file.format === "rlm-report-log") read(file, (log) => readRlmReportLog(reading, log, clients));
  }
  const reported = files.flatMap(({ format, log }) => (format === "rlm-report-log" && log?.stretches) || []);
  const middle = median(reported.map(({ start, end }) => (start + end) / 2).filter(Number.isFinite));
  for (const file of files.filter(({ format }) => format === "rlm-debug-log")) {
    read(file, (log) => readRlmDebugLog(reading, log, clients, middle));
  }
  for (const [file, dates] of undated) {
    read(file, (log) =>
      readFlexlmLog(reading, log, clients, dayByNeighbour(files, files.indexOf(file), dates, reading)),
    );
  }
  return files;
}

/** An RLM server writes each checkout to both its logs, and the report log tells more. Gives how many were dropped. */
function preferReportLogs(files: LogFile[]): number {
  const logsIn = (format: LogFormat): Stretch[] =>
    files.flatMap((file) => (file.format === format && file.log?.stretches) || []);
  let dropped = 0;
  for (const { start, end, host, events } of logsIn("rlm-report-log")) {
    const daemon = events.at(-1)?.client.daemon;
    for (const log of logsIn("rlm-debug-log")) {
      if (host && log.host && host !== log.host) continue;
      const count = log.events.length;
      log.events = log.events.filter(({ at, client }) => client.daemon !== daemon || at < start - JITTER || at > end);
      dropped += count - log.events.length;
    }
  }
  return dropped;
}

/** Suites that the logs announce, and on which no pool of the inventory draws. */
function untiedSuites(logs: readonly Log[], { options: { pools = [] } }: Reading): string[] {
  const drawn = new Set(
    pools.flatMap(({ vendor, draws = [] }) => draws.map(({ feature }) => poolLabel({ vendor, feature }))),
  );
  return [...new Set(logs.flatMap(({ suites }) => suites.map(poolLabel)))].filter((suite) => !drawn.has(suite));
}

/** Adds the requests in the logs of any number of licence servers to the demands. */
export function readLogs(given: LogFile[], reading: Reading): { denied: number; repeated: number } {
  const { warnings, demands, licences } = reading;
  const { wording } = warnings;
  const clients = new Clients(reading);
  const files = readFiles(given, reading, clients);
  const inBothLogs = preferReportLogs(files);
  const logs = files.flatMap(({ log }) => log ?? []);
  const { events, ends, repeated } = joinLogs(logs.flatMap(({ stretches }) => stretches));
  const pairing = new CheckoutPairing(demands);
  for (const event of events) pairing.take(event);
  pairing.finish(ends);

  licences.logged = clients.pools;
  if (logs.length > 0) reading.facts.add("clientHost");
  const total = (count: "unsupported" | "notAllowed" | "overMax"): number =>
    logs.reduce((sum, log) => sum + log[count], 0);
  if (pairing.unmatchedCheckins > 0)
    warnings.add("UnmatchedCheckins", wording.unmatchedCheckins(pairing.unmatchedCheckins));
  if (total("unsupported") > 0) warnings.add("Unsupported", wording.unsupported(total("unsupported")));
  if (total("notAllowed") > 0) warnings.add("NotAllowed", wording.notAllowed(total("notAllowed")));
  if (total("overMax") > 0) warnings.add("OverMax", wording.overMax(total("overMax")));
  const untied = untiedSuites(logs, reading);
  if (untied.length > 0) warnings.add("Draws", wording.untiedSuites(untied));
  const { besideCheckouts } = pairing.waits;
  if (besideCheckouts > 0) warnings.add("DeniedBesideCheckout", wording.deniedBesideCheckout(besideCheckouts));
  return { denied: pairing.denied, repeated: repeated + inBothLogs };
}
