import { LIMITS, type PoolName, parseAddress } from "@usher/engine";
import { ImportError } from "../import-error.ts";
import { excerpt, isReadable } from "../lines.ts";
import { type DecimalMark, parseNumber, provenDecimalMark } from "../table/numbers.ts";
import type { Row, TableLayout } from "../table/read-table.ts";
import { type DateOrder, parseInstant, provenDateOrder } from "../time/dates.ts";
import { type DurationUnit, parseDuration, UNIT_MS } from "../time/durations.ts";
import { DAY } from "../time/wall-time.ts";
import { type ColumnMapping, FIELDS, type Field, plainName, unitOfColumn } from "./columns.ts";
import { NO_END } from "./demands.ts";
import { type HistoryRequest, type OptionalFact, UNKNOWN } from "./history.ts";
import type { Reading } from "./reading.ts";

const NOT_RECORDED = /^(?:unknown|none|null|n\/a|na|nan|-|invalid)$/i;
const TIME_ALONE = /^\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?$/i;
const FULL_WIDTH = /[\uff01-\uff5e]/;
const LONGEST_SPAN = 3_650 * DAY;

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
  readonly #groups = new Map<string, string[]>();
  #row: Pick<Row, "cells" | "line"> = { cells: [], line: 0 };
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
      const index = header.includes(name) ? header.indexOf(name) : header.map(plainName).indexOf(plainName(name));
      if (index < 0) throw new ImportError("NeedsAnswer", warnings.wording.noSuchColumn(name, header), "columns");
      this.#columns[field] = index;
      this.#units[field] = unitOfColumn(name) ?? durationUnit;
    }
    if (plainName(mapping.submit ?? "") === "atms") {
      this.#origin = options.startDate ? zone.instant(Date.parse(options.startDate)) : options.now;
    }
  }

  missingFacts(): OptionalFact[] {
    const fields = { clientHost: "clientHost", userGroups: "groups", queue: "queue", project: "project" } as const;
    return (Object.keys(fields) as OptionalFact[]).filter((fact) => this.#columns[fields[fact]] === undefined);
  }

  moveTo(row: Row): void {
    this.#row = row;
    this.fault = undefined;
  }

  text(field: Field): string {
    const index = this.#columns[field];
    if (index === undefined) return "";
    const text = this.#row.cells[index] ?? "";
    return isReadable(text) ? text : (this.#bad(field, text) ?? "");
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

  /** The row as a request. `hasRun` is false for a job whose start and end are only those of its cancellation. */
  request({ vendor, feature }: PoolName, seats: number, hasRun = true): HistoryRequest {
    const { demands } = this.#reading;
    const { atMs, queueMs, durationMs } = this.#times(hasRun);
    const user = demands.name(this.required("user"));
    const clientHost = demands.name(this.text("clientHost") || UNKNOWN);
    const request: HistoryRequest = { atMs, vendor, feature, user, clientHost, seats, durationMs };
    if (queueMs > 0) request.queueMs = queueMs;
    const groups = this.text("groups");
    if (groups) request.groups = this.#groupList(groups);
    for (const field of ["queue", "project", "clientAddress"] as const) {
      const text = this.text(field);
      if (text) request[field] = demands.name(text);
    }
    if (request.clientAddress && parseAddress(request.clientAddress) === undefined)
      this.#bad("clientAddress", request.clientAddress);
    return request;
  }

  /** A number or a time, which a Japanese keyboard may have typed in full-width characters. */
  #figures(field: Field): string {
    const text = this.text(field);
    return FULL_WIDTH.test(text) ? text.normalize("NFKC") : text;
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

  #times(hasRun: boolean): { atMs: number; queueMs: number; durationMs: number } {
    const submit = this.#instant("submit");
    const start = this.#instant("start", submit);
    const atMs = submit ?? start ?? this.#instant("date");
    if (atMs === undefined) {
      const field = (["submit", "start"] as const).find((name) => this.#columns[name] !== undefined) ?? "date";
      this.#bad(field, this.required(field));
    }
    if (atMs === undefined || !hasRun) return { atMs: atMs ?? 0, queueMs: 0, durationMs: NO_END };
    const queueMs = start === undefined ? (this.#span("wait") ?? 0) : start - atMs;
    const end = this.#instant("end", atMs + queueMs);
    // Beside an end that is "Unknown", the elapsed time is only the time so far.
    const isRunning = end === undefined && this.text("end") !== "";
    const duration = end === undefined ? (isRunning ? undefined : this.#span("duration")) : end - atMs - queueMs;
    if (queueMs < 0 || (duration ?? 0) < 0) this.fault ??= this.#reading.warnings.wording.timesOutOfOrder;
    return { atMs, queueMs, durationMs: duration === undefined ? NO_END : Math.max(1, duration) };
  }

  #instant(field: Field, notBefore?: number): number | undefined {
    const text = this.#figures(field);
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
    return isNextDay ? instant + DAY : instant;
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
