import { type DayTotals, MEASURE } from "@usher/advice";
import { calendarOf, HOUR_MS, type Pool, type PoolName, poolLabel, Spending, type SpentAmount } from "@usher/engine";
import type { Core } from "../core.ts";
import type { Period, RecordedHolding } from "../history/activity.ts";
import { readHoldings } from "../history/holdings.ts";
import type { HistoryService } from "../history/service.ts";
import { batches, paced } from "../http/pace.ts";
import type { MonthReader } from "../live/spending.ts";
import { unpack } from "../store/packing.ts";
import { StoredTotals } from "./stored-totals.ts";
import { usageTables } from "./tables.ts";

interface Needs extends Pick<Core, "store" | "config"> {
  policy: { current(): { pools: readonly Pool[] } };
  history: Pick<HistoryService, "supplies" | "suppliesAt">;
}

const NOTHING_SUMMED = { first_at: 0, summed_until: 0, upgraded_at: 0 };
const LINES_PER_STEP = 500;

/** A vendor's name may hold a colon, so the inventory is asked first. */
function poolNamer(pools: readonly Pool[]): (label: string) => PoolName {
  const known = new Map(pools.map((pool) => [poolLabel(pool), pool]));
  return (label) => {
    const colon = label.indexOf(":");
    return known.get(label) ?? { vendor: label.slice(0, colon), feature: label.slice(colon + 1) };
  };
}

function amountsOfLine(day: DayTotals, line: number, poolNamed: (label: string) => PoolName): SpentAmount[] {
  const text = (column: Uint32Array): string => day.texts[column[line] as number] as string;
  const amounts: SpentAmount[] = [];
  for (let cell = day.cellEnds[line - 1] ?? 0; cell < (day.cellEnds[line] as number); cell++) {
    const value = day.values[cell] as number;
    if (day.measures[cell] === MEASURE.seatMs) {
      const { vendor, feature } = poolNamed(text(day.pool));
      const amount = value / HOUR_MS;
      amounts.push({ fact: "userSeatHoursThisMonth", vendor, feature, name: text(day.user), amount });
      amounts.push({ fact: "projectSeatHoursThisMonth", vendor, feature, name: text(day.project), amount });
    } else if (day.measures[cell] === MEASURE.cost) {
      amounts.push({ fact: "projectCostThisMonth", name: text(day.project), amount: value });
      amounts.push({ fact: "serverCostThisMonth", name: text(day.server), amount: value });
    }
  }
  return amounts;
}

function addHolding(sum: Spending, holding: RecordedHolding, { from, to }: Period): void {
  const { request, server = "", startedAt = to, endedAt = to, costPerSeatHour, drawn = [] } = holding;
  const [start, end] = [Math.max(startedAt, from), Math.min(endedAt, to)];
  if (start >= end) return;
  for (const part of [{ ...request, costPerSeatHour }, ...drawn.map((seats) => ({ ...request, ...seats }))]) {
    sum.begin(part, server, part.costPerSeatHour ?? 0, start);
    sum.end(part, server, part.costPerSeatHour ?? 0, end);
  }
}

/** The budget facts from what `GET /usage` reads: the totals of the days that are summed, and the history for the rest. */
export function monthReader({ store, config, policy, history }: Needs): MonthReader {
  const calendar = calendarOf(config.timeZone);
  return async (monthStart, mark) => {
    const places = usageTables(store.db).selectFrom("usage_place").selectAll();
    const place = (await places.executeTakeFirst()) ?? NOTHING_SUMMED;
    const monthEnd = calendar.monthStart(monthStart, 1);
    const poolNamed = poolNamer(policy.current().pools);
    const sum = new Spending(config.timeZone);

    for (let day = calendar.dayAt(monthStart); day < calendar.dayAt(monthEnd); day++) {
      for (const data of await new StoredTotals(store).read({ from: day, to: day, until: place.summed_until })) {
        const totals = unpack<DayTotals>(data);
        for await (const lines of paced(batches([...totals.cellEnds.keys()], LINES_PER_STEP)))
          for (const line of lines) sum.add(amountsOfLine(totals, line, poolNamed), monthStart);
      }
    }

    async function addHistory(period: Period, supplies = history.supplies): Promise<void> {
      for await (const holdings of readHoldings(supplies, period)) {
        for (const holding of holdings)
          if (holding.outside || (holding.endedAt ?? Infinity) > place.upgraded_at) addHolding(sum, holding, period);
      }
    }
    if (monthStart < place.first_at) await addHistory({ from: monthStart, to: Math.min(place.first_at, monthEnd - 1) });
    const recent = { from: Math.max(monthStart, place.summed_until), to: monthEnd - 1 };
    const markEnd = (): void => {
      recent.to = Math.min(recent.to, mark());
    };
    await addHistory(recent, history.suppliesAt(markEnd));
    return sum.amounts(recent.to);
  };
}
