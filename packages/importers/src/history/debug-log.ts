import { LIMITS } from "@usher/engine";
import { eachLine, isReadable, MAX_LINE_LENGTH } from "../lines.ts";
import { midnight, timeOfDay, type WallTime } from "../time/wall-time.ts";
import { Zone } from "../time/zone.ts";
import { CheckoutPairing } from "./checkout-pairing.ts";
import { LogClock, statedDay } from "./log-clock.ts";
import type { Reading, ReadResult } from "./reading.ts";

const PREFIX =
  /^\uFEFF?(?:(\d{4})[-/](\d\d)[-/](\d\d)[T ] ?)?([01]?\d|2[0-3]):([0-5]\d):([0-5]\d)\s+\(([^\s()]{1,64})\)\s*/;
const EVENT_KIND = /^(OUT|IN|DENIED|QUEUED|UNSUPPORTED):/;
const EVENT = /^\w+:\s+"([^"]+)"\s+(?:\([^()]*\)\s+)?([^\s@][^@]*@\S*[^\s@])(?:\s(.*))?$/;
const SEATS = /\((\d+) licen[sc]es?\)/;

interface LogLine {
  time: number;
  daemon: string;
  message: string;
  kind: string | undefined;
  day: WallTime | undefined;
}

function parseLine(line: string): LogLine | undefined {
  const parts = PREFIX.exec(line);
  if (!parts) return undefined;
  const message = line.slice(parts[0].length, MAX_LINE_LENGTH);
  const kind = EVENT_KIND.exec(message)?.[1];
  const ownDay = parts[1] ? midnight(Number(parts[1]), Number(parts[2]), Number(parts[3])) : undefined;
  const time = timeOfDay(Number(parts[4]), Number(parts[5]), Number(parts[6]));
  return { time, daemon: parts[7] ?? "", message, kind, day: ownDay ?? (kind ? undefined : statedDay(message)) };
}

export function isDebugLog(head: string): boolean {
  let found = false;
  eachLine(head, (line) => {
    found = PREFIX.test(line);
    return !found;
  });
  return found;
}

/** The day of the log's first line: its first stated date, less the midnights passed on the way there. */
function firstDay({ text, options, warnings, zone }: Reading): WallTime {
  const clock = new LogClock(new Zone("UTC"), 0);
  let day: WallTime | undefined;
  eachLine(text, (raw) => {
    const line = parseLine(raw);
    if (line) clock.advance(line.time, undefined);
    if (line?.day !== undefined) day = line.day - clock.day;
    return day === undefined;
  });
  if (day !== undefined) return day;
  if (options.startDate) return Date.parse(options.startDate);
  const today = zone.dayAt(options.now);
  warnings.add("AssumedStartDate", warnings.wording.assumedStartDate(new Date(today).toISOString().slice(0, 10)));
  return today;
}

function readEvent(pairing: CheckoutPairing, { daemon, message, kind }: LogLine, at: number): boolean {
  const [, feature, who, rest] = EVENT.exec(message) ?? [];
  const seats = Number((rest && SEATS.exec(rest)?.[1]) || 1);
  if (!feature || !who || seats < 1 || seats > LIMITS.seats) return false;
  const client = pairing.client(daemon, feature, who);
  if (kind === "OUT") pairing.checkOut(client, seats, at);
  else if (kind === "IN") pairing.checkIn(client, seats, at);
  else pairing.deny(client, seats, at);
  return true;
}

/** Reads a FlexLM debug log. Its other messages are the daemons' own chatter, and pass without a warning. */
export function readDebugLog(reading: Reading): ReadResult {
  const { text, zone, warnings, demands } = reading;
  const clock = new LogClock(zone, firstDay(reading));
  const pairing = new CheckoutPairing(demands);
  let unsupported = 0;
  eachLine(text, (raw, number, offset) => {
    reading.reached(offset);
    const line = parseLine(raw);
    if (!line) return warnings.notUnderstood(number, raw);
    const at = clock.advance(line.time, line.day);
    if (clock.wentBack)
      warnings.add("ClockWentBack", warnings.wording.clockWentBack(number, zone.name), { line: number });
    if (line.kind === "UNSUPPORTED") unsupported++;
    else if (line.kind) {
      if (!isReadable(raw) || !readEvent(pairing, line, at)) warnings.notUnderstood(number, raw);
    } else if (line.message.startsWith("EXITING DUE TO SIGNAL")) pairing.stop(line.daemon, at, "exited");
    else if (line.message.startsWith("TIMESTAMP") && line.day === undefined) warnings.notUnderstood(number, raw);
    else {
      const started = /^(?:RE)?Started (\S+) \(/i.exec(line.message)?.[1];
      if (started) pairing.stop(started, at, "restarted");
    }
  });
  if (pairing.unmatchedCheckins > 0) {
    warnings.add("UnmatchedCheckins", warnings.wording.unmatchedCheckins(pairing.unmatchedCheckins));
  }
  if (unsupported > 0) warnings.add("Unsupported", warnings.wording.unsupported(unsupported));
  return { missingFacts: ["userGroups", "queue", "project"], denied: pairing.denied };
}
