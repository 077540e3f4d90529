import { type Calendar, formatDay, HOUR_MS, NOBODY, type PoolName, poolLabel, weekday } from "@usher/engine";
import { type DayTotals, REPEATS } from "./day-totals.ts";
import { type Gap, joinGaps, type PoolGap } from "./gaps.ts";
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
}

interface Row {
  sums: Float64Array;
  /** These three are a pool's. */
  users: Set<Row>;
  peak: number;
  fullMs: number;
}

type Named = Exclude<Grouping, "day">;

const WEEK_HOURS = 7 * 24;

function rowIn<Key>(rows: Map<Key, Row>, key: Key): Row {
  let row = rows.get(key);
  if (row === undefined) {
    row = { sums: noSums(), users: new Set(), peak: 0, fullMs: 0 };
    rows.set(key, row);
  }
  return row;
}

function busiestFirst<Sorted extends UsageRow>(rows: Sorted[]): Sorted[] {
  return rows.sort((a, b) => b.seatHours - a.seatHours || b.jobs - a.jobs || (a.name < b.name ? -1 : 1));
}

function lineFilter(totals: DayTotals, filter: UsageFilter): (line: number) => boolean {
  const tests = USAGE_FILTERS.flatMap((name) => {
    if (filter[name] === undefined) return [];
    const code = totals.texts.indexOf(filter[name]);
    if (name !== "group") return (line: number) => totals[name][line] === code;
    const inGroup = totals.groupLists.map((list) => list.includes(code));
    return (line: number) => inGroup[totals.groups[line] as number];
  });
  return (line) => tests.every((test) => test(line));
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

  add(totals: DayTotals): void {
    const { day, texts, groupLists, cellEnds, measures, values } = totals;
    const { pool: onePool, server: oneServer } = this.filter;
    const passes = lineFilter(totals, this.filter);
    const rowsOf = (grouping: Named): ((code: number | undefined) => Row) => {
      const known = new Array<Row | undefined>(texts.length);
      return (code = 0) => (known[code] ??= rowIn(this.#rows[grouping], texts[code] as string));
    };
    const rowOf = {
      project: rowsOf("project"),
      user: rowsOf("user"),
      group: rowsOf("group"),
      pool: rowsOf("pool"),
      server: rowsOf("server"),
    };
    // A job counts once in each row, and narrowing to one of its pools or servers must not lose it.
    const serverScope = onePool === undefined ? REPEATS.server : REPEATS.pool;
    const scope = onePool === undefined && oneServer === undefined ? REPEATS.site : serverScope;
    const [blank, nobody] = [texts.indexOf(""), texts.indexOf(NOBODY)];

    let [line, first, end] = [0, 0, 0];
    const addLine = ({ sums }: Row, within: number): void => {
      const firstMeasure = (totals.repeats[line] as number) & within ? JOB_COUNTS_END : 0;
      for (let cell = first; cell < end; cell++) {
        const measure = measures[cell] as number;
        if (measure >= FIRST_HOUR) break;
        if (measure >= firstMeasure) addTo(sums, measure, values[cell] as number);
      }
    };
    for (; line < cellEnds.length; line++) {
      first = end;
      end = cellEnds[line] as number;
      if (first === end || !passes(line)) continue;
      const user = rowOf.user(totals.user[line]);
      const pool = rowOf.pool(totals.pool[line]);
      addLine(rowIn(this.#days, day), scope);
      addLine(rowOf.project(totals.project[line]), scope);
      addLine(user, scope);
      addLine(pool, REPEATS.pool);
      for (const group of groupLists[totals.groups[line] as number] as number[]) addLine(rowOf.group(group), scope);
      if (totals.server[line] === blank) continue;
      addLine(rowOf.server(totals.server[line]), serverScope);
      if (totals.user[line] !== nobody) pool.users.add(user);
      this.#addHours(totals, first, end);
    }
    for (const load of totals.pools) this.#loads.push(load);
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
    };
  }

  #addHours({ day, measures, values }: DayTotals, first: number, end: number): void {
    for (let cell = first; cell < end; cell++) {
      const hour = (measures[cell] as number) - FIRST_HOUR;
      if (hour < 0 || day * 24 + hour > this.#lastHour) continue;
      (this.#seatMsByWeekHour[weekday(day) * 24 + hour] as number) += values[cell] as number;
    }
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
        users: users.size,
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
