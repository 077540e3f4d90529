import { LIMITS, MINUTE_MS, parseAddress } from "@usher/engine";
import { eachLine, isReadable } from "../../lines.ts";
import { timeOfDay } from "../../time/wall-time.ts";
import { Zone } from "../../time/zone.ts";
import { UNKNOWN } from "../history.ts";
import type { Reading } from "../reading.ts";
import type { Clients, EventKind, Log } from "./log.ts";
import { YearClock } from "./year-clock.ts";

const FIELDS: Record<string, string> = {
  _: "\\S+",
  '""': '"[^"]*"',
  product: "(?<product>\\S+)",
  who: "(?<user>\\S+) (?<host>\\S+)",
  count: "(?<count>\\d{1,10})",
  handle: "(?<handle>[\\da-f]{1,8})",
  shares: "(?<shares>[\\da-f]{1,8})",
  project: '"(?<project>[^"]*)"',
  why: "(?<why>-?\\d+)",
  last: "(?<last>\\d)",
  date: "(?<month>\\d\\d?)/(?<day>\\d\\d?)",
  time: "(?<hours>[01]?\\d|2[0-3]):(?<minutes>[0-5]\\d)(?::(?<seconds>[0-5]\\d))?",
};

/** Each layout is a record's fields after its keyword, as Reprise's manual lists them: standard first, then small. */
function record(kind: EventKind, ...layouts: string[]): { kind: EventKind; patterns: RegExp[] } {
  const pattern = (layout: string): string => layout.replace(/\S+/g, (field) => FIELDS[field] ?? field);
  return { kind, patterns: layouts.map((layout) => new RegExp(`^\\w+ ${pattern(layout)}`, "i")) };
}

const RECORDS = new Map([
  [
    "OUT",
    record(
      "out",
      'product _ _ who "" count _ _ handle shares _ project "" "" date time',
      'product _ who "" count handle shares time',
    ),
  ],
  ["IN", record("in", '_ product _ who "" count _ _ handle date time', "_ count handle time")],
  [
    "DENY",
    record("denied", 'product _ who "" count why last date time', 'product _ who "" count why last _ date time'),
  ],
  [
    "QUE",
    record("queued", 'product _ who "" count handle project "" "" date time', 'product _ who "" count handle time'),
  ],
  ["DEQUE", record("dequeued", '_ product _ who "" count handle date time', "_ count handle time")],
  [
    "INUSE",
    record("held", 'product _ _ who "" count handle shares _ date time', 'product _ _ who "" count handle _ date time'),
  ],
]);

const STAMP = /^(?:(START) (\S+) |END )?(\d\d?)\/(\d\d?)\/(\d{4}) ([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?/;
const SHUTDOWN = /^SHUTDOWN .* (\d\d?)\/(\d\d?) ([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/;
const OTHER_RECORD = /^(?:[A-Z][A-Z_]+(?:[ :]|$)|log |Logfile format|For documentation|You are encouraged)/;
const ALL_IN_USE = "-22";
const OVER_MAX = "-14";

/** Reads the report log of an RLM server, in its standard, small or detailed format. */
class ReportLogReader {
  readonly #reading: Reading;
  readonly #log: Log;
  readonly #clients: Clients;
  readonly #clock: YearClock;
  #isv = UNKNOWN;
  #isDated = false;

  constructor(reading: Reading, log: Log, clients: Clients) {
    this.#reading = reading;
    this.#log = log;
    this.#clients = clients;
    this.#clock = new YearClock(reading.zone, 0);
    const westOfUtc = /^TIMEZONE (-?\d{1,3}) /m.exec(reading.text.slice(0, 4_096))?.[1];
    if (westOfUtc !== undefined) this.#takeOffset(-Number(westOfUtc) * MINUTE_MS);
  }

  /** The given zone knows when daylight saving begins, so it is used unless the log contradicts it. */
  #takeOffset(offset: number): void {
    const { zone, options, warnings } = this.#reading;
    const year = new Date(options.now).getUTCFullYear();
    if ([0, 6].some((month) => zone.offsetAt(Date.UTC(year, month)) === offset)) return;
    this.#clock.zone = new Zone(`${offset < 0 ? "-" : "+"}${new Date(Math.abs(offset)).toISOString().slice(11, 16)}`);
    warnings.add("OwnTimeZone", warnings.wording.ownTimeZone(this.#clock.zone.name, zone.name));
  }

  read(line: string): boolean {
    const known = RECORDS.get(line.slice(0, line.indexOf(" ")));
    if (!known) return this.#readOther(line);
    for (const pattern of known.patterns) {
      const fields = pattern.exec(line)?.groups;
      if (fields) return this.#isDated && this.#readEvent(known.kind, fields, line);
    }
    return false;
  }

  #readOther(line: string): boolean {
    const stamp = STAMP.exec(line);
    if (stamp) {
      const [, start, host = "", month, day, year, ...time] = stamp;
      if (!this.#clock.turnTo(Number(month), Number(day), Number(year))) return false;
      this.#isDated = true;
      this.#daemonEvent(start ? "started" : "alive", time);
      if (start) this.#log.nameServer(host);
      return true;
    }
    const [, month, day, ...time] = SHUTDOWN.exec(line) ?? [];
    if (day && this.#isDated && this.#clock.turnTo(Number(month), Number(day)))
      return this.#daemonEvent("exited", time);
    const isv = /^ISV: ([^\s,]+)/.exec(line)?.[1];
    if (isv) this.#isv = isv;
    return isv !== undefined || OTHER_RECORD.test(line);
  }

  #daemonEvent(kind: EventKind, [hours, minutes, seconds]: (string | undefined)[]): true {
    this.#log.moveTo(this.#clock.instant(timeOfDay(Number(hours), Number(minutes), Number(seconds ?? 0))));
    this.#log.add(kind, this.#clients.getInAnyCase(this.#isv));
    return true;
  }

  #readEvent(kind: EventKind, fields: Record<string, string | undefined>, line: string): boolean {
    const { product, user, host, handle, shares, project } = fields;
    const seats = Number(fields.count);
    if (seats > LIMITS.seats) return false;
    // A seat in use is listed at the log's edge, whenever it was taken.
    if (kind !== "held") {
      const time = timeOfDay(Number(fields.hours), Number(fields.minutes), Number(fields.seconds ?? 0));
      if (fields.day === undefined) this.#clock.passMidnight(time);
      else if (!this.#clock.turnTo(Number(fields.month), Number(fields.day))) return false;
      this.#log.moveTo(this.#clock.instant(time));
    }
    if (kind === "denied" && fields.why !== ALL_IN_USE && fields.why !== OVER_MAX) this.#log.notAllowed++;
    // An uncounted licence takes no seat, and a client whose attempt is not its last goes on to another server.
    else if (seats > 0 && fields.last !== "0") {
      const who = product && `${user === '""' ? "" : user}@${host === '""' ? "" : host}`;
      const details = handle && {
        handle: Number.parseInt(handle, 16),
        shares: shares && shares !== handle ? Number.parseInt(shares, 16) : undefined,
        project: project ? this.#reading.demands.name(project) : undefined,
        clientAddress: kind === "out" ? this.#address(line) : undefined,
      };
      if (kind === "denied" && fields.why === OVER_MAX) this.#log.overMax++;
      if (project) this.#reading.facts.add("project");
      this.#log.add(kind, this.#clients.getInAnyCase(this.#isv, product, who), seats, details || undefined);
    }
    return true;
  }

  /** The detailed format ends a checkout with it. */
  #address(line: string): string | undefined {
    const last = line.slice(line.lastIndexOf(" ") + 1);
    return /^\d+\.\d+\./.test(last) && parseAddress(last) !== undefined ? this.#reading.demands.name(last) : undefined;
  }
}

export function readRlmReportLog(reading: Reading, log: Log, clients: Clients): void {
  const reader = new ReportLogReader(reading, log, clients);
  eachLine(reading.text, (line, number, offset) => {
    reading.reached(offset);
    if (!isReadable(line) || !reader.read(line)) reading.warnings.notUnderstood(number, line);
  });
}
