import {
  type DayTotals,
  gapsIn,
  type Period,
  type PoolGap,
  type UsageFilter,
  type UsageReport,
  UsageReportBuilder,
} from "@usher/advice";
import { Calendar, type Pool, poolLabel } from "@usher/engine";
import { watchedPools } from "../history/coverage.ts";
import { type HistorySupplies, readHoldings } from "../history/holdings.ts";
import type { Watch } from "../history/watches.ts";
import type { StoredInputs, Supplies } from "../simulation/tasks/stored-inputs.ts";
import { pack, unpackAside } from "../store/packing.ts";
import { HistoryCounter } from "./sum-history.ts";
import type { TotalsPlace, UsageTables } from "./tables.ts";

export interface UsageSupplies extends Supplies, HistorySupplies {
  watches(period: Period): Promise<Watch[]>;
  /** The packed totals of the days from `from` to `to`, that were summed by `until`. */
  storedTotals(days: Period & { until: number }): Promise<Uint8Array[]>;
}

export interface UsageContext {
  stored: StoredInputs;
  supplies: UsageSupplies;
}

export interface HistoryView {
  now: number;
  timeZone: string;
  place: TotalsPlace;
}

export interface LivePeriod extends HistoryView {
  /** The first and the last day. */
  days: Period;
  /** The first day of which anything is known. */
  firstKnownDay: number;
  hasSamples: boolean;
}

/** Few enough that reading them holds up no admission. */
const DAYS_IN_PAGE = 7;
const PAGES_AHEAD = 2;

async function sumPeriod(
  period: Period,
  view: HistoryView,
  context: UsageContext,
): Promise<(DayTotals & { until: number })[]> {
  const { supplies, stored } = context;
  if (period.from >= period.to) return [];
  const counter = new HistoryCounter(
    new Calendar(view.timeZone),
    await stored.pools(),
    period,
    view.now,
    view.place.upgraded_at,
  );
  for await (const holdings of readHoldings(supplies, period)) for (const holding of holdings) counter.add(holding);
  return counter.finish(await supplies.watches(period));
}

/** The rows to store for days that are over. */
export async function sumDays(
  job: HistoryView & { period: Period },
  context: UsageContext,
): Promise<UsageTables["usage_totals"][]> {
  const days = await sumPeriod(job.period, job, context);
  return Promise.all(days.map(async ({ until, ...totals }) => ({ day: totals.day, until, data: await pack(totals) })));
}

/** Time before a pool's first poll is no gap, and nor is time after it has left the inventory. */
function pollingGaps(watches: readonly Watch[], pools: readonly Pool[], period: Period): PoolGap[] {
  const kept = new Set(pools.map(poolLabel));
  return [...watchedPools(watches).values()].flatMap((watched) => {
    const { periods } = watched;
    const pool = poolLabel(watched);
    const from = Math.max(period.from, periods[0]?.from ?? period.to);
    return gapsIn(
      { from, to: kept.has(pool) ? period.to : Math.min(period.to, periods.at(-1)?.to ?? 0) },
      pool,
      periods,
    );
  });
}

/** The next pages are fetched and decompressed while the caller adds up one. */
async function* readDays(supplies: UsageSupplies, days: Period, until: number): AsyncGenerator<DayTotals[]> {
  const read = async (from: number): Promise<DayTotals[]> => {
    const page = await supplies.storedTotals({ from, to: Math.min(days.to, from + DAYS_IN_PAGE - 1), until });
    return Promise.all(page.map(unpackAside<DayTotals>));
  };
  const reading: Promise<DayTotals[]>[] = [];
  for (let day = days.from; day <= days.to; day += DAYS_IN_PAGE) {
    reading.push(read(day));
    if (reading.length > PAGES_AHEAD) yield await (reading.shift() as Promise<DayTotals[]>);
  }
  yield* reading;
}

/** Days that are summed come from their totals, and the others from the history itself. */
export async function liveUsage(asked: LivePeriod, filter: UsageFilter, context: UsageContext): Promise<UsageReport> {
  const { days, firstKnownDay, now, place } = asked;
  const { supplies, stored } = context;
  const calendar = new Calendar(asked.timeZone);
  const from = calendar.dayStart(days.from);
  const to = Math.min(now + 1, calendar.dayStart(days.to + 1));
  // Days from before Usher ran would thin out the heat map's means.
  const report = new UsageReportBuilder(
    calendar,
    { from: Math.max(from, calendar.dayStart(firstKnownDay)), to },
    filter,
  );

  const lastStoredDay = Math.min(days.to, calendar.dayAt(now) + 1);
  const storedDays = { from: Math.max(days.from, firstKnownDay), to: lastStoredDay };
  for await (const page of readDays(supplies, storedDays, place.summed_until))
    for (const totals of page) report.add(totals);
  for (const period of [
    { from, to: Math.min(to, place.first_at) },
    { from: Math.max(from, place.summed_until), to },
  ]) {
    for (const totals of await sumPeriod(period, asked, context)) report.add(totals);
  }
  const watches = await supplies.watches({ from: 0, to: now + 1 });
  const pools = await stored.pools();
  return report.finish(days, pollingGaps(watches, pools, { from, to: Math.min(to, now) }), pools);
}
