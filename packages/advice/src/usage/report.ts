import { type Calendar, formatDay, HOUR_MS, NOBODY, type PoolName, poolLabel, weekday } from "@usher/engine";
import { type DayTotals, REPEATS } from "./day-totals.ts";
import { type Gap, joinGaps, type PoolGap } from "./gaps.ts";
import { type StrayRow, type StrayUse, strayRows } from "./strays.ts";
import {
  addTo,
  FIRST_HOUR,
  type Grouping,
  JOB_COUNTS_END,
  MEASURE,
  noSums,
  type Period,
  readSums,
  USAGE_FILTERS,
  type UsageFigures,
  type UsageFilter,
} from "./totals.ts";

export interface UsageRow extends UsageFigures {
  name: string;
}

export interface PoolUsageRow extends UsageRow {
  /** The most seats held at once. This and `hoursFull` are the whole pool's, however the report is narrowed. */
  peak: number;
  hoursFull: number;
  /** How many different users held a seat. */
  users: number;
}

/** An outside request that got no seat at once. */
export interface NoSeat {
  at: string;
  user: string;
  pool: string;
  seats: number;
  /** Null if it never got one. */
  waitedMs: number | null;
}

export interface UsageReport {
  /** The first and the last date, in `timeZone`. */
  from: string;
  to: string;
  timeZone: string;
  total: UsageFigures;
  /** Days are in order. Elsewhere the most seat-hours come first. A user counts in each of their groups. */
  by: Record<Exclude<Grouping, "pool">, UsageRow[]> & { pool: PoolUsageRow[] };
  /** The mean seats in use, by weekday from Monday and then by hour. Null where the period has no such hour. */
  heatMap: (number | null)[][];
  gaps: Gap[];
  /** Pools that were asked for, and are not in the inventory. */
  unknownPools: string[];
  /** Of a replay: the pools whose desktops its history lacks. */
  desktopsMissing: string[];
  /** Of a replay, in order of time. */
  noSeat: NoSeat[];
  /** Of live traffic. Their seat-hours are a part of the outside ones. */
  strays: StrayRow[];
  /** Some pools' rows have seats that others drew, which the total counts once. */
  hasDrawnSeats: boolean;
}

interface Row {
  sums: Float64Array;
  /** Of a user: those in which they held a seat. */
  pools: Set<Row>;
  /** These three are a pool's. */
  users: number;
  peak: number;
  fullMs: number;
}

type Named = Exclude<Grouping, "day">;

const WEEK_HOURS = 7 * 24;

function rowIn<Key>(rows: Map<Key, Row>, key: Key): Row {
  let row = rows.get(key);
  if (row === undefined) {
    row = { sums: noSums(), pools: new Set(), users: 0, peak: 0, fullMs: 0 };
    rows.set(key, row);
  }
  return row;
}

function busiestFirst<Sorted extends UsageRow>(rows: Sorted[]): Sorted[] {
  return rows.sort((a, b) => b.seatHours - a.seatHours || b.jobs - a.jobs || (a.name < b.name ? -1 : 1));
}

/** 1 for each line that passes the filter. */
function passingLines(totals: DayTotals, filter: UsageFilter): Uint8Array {
  const passes = new Uint8Array(totals.cellEnds.length).fill(1);
  for (const name of USAGE_FILTERS) {
    if (filter[name] === undefined) continue;
    const code = totals.texts.indexOf(filter[name]);
    const wanted = name === "group" ? totals.groupLists.map((list) => list.includes(code)) : undefined;
    const column = totals[name === "group" ? "groups" : name];
    for (let line = 0; line < passes.length; line++) {
      if (!(wanted ? wanted[column[line] as number] : column[line] === code)) passes[line] = 0;
    }
  }
  return passes;
}

/** The rows of one grouping, by the codes that one day gives their names. */
class RowsByCode {
  private readonly known: (Row | undefined)[];

  constructor(
    private readonly rows: Map<string, Row>,
    private readonly texts: readonly string[],
  ) {
    this.known = new Array(texts.length).fill(undefined);
  }

  at(code: number): Row {
    this.known[code] ??= rowIn(this.rows, this.texts[code] as string);
    return this.known[code];
  }
}

const { maxWaitMs: LONGEST_WAIT } = MEASURE;

function addCells({ sums }: Row, { measures, values }: DayTotals, first: number, end: number): void {
  for (let cell = first; cell < end; cell++) {
    const measure = measures[cell] as number;
    const sum = sums[measure] as number;
    const value = values[cell] as number;
    sums[measure] = measure === LONGEST_WAIT ? Math.max(sum, value) : sum + value;
  }
}

/** Adds up days, whether they come from a replay or from the live history. */
export class UsageReportBuilder {
  readonly #rows: Record<Named, Map<string, Row>> = {
    project: new Map(),
    user: new Map(),
    group: new Map(),
    pool: new Map(),
    server: new Map(),
  };
  readonly #days = new Map<number, Row>();
  readonly #seatMsByWeekHour = new Float64Array(WEEK_HOURS);
  readonly #loads: DayTotals["pools"] = [];
  readonly #strays: StrayUse[] = [];
  #hasDrawnSeats = false;
  /** The last day and hour of `period`. */
  readonly #lastHour: number;

  /** The heat map's means are over `period`. */
  constructor(
    private readonly calendar: Calendar,
    private readonly period: Period,
    private readonly filter: UsageFilter,
  ) {
    const [last] = calendar.hours(period.to - 1, period.to);
    this.#lastHour = last ? last.day * 24 + last.hour : 0;
  }

  /** A year has millions of lines, so each is read once, and its names are looked up once a day. */
  add(totals: DayTotals): void {
    const { day, texts, groupLists, cellEnds, measures, values, repeats } = totals;
    const { pool: onePool, server: oneServer } = this.filter;
    const passes = passingLines(totals, this.filter);
    const rowsOf = (grouping: Named): RowsByCode => new RowsByCode(this.#rows[grouping], texts);
    const [projects, users, groups] = [rowsOf("project"), rowsOf("user"), rowsOf("group")];
    const [pools, servers] = [rowsOf("pool"), rowsOf("server")];
    // A job counts once in each row, and narrowing to one of its pools or servers must not lose it.
    const serverScope = onePool === undefined ? REPEATS.server : REPEATS.pool;
    const scope = onePool === undefined && oneServer === undefined ? REPEATS.site : serverScope;
    const [blank, nobody] = [texts.indexOf(""), texts.indexOf(NOBODY)];
    const seatMsByHour = this.#seatMsByWeekHour.subarray(weekday(day) * 24, (weekday(day) + 1) * 24);
    const lastHour = this.#lastHour - day * 24;
    let ofDay: Row | undefined;

    for (let line = 0; line < cellEnds.length; line++) {
      let first = line === 0 ? 0 : (cellEnds[line - 1] as number);
      let end = cellEnds[line] as number;
      if (first === end || passes[line] === 0) continue;
      const repeated = repeats[line] as number;
      const isCostOnly = onePool === undefined && (repeated & REPEATS.drawn) !== 0;
      for (; end > first && (measures[end - 1] as number) >= FIRST_HOUR; end--) {
        const hour = (measures[end - 1] as number) - FIRST_HOUR;
        if (hour <= lastHour && !isCostOnly) (seatMsByHour[hour] as number) += values[end - 1] as number;
      }
      let afterJobs = first;
      while (afterJobs < end && (measures[afterJobs] as number) < JOB_COUNTS_END) afterJobs++;
      const user = users.at(totals.user[line] as number);
      const pool = pools.at(totals.pool[line] as number);
      addCells(pool, totals, repeated & REPEATS.pool ? afterJobs : first, end);
      if (isCostOnly) {
        this.#hasDrawnSeats = true;
        while (first < end && measures[first] !== MEASURE.cost) first++;
        afterJobs = first;
        end = Math.min(end, first + 1);
      }

      const from = repeated & scope ? afterJobs : first;
      ofDay ??= rowIn(this.#days, day);
      addCells(ofDay, totals, from, end);
      addCells(projects.at(totals.project[line] as number), totals, from, end);
      addCells(user, totals, from, end);
      for (const group of groupLists[totals.groups[line] as number] as number[])
        addCells(groups.at(group), totals, from, end);
      if (totals.server[line] === blank) continue;
      addCells(servers.at(totals.server[line] as number), totals, repeated & serverScope ? afterJobs : first, end);
      if (totals.user[line] !== nobody && !user.pools.has(pool)) {
        user.pools.add(pool);
        pool.users++;
      }
    }
    for (const load of totals.pools) this.#loads.push(load);
    for (const stray of totals.strays ?? []) this.#strays.push(stray);
  }

  /** `days` are the first and the last that the report covers. */
  finish(days: Period, gaps: readonly PoolGap[], inventory: readonly PoolName[]): UsageReport {
    // A job with one unknown pool is refused in its others too.
    const known = new Set(inventory.map(poolLabel));
    const total = noSums();
    for (const { sums } of this.#days.values()) for (const [measure, sum] of sums.entries()) addTo(total, measure, sum);
    const rows = (grouping: Named): UsageRow[] =>
      busiestFirst(Array.from(this.#rows[grouping], ([name, { sums }]) => ({ name, ...readSums(sums) })));
    const { pool: onePool } = this.filter;
    return {
      from: formatDay(days.from),
      to: formatDay(days.to),
      timeZone: this.calendar.timeZone,
      total: readSums(total),
      by: {
        project: rows("project"),
        user: rows("user"),
        group: rows("group"),
        pool: this.#poolRows(),
        server: rows("server"),
        day: [...this.#days]
          .sort(([a], [b]) => a - b)
          .map(([day, { sums }]) => ({ name: formatDay(day), ...readSums(sums) })),
      },
      heatMap: this.#heatMap(),
      gaps: joinGaps(gaps.filter(({ pool }) => pool === (onePool ?? pool))),
      unknownPools: [...this.#rows.pool]
        .filter(([name, { sums }]) => sums[MEASURE.unknownPool] && !known.has(name))
        .map(([name]) => name),
      desktopsMissing: [],
      noSeat: [],
      hasDrawnSeats: this.#hasDrawnSeats,
      strays: strayRows(this.#strays, this.filter),
    };
  }

  #poolRows(): PoolUsageRow[] {
    for (const { pool, peak, fullMs } of this.#loads.splice(0)) {
      const row = this.#rows.pool.get(pool);
      if (row === undefined) continue;
      row.peak = Math.max(row.peak, peak);
      row.fullMs += fullMs;
    }
    return busiestFirst(
      Array.from(this.#rows.pool, ([name, { sums, peak, fullMs, users }]) => ({
        name,
        ...readSums(sums),
        peak,
        hoursFull: fullMs / HOUR_MS,
        users,
      })),
    );
  }

  #heatMap(): UsageReport["heatMap"] {
    const elapsedMs = new Float64Array(WEEK_HOURS);
    for (const { day, hour, ms } of this.calendar.hours(this.period.from, this.period.to)) {
      (elapsedMs[weekday(day) * 24 + hour] as number) += ms;
    }
    const means = Array.from(elapsedMs, (ms, at) => (ms === 0 ? null : (this.#seatMsByWeekHour[at] as number) / ms));
    return Array.from({ length: 7 }, (_, day) => means.slice(day * 24, (day + 1) * 24));
  }
}
