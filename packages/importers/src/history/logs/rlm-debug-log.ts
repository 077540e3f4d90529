import { DAY_MS, LIMITS } from "@usher/engine";
import { eachLine, isReadable, MAX_LINE_LENGTH } from "../../lines.ts";
import { formatDay, timeOfDay, type WallTime } from "../../time/wall-time.ts";
import type { Reading } from "../reading.ts";
import type { Clients, EventKind, Log } from "./log.ts";
import { YearClock } from "./year-clock.ts";

const PREFIX =
  /^\uFEFF?(\d\d?)\/(\d\d?) +([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))? +\(([^\s()]{1,64})\)\s*(?:(OUT|IN|DENIED): )?/;
/** Before the product, a denial has its count and a check-in may have its reason. */
const EVENT = /^(?:\(([^()]*)\) )?(\S.*?) v\S* (?:by|to) (\S+@\S+)(.*)/;
const SEATS = /\((\d+) licen[sc]es?\)/;
const KINDS: Record<string, EventKind> = { OUT: "out", IN: "in", DENIED: "denied" };
/** Any year that has a 29 February. */
const LEAP_YEAR = 2000;

/**
 * The day of the first line, where nobody gave it: in the year that puts the log closest to `near`, or else in the
 * latest that does not put its last line in the future.
 */
function findFirstDay({ text, zone, options, warnings }: Reading, near: number | undefined): WallTime {
  const clock = new YearClock(zone, Date.UTC(LEAP_YEAR, 1));
  let first: Date | undefined;
  eachLine(text, (line) => {
    const [, month, day] = /^(\d\d?)\/(\d\d?) /.exec(line) ?? [];
    if (day && clock.turnTo(Number(month), Number(day))) first ??= new Date(clock.day);
  });
  const last = new Date(clock.day);
  const tomorrow = zone.dayAt(options.now) + DAY_MS;
  let years = new Date(tomorrow).getUTCFullYear() - last.getUTCFullYear();
  if (Date.UTC(last.getUTCFullYear() + years, last.getUTCMonth(), last.getUTCDate()) > tomorrow) years--;
  first ??= last;
  if (near !== undefined) years = Math.round((near - (first.getTime() + last.getTime()) / 2) / (365.25 * DAY_MS));
  const day = Date.UTC(first.getUTCFullYear() + years, first.getUTCMonth(), first.getUTCDate());
  if (near === undefined) warnings.add("AssumedStartDate", warnings.wording.assumedYear(formatDay(day)));
  else warnings.add("DatedByNeighbour", warnings.wording.yearByNeighbour(formatDay(day)));
  return day;
}

/** Reads the debug log of an RLM server, which has neither years nor seconds. `near` is the middle of its report logs. */
export function readRlmDebugLog(reading: Reading, log: Log, clients: Clients, near?: number): void {
  const { text, zone, warnings, options } = reading;
  const clock = new YearClock(zone, options.startDate ? Date.parse(options.startDate) : findFirstDay(reading, near));
  /** The reason for a denial is on the line below it. */
  let denier: string | undefined;

  function readEvent(isv: string, kind: EventKind, message: string): boolean {
    const [, note = "", product, who, rest = ""] = EVENT.exec(message) ?? [];
    const seats = Number((kind === "denied" ? note : SEATS.exec(rest)?.[1]) || 1);
    if (!product || !who || !Number.isInteger(seats) || seats < 1 || seats > LIMITS.seats) return false;
    log.add(kind, clients.getInAnyCase(isv, product, who), seats);
    if (kind === "denied") denier = isv;
    return true;
  }

  eachLine(text, (raw, number, offset) => {
    reading.reached(offset);
    const parts = PREFIX.exec(raw);
    if (!parts || !clock.turnTo(Number(parts[1]), Number(parts[2]))) return warnings.notUnderstood(number, raw);
    log.moveTo(clock.instant(timeOfDay(Number(parts[3]), Number(parts[4]), Number(parts[5] ?? 0))));
    const isv = parts[6] ?? "";
    const kind = KINDS[parts[7] ?? ""];
    const message = raw.slice(parts[0].length, MAX_LINE_LENGTH);
    const isReason = denier === isv && message !== "";
    denier = undefined;
    if (kind) {
      if (!isReadable(raw) || !readEvent(isv, kind, message)) warnings.notUnderstood(number, raw);
    } else if (message.startsWith("Shutdown request")) log.add("exited", clients.getInAnyCase(isv));
    else if (message.startsWith("Server started on ")) {
      log.nameServer(message.split(" ")[3] ?? "");
      log.add("started", clients.getInAnyCase(isv));
    } else if (message.includes("Reread request")) log.add("alive", clients.getInAnyCase(isv));
    else if (isReason && /\bMAX\b/i.test(message)) log.overMax++;
    else if (isReason && !/licen[sc]es? (?:are )?in use|queue/i.test(message)) {
      log.current.events.pop();
      log.notAllowed++;
    }
  });
}
