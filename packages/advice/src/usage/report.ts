import { HOUR_MS } from "../time.ts";
import { type Calendar, formatDay, weekday } from "./calendar.ts";
import { addTotals, type Grouping, noTotals, type Totals, type UsageNames } from "./totals.ts";

export interface UsageFigures extends Omit<Totals, "seatMs" | "waitMs" | "unusedSeatMs"> {
  seatHours: number;
  meanWaitMs: number;
  unusedSeatHours: number;
}

export interface UsageRow extends UsageFigures {
  name: string;
}

export interface UsageReport {
  /** The first and the last date, in `timeZone`. */
  from: string;
  to: string;
  timeZone: string;
  total: UsageFigures;
  /** Days are in order. Elsewhere the most seat-hours come first. */
  by: Record<Grouping, UsageRow[]>;
  /** The mean seats in use, by weekday from Monday and then by hour. Null where the period has no such hour. */
  heatMap: (number | null)[][];
}

const WEEK_HOURS = 7 * 24;

function readTotals({ seatMs, waitMs, unusedSeatMs, ...counts }: Totals): UsageFigures {
  return {
    ...counts,
    seatHours: seatMs / HOUR_MS,
    meanWaitMs: counts.jobs === 0 ? 0 : waitMs / counts.jobs,
    unusedSeatHours: unusedSeatMs / HOUR_MS,
  };
}

function addTo<Key>(sums: Map<Key, Totals>, key: Key, totals: Totals): void {
  const sum = sums.get(key);
  if (sum) addTotals(sum, totals);
  else sums.set(key, { ...totals });
}

function busiestFirst(sums: Map<string, Totals>): UsageRow[] {
  const rows = Array.from(sums, ([name, totals]) => ({ name, ...readTotals(totals) }));
  return rows.sort((a, b) => b.seatHours - a.seatHours || b.jobs - a.jobs || (a.name < b.name ? -1 : 1));
}

/** Adds up the usage of a period, whether it comes from a replay or from live traffic. */
export class UsageReportBuilder {
  readonly #projects = new Map<string, Totals>();
  readonly #users = new Map<string, Totals>();
  readonly #pools = new Map<string, Totals>();
  readonly #servers = new Map<string, Totals>();
  readonly #days = new Map<number, Totals>();
  readonly #seatMsByWeekHour = new Float64Array(WEEK_HOURS);

  constructor(
    private readonly calendar: Calendar,
    private readonly period: { from: number; to: number },
  ) {}

  add(day: number, { project, user, pool, server }: UsageNames, totals: Totals): void {
    addTo(this.#days, day, totals);
    addTo(this.#projects, project, totals);
    addTo(this.#users, user, totals);
    addTo(this.#pools, pool, totals);
    if (server !== "") addTo(this.#servers, server, totals);
  }

  addLoad(day: number, hour: number, seatMs: number): void {
    (this.#seatMsByWeekHour[weekday(day) * 24 + hour] as number) += seatMs;
  }

  finish(): UsageReport {
    const { calendar, period } = this;
    const total = noTotals();
    for (const totals of this.#days.values()) addTotals(total, totals);
    return {
      from: formatDay(calendar.dayAt(period.from)),
      to: formatDay(calendar.dayAt(Math.max(period.from, period.to - 1))),
      timeZone: calendar.timeZone,
      total: readTotals(total),
      by: {
        project: busiestFirst(this.#projects),
        user: busiestFirst(this.#users),
        pool: busiestFirst(this.#pools),
        server: busiestFirst(this.#servers),
        day: [...this.#days]
          .sort(([a], [b]) => a - b)
          .map(([day, totals]) => ({ name: formatDay(day), ...readTotals(totals) })),
      },
      heatMap: this.#heatMap(),
    };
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
