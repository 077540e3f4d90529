import { DAY_MS, LIMITS, parseAddress } from "@usher/engine";
import { ImportError } from "../import-error.ts";
import { excerpt, isReadable, MAX_LINE_LENGTH } from "../lines.ts";
import type { TableLayout } from "../table/find-layout.ts";
import { type DecimalMark, parseNumber, provenDecimalMark } from "../table/numbers.ts";
import type { Row } from "../table/read-table.ts";
import { type DateOrder, parseInstant, parseIsoInstant, provenDateOrder } from "../time/dates.ts";
import { type DurationUnit, parseDuration, UNIT_MS } from "../time/durations.ts";
import { type ColumnMapping, FIELDS, type Field, plainName, unitInHeader } from "./columns.ts";
import { AN_INSTANT, NO_END } from "./demands.ts";
import { type HistoryRequest, UNKNOWN } from "./history.ts";
import type { Reading } from "./reading.ts";
import type { RecordedJob } from "./recorded-job.ts";

const NOT_RECORDED = /^(?:unknown|none|null|n\/a|na|nan|-|invalid|unlimited|infinite|partition_limit)$/i;
const TIME_ALONE = /^\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?$/i;
const FULL_WIDTH = /[\uff01-\uff5e]/;
const LONGEST_SPAN = 3_650 * DAY_MS;
const FACTS = { clientHost: "clientHost", groups: "userGroups", queue: "queue", project: "project" } as const;

export function columnIndex(header: string[], name: string): number {
  if (header.includes(name)) return header.indexOf(name);
  if (/^#\d+$/.test(name)) return header.findIndex((_, index) => name === `#${index + 1}`);
  return header.map(plainName).indexOf(plainName(name));
}

/**
 * Reads the cells that sacct output and CSV have in common. A cell that cannot be read sets `fault` rather than
 * throwing, so that a file of bad rows takes no longer than a file of good ones.
 */
export class RowReader {
  fault: string | undefined;
  readonly #reading: Reading;
  readonly #layout: TableLayout;
  readonly #columns: Partial<Record<Field, number>> = {};
  readonly #units: Partial<Record<Field, DurationUnit>> = {};
  /** The instant that an `atMs` column counts from. */
  readonly #origin: number | undefined;
  /** A scenario's `queueMs` is spent with the seats booked, and is no wait for them. */
  readonly #waitsWithSeats: boolean;
  /** Few files have control or full-width characters, and the others are spared a search of each cell. */
  #isPlain: boolean | undefined;
  readonly #groups = new Map<string, string[]>();
  #row: Pick<Row, "cells" | "line"> = { cells: [], line: 0 };
  #submittedAt = 0;
  #dateOrder: DateOrder | undefined;
  #decimal: { mark: DecimalMark | undefined } | undefined;

  constructor(reading: Reading, layout: TableLayout, mapping: ColumnMapping, durationUnit?: DurationUnit) {
    const { options, warnings, zone } = reading;
    const { header } = layout;
    this.#reading = reading;
    this.#layout = layout;
    this.#dateOrder = options.dateOrder;
    for (const field of FIELDS) {
      const name = mapping[field];
      if (!name) continue;
      const index = columnIndex(header, name);
      if (index < 0) throw new ImportError("NeedsAnswer", warnings.wording.noSuchColumn(name, header), "columns");
      this.#columns[field] = index;
      this.#units[field] = unitInHeader(layout.cells[index] ?? "") ?? durationUnit;
      if (field in FACTS) reading.facts.add(FACTS[field as keyof typeof FACTS]);
    }
    this.#waitsWithSeats = plainName(mapping.wait ?? "") === "queuems";
    if (plainName(mapping.submit ?? "") === "atms") {
      this.#origin = options.startDate ? zone.instant(Date.parse(options.startDate)) : options.now;
    }
  }

  /** Of two columns with one name, only the user can say which is meant. */
  requireUnambiguous(given: ColumnMapping = {}): void {
    const names = this.#layout.cells.map(plainName);
    for (const field of FIELDS) {
      const index = this.#columns[field];
      if (index === undefined || given[field] !== undefined) continue;
      const alike = this.#layout.header.filter((_, other) => names[other] === names[index]);
      if (alike.length === 1) continue;
      throw new ImportError("NeedsAnswer", this.#reading.warnings.wording.sameColumns(field, alike), "columns");
    }
  }

  usedColumns(): Set<number> {
    return new Set(Object.values(this.#columns));
  }

  moveTo(row: Row): void {
    const { text } = this.#reading;
    this.#isPlain ??= isReadable(text, text.length) && !FULL_WIDTH.test(text);
    this.#row = row;
    this.fault = undefined;
  }

  text(field: Field): string {
    const index = this.#columns[field];
    if (index === undefined) return "";
    const text = this.#row.cells[index] ?? "";
    return (this.#isPlain ? text.length <= MAX_LINE_LENGTH : isReadable(text)) ? text : (this.#bad(field, text) ?? "");
  }

  required(field: Field): string {
    const text = this.text(field);
    if (text === "") this.fault ??= this.#reading.warnings.wording.emptyCell(this.#header(field));
    return text;
  }

  seats(): number {
    const text = this.#figures("seats");
    const seats = text === "" ? 1 : (this.#number(text) ?? 0);
    return Number.isInteger(seats) && seats >= 1 && seats <= LIMITS.seats ? seats : (this.#bad("seats", text) ?? 0);
  }

  /** The row as a job that has no licences yet. `hasRun` is false if its start is only that of its cancellation. */
  job(hasRun = true): RecordedJob {
    const { demands } = this.#reading;
    const request: HistoryRequest = {
      atMs: 0,
      vendor: "",
      feature: "",
      user: demands.name(this.required("user")),
      clientHost: demands.name(this.text("clientHost") || UNKNOWN),
      seats: 0,
      durationMs: NO_END,
    };
    const state = this.#readTimes(request, hasRun);
    const priority = this.#figures("priority");
    // Words such as "high" tell no order, and are no reason to lose the row.
    if (/^-?\d{1,15}$/.test(priority)) request.priority = Number(priority);
    const [timeLimitMs, giveUpMs] = [this.#span("timeLimit"), this.#span("giveUp")];
    if (timeLimitMs) request.timeLimitMs = timeLimitMs;
    if (giveUpMs !== undefined) request.giveUpMs = giveUpMs;
    const groups = this.text("groups");
    if (groups) request.groups = this.#groupList(groups);
    for (const field of ["queue", "project", "clientAddress"] as const) {
      const text = this.text(field);
      if (text) request[field] = demands.name(text);
    }
    if (request.clientAddress && parseAddress(request.clientAddress) === undefined)
      this.#bad("clientAddress", request.clientAddress);
    return { request, licences: [], state };
  }

  /** When the job was submitted, which tells it from another with the same id. */
  submittedAt(): number {
    return this.#submittedAt;
  }

  /** A number or a time, which a Japanese keyboard may have typed in full-width characters. */
  #figures(field: Field): string {
    const text = this.text(field);
    return !this.#isPlain && FULL_WIDTH.test(text) ? text.normalize("NFKC") : text;
  }

  #number(text: string): number | undefined {
    return parseNumber(text, () => {
      this.#decimal ??= { mark: provenDecimalMark(this.#reading.text, this.#layout.delimiter) };
      return this.#decimal.mark;
    });
  }

  #groupList(text: string): string[] {
    let groups = this.#groups.get(text);
    if (!groups) {
      groups = text.split(/[,;|]/).flatMap((group) => group.trim() || []);
      this.#groups.set(text, groups);
    }
    return groups;
  }

  #readTimes(request: HistoryRequest, hasRun: boolean): RecordedJob["state"] {
    const submit = this.#instant("submit");
    const eligible = this.#instant("eligible", submit);
    const start = this.#instant("start", eligible ?? submit);
    const asked = eligible ?? submit ?? start ?? this.#instant("date");
    if (asked === undefined) {
      const field = (["submit", "eligible", "start"] as const).find((name) => this.#has(name)) ?? "date";
      if (hasRun) this.#bad(field, this.required(field));
      return "held";
    }
    this.#submittedAt = submit ?? asked;
    request.atMs = asked;
    // An empty start may only be a gap in the table, where a duration shows that the job ran.
    const neverStarted =
      start === undefined && this.#has("start") && (this.text("start") !== "" || this.text("duration") === "");
    if (!hasRun || neverStarted) {
      const end = this.#instant("end", asked);
      if (eligible === undefined ? this.#has("eligible") : eligible > (end ?? eligible)) return "held";
      if (end === undefined) return "pending";
      request.giveUpMs = Math.max(0, end - asked);
      request.durationMs = AN_INSTANT;
      return "cancelled";
    }
    const isWaitKnown = start !== undefined && (eligible ?? submit) !== undefined;
    const wait = isWaitKnown ? start - asked : this.#span("wait");
    // A start and a wait tell when it asked.
    if (start !== undefined && !isWaitKnown && !this.#waitsWithSeats) request.atMs -= wait ?? 0;
    const startedAt = start ?? asked + (wait ?? 0);
    if (this.#waitsWithSeats && wait) request.queueMs = wait;
    else if (!this.#waitsWithSeats && wait !== undefined) request.recordedWaitMs = wait;
    const end = this.#instant("end", startedAt);
    // Beside an end that is "Unknown", the elapsed time is only the time so far.
    const isRunning = end === undefined && this.text("end") !== "";
    const duration = end === undefined ? (isRunning ? undefined : this.#span("duration")) : end - startedAt;
    if ((wait ?? 0) < 0 || (duration ?? 0) < 0) this.fault ??= this.#reading.warnings.wording.timesOutOfOrder;
    if (duration !== undefined) request.durationMs = Math.max(AN_INSTANT, duration);
    return isRunning ? "running" : "ended";
  }

  #has(field: Field): boolean {
    return this.#columns[field] !== undefined;
  }

  #instant(field: Field, notBefore?: number): number | undefined {
    const text = this.#figures(field);
    const iso = parseIsoInstant(text, this.#reading.zone, notBefore);
    if (iso !== undefined) return iso;
    if (text === "" || NOT_RECORDED.test(text)) return undefined;
    if (field === "submit" && this.#origin !== undefined) {
      const offset = this.#number(text) ?? Number.POSITIVE_INFINITY;
      if (offset <= LONGEST_SPAN) return this.#origin + Math.round(offset);
    }
    const endDate = field === "end" ? this.#figures("endDate") : "";
    const date = endDate || this.#figures("date");
    const isTimeAlone = date !== "" && TIME_ALONE.test(text);
    const full = isTimeAlone ? `${date} ${text}` : text;
    const instant = parseInstant(full, this.#reading.zone, () => this.#order(full), notBefore);
    if (instant === undefined) return this.#bad(field, full);
    const isNextDay = isTimeAlone && endDate === "" && notBefore !== undefined && instant < notBefore;
    return isNextDay ? instant + DAY_MS : instant;
  }

  #order(value: string): DateOrder {
    this.#dateOrder ??= provenDateOrder(this.#reading.text);
    if (this.#dateOrder) return this.#dateOrder;
    throw new ImportError(
      "NeedsAnswer",
      this.#reading.warnings.wording.needsDateOrder(this.#row.line, value),
      "dateOrder",
    );
  }

  #span(field: Field): number | undefined {
    const text = this.#figures(field);
    if (text === "" || NOT_RECORDED.test(text)) return undefined;
    const unit = (): DurationUnit => {
      const known = this.#units[field];
      if (known) return known;
      const message = this.#reading.warnings.wording.needsDurationUnit(this.#row.line, text);
      throw new ImportError("NeedsAnswer", message, "durationUnit");
    };
    const amount = this.#number(text);
    const span = amount === undefined ? parseDuration(text, unit) : amount * UNIT_MS[unit()];
    return span !== undefined && span <= LONGEST_SPAN ? Math.round(span) : this.#bad(field, text);
  }

  #header(field: Field): string {
    return this.#layout.header[this.#columns[field] ?? -1] ?? field;
  }

  #bad(field: Field, text: string): undefined {
    this.fault ??= this.#reading.warnings.wording.badCell(this.#header(field), excerpt(text));
    return undefined;
  }
}
