import { LIMITS, MINUTE_MS } from "@usher/engine";
import { eachLine, isReadable, MAX_LINE_LENGTH } from "../../lines.ts";
import { midnight, timeOfDay, type WallTime } from "../../time/wall-time.ts";
import { Zone } from "../../time/zone.ts";
import type { Reading } from "../reading.ts";
import type { Clients, EventKind, Log } from "./log.ts";
import { LogClock, statedDay } from "./log-clock.ts";

/** `lmgrd -datestamp` writes a date and an offset too. */
const PREFIX =
  /^\uFEFF?(?:(\d{4})[-/](\d\d)[-/](\d\d)[T ] ?)?([01]?\d|2[0-3]):([0-5]\d):([0-5]\d)(?:\.\d{1,9})?(Z|[+-]\d\d:?\d\d)?(?:\s+[\d:]{7,8})?\s+\(([^\s()]{1,64})\)\s*(?:(OUT|IN|DENIED|QUEUED|DEQUEUED|UNSUPPORTED):)?/;
const EVENT = /^\s+"([^"]+)"\s+(?:\([^()]*\)\s+)?([^\s@][^@]*@\S*[^\s@])(?:\s(.*))?$/;
const SEATS = /\((\d+) licen[sc]es?\)/;
const REASON = /\((-\d+),\d/;
/** All are in use; others are queued first; the rest are reserved. */
const NO_SEAT_FREE = ["-4", "-24", "-101"];
const OVER_MAX = "-87";
const KINDS: Record<string, EventKind> = { OUT: "out", IN: "in", QUEUED: "queued", DEQUEUED: "dequeued" };

interface LogLine {
  time: number;
  day: WallTime | undefined;
  offset: number | undefined;
  daemon: string;
  kind: string | undefined;
  message: string;
}

function parseOffset(text: string): number {
  return text === "Z"
    ? 0
    : Number(`${text[0]}1`) * (Number(text.slice(1, 3)) * 60 + Number(text.slice(-2))) * MINUTE_MS;
}

function parseLine(line: string): LogLine | undefined {
  const parts = PREFIX.exec(line);
  if (!parts) return undefined;
  const message = line.slice(parts[0].length, MAX_LINE_LENGTH);
  const kind = parts[9];
  const ownDay = parts[1] ? midnight(Number(parts[1]), Number(parts[2]), Number(parts[3])) : undefined;
  return {
    time: timeOfDay(Number(parts[4]), Number(parts[5]), Number(parts[6])),
    day: ownDay ?? (kind ? undefined : statedDay(message)),
    offset: ownDay !== undefined && parts[7] ? parseOffset(parts[7]) : undefined,
    daemon: parts[8] ?? "",
    kind,
    message,
  };
}

export interface LogDates {
  /** The day of the first line: the first stated date, less the midnights passed on the way there. */
  firstDay: WallTime | undefined;
  /** For a log with no date: its first line, and the times of its first and last, from its first midnight. */
  firstLine: string;
  from: number;
  to: number;
}

export function findDates(text: string): LogDates {
  const clock = new LogClock(new Zone("UTC"), 0);
  const dates: LogDates = { firstDay: undefined, firstLine: "", from: 0, to: 0 };
  eachLine(text, (raw) => {
    const line = parseLine(raw);
    if (!line) return true;
    dates.to = clock.advance(line.time, undefined);
    if (dates.firstLine === "") Object.assign(dates, { firstLine: raw, from: dates.to });
    if (line.day !== undefined) dates.firstDay = line.day - clock.day;
    return line.day === undefined;
  });
  return dates;
}

function readEvent(log: Log, clients: Clients, { daemon, message, kind = "" }: LogLine): boolean {
  const [, feature, who, rest = ""] = EVENT.exec(message) ?? [];
  const seats = Number((rest && SEATS.exec(rest)?.[1]) || 1);
  if (!feature || !who || seats < 1 || seats > LIMITS.seats) return false;
  const reason = kind === "DENIED" ? REASON.exec(rest)?.[1] : undefined;
  if (reason === OVER_MAX) log.overMax++;
  if (reason === undefined || reason === OVER_MAX || NO_SEAT_FREE.includes(reason)) {
    log.add(KINDS[kind] ?? "denied", clients.get(daemon, feature, who), seats);
  } else log.notAllowed++;
  return true;
}

/** False for a TIMESTAMP without a date. The other messages are the daemons' own chatter. */
function readMessage(log: Log, clients: Clients, { daemon, message, day }: LogLine): boolean {
  if (message.startsWith("TIMESTAMP")) {
    log.add("alive", clients.get(daemon));
    return day !== undefined;
  }
  if (message.startsWith("EXITING DUE TO SIGNAL")) log.add("exited", clients.get(daemon));
  const suite = /^(\S+) \(consisting of:/.exec(message)?.[1];
  if (suite) log.suites.push({ vendor: daemon, feature: suite });
  const started = /^(?:RE)?Started (\S+) \(/i.exec(message)?.[1];
  if (started) log.add("started", clients.get(started));
  const host = /^(?:FLEX.*|Server) started on ([\w.-]+)/i.exec(message)?.[1];
  if (host) log.nameServer(host);
  return true;
}

/** Reads a FlexLM debug log. */
export function readFlexlmLog(reading: Reading, log: Log, clients: Clients, firstDay: WallTime): void {
  const { text, zone, warnings } = reading;
  const clock = new LogClock(zone, firstDay);
  eachLine(text, (raw, number, offset) => {
    reading.reached(offset);
    const line = parseLine(raw);
    if (!line) return warnings.notUnderstood(number, raw);
    log.moveTo(clock.advance(line.time, line.day, line.offset), line.day !== undefined);
    if (clock.wentBack && line.day === undefined)
      warnings.add("ClockWentBack", warnings.wording.clockWentBack(number, zone.name), { line: number });
    if (line.kind === "UNSUPPORTED") log.unsupported++;
    else if (!(line.kind ? isReadable(raw) && readEvent(log, clients, line) : readMessage(log, clients, line))) {
      warnings.notUnderstood(number, raw);
    }
  });
}
