import {
  addressOf,
  Calendar,
  type Coverage,
  drawsOnServer,
  groupBy,
  HOUR_MS,
  OUTCOMES,
  ownSeats,
  parseDay,
  poolLabel,
  poolsByName,
  usedSeats,
} from "@usher/engine";
import { foundNoSeat, isAdmitted, isOutside, type ReplayTables, textAt, usedMsAt } from "@usher/simulator";
import * as z from "zod";
import { type Asker, DayCounter, type DayTotals, type SeatsHeld, type SeatsRefused } from "./day-totals.ts";
import { gapsIn } from "./gaps.ts";
import { type NoSeat, type UsageReport, UsageReportBuilder } from "./report.ts";
import { passesAsOutside } from "./strays.ts";
import type { Period, UsageFilter } from "./totals.ts";

export interface FinishedReplay extends ReplayTables {
  /** Epoch milliseconds. */
  start: number;
  timeZone: string;
  coverage?: Coverage;
}

/** The first and the last day to report on. */
export type ChosenDays = Partial<Period>;

export const daySchema = z.iso.date().optional();

export function chooseDays(from: string | undefined, to: string | undefined): ChosenDays {
  return { from: from === undefined ? undefined : parseDay(from), to: to === undefined ? undefined : parseDay(to) };
}

function askerAt({ table }: FinishedReplay, row: number): Asker {
  return {
    project: textAt(table, table.project, row),
    user: textAt(table, table.user, row),
    groups: table.groupLists[table.groups[row] as number] as string[],
    pool: poolLabel({ vendor: textAt(table, table.vendor, row), feature: textAt(table, table.feature, row) }),
    outside: isOutside(table, row),
    job: textAt(table, table.job, row) || undefined,
  };
}

function heldAt(replayed: FinishedReplay, row: number, prices: readonly number[]): SeatsHeld {
  const { table, results, start } = replayed;
  const position = results.detail[row] as number;
  const waitedMs = results.waitedMs[row] as number;
  const startedAt = start + (results.startMs[row] as number);
  return Object.assign(askerAt(replayed, row), {
    server: results.servers[position] as string,
    seats: table.seats[row] as number,
    costPerSeatHour: prices[position] as number,
    waitedMs,
    admittedAt: start + (table.atMs[row] as number) + waitedMs,
    startedAt,
    endedAt: startedAt + usedMsAt(replayed, row),
  });
}

/** An outside request that had to wait was refused first. */
function refusedAt(replayed: FinishedReplay, row: number): SeatsRefused | undefined {
  const { table, results } = replayed;
  const outcome = OUTCOMES[results.outcome[row] as number] ?? "Admitted";
  if (outcome !== "Admitted") return Object.assign(askerAt(replayed, row), { outcome });
  if (isOutside(table, row) && foundNoSeat(results, row))
    return Object.assign(askerAt(replayed, row), { outcome: "NoCapacity" as const });
  return undefined;
}

/** The totals of each chosen day on which anything happens, in order. */
export function* replayedDays(
  replayed: FinishedReplay,
  calendar: Calendar,
  chosen: ChosenDays = {},
): Generator<DayTotals> {
  const { table, results, pools, start, endMs } = replayed;
  const prices = pools.flatMap(({ servers }) => servers.map(({ costPerSeatHour }) => costPerSeatHour));
  const byName = poolsByName(pools);
  const drawnParts = pools.flatMap((pool) =>
    pool.servers.map((own) =>
      drawsOnServer(pool, addressOf(own), byName).map(({ feature, seats, server }) => ({
        pool: poolLabel({ vendor: pool.vendor, feature }),
        seats,
        costPerSeatHour: server?.costPerSeatHour ?? 0,
      })),
    ),
  );
  const inventory = new Map(pools.map((pool) => [poolLabel(pool), pool.servers]));
  const arrivals = groupBy(table.atMs.keys(), (row) => calendar.dayAt(start + (table.atMs[row] as number)));
  const lastDay = Math.min(chosen.to ?? Infinity, calendar.dayAt(start + endMs));
  let holdings: SeatsHeld[] = [];
  for (let day = calendar.dayAt(start); day <= lastDay; day++) {
    const rows = arrivals.get(day) ?? [];
    if (rows.length + holdings.length === 0) continue;
    const period = { from: calendar.dayStart(day), to: calendar.dayStart(day + 1) };
    for (const row of rows) {
      if (!isAdmitted(results, row)) continue;
      const held = heldAt(replayed, row, prices);
      const parts = drawnParts[results.detail[row] as number] ?? [];
      holdings.push(held);
      if (held.outside) held.draws = parts;
      else for (const part of parts) holdings.push({ ...held, ...part, seats: held.seats * part.seats, isDrawn: true });
    }
    if (day >= (chosen.from ?? day)) {
      const counter = new DayCounter(calendar, day, period);
      for (const held of holdings) if (held.admittedAt < period.to) counter.addHeld(held);
      for (const refused of rows.flatMap((row) => refusedAt(replayed, row) ?? [])) counter.addRefused(refused);
      for (const pool of counter.load.pools()) {
        for (const server of inventory.get(pool) ?? []) {
          counter.load.addIssued(pool, ownSeats(server));
          counter.load.add(pool, usedSeats(server), start, start + endMs);
        }
      }
      yield counter.finish();
    }
    holdings = holdings.filter(({ endedAt }) => endedAt >= period.to);
  }
}

function withoutSeat(replayed: FinishedReplay, period: Period, filter: UsageFilter): NoSeat[] {
  const { table, results, start } = replayed;
  const found: NoSeat[] = [];
  if (filter.server !== undefined) return found;
  for (let row = 0; row < table.count; row++) {
    const at = start + (table.atMs[row] as number);
    if (!isOutside(table, row) || !foundNoSeat(results, row) || at < period.from || at >= period.to) continue;
    const asker = askerAt(replayed, row);
    if (!passesAsOutside(asker, filter)) continue;
    const { user, pool } = asker;
    const waitedMs = isAdmitted(results, row) ? (results.waitedMs[row] as number) : null;
    found.push({ at: new Date(at).toISOString(), user, pool, seats: table.seats[row] as number, waitedMs });
  }
  return found.sort((a, b) => (a.at < b.at ? -1 : Number(a.at > b.at)));
}

/** The heat map ends with the hour of the last request, so that a long last job does not thin out its means. */
export function replayUsage(replayed: FinishedReplay, filter: UsageFilter = {}, chosen: ChosenDays = {}): UsageReport {
  const { table, start, endMs, timeZone, coverage } = replayed;
  const calendar = new Calendar(timeZone);
  const lastAskedAt = start + table.atMs.reduce((latest, atMs) => Math.max(latest, atMs), 0);
  const [lastHour] = calendar.hours(lastAskedAt, lastAskedAt + HOUR_MS);
  const lastDay =
    chosen.to ?? Math.max(chosen.from ?? -Infinity, calendar.dayAt(Math.max(lastAskedAt, start + endMs - 1)));
  const days = { from: chosen.from ?? Math.min(lastDay, calendar.dayAt(start)), to: lastDay };
  const until = (end: number): Period => ({
    from: Math.max(start, calendar.dayStart(days.from)),
    to: Math.min(end, calendar.dayStart(days.to + 1)),
  });
  const period = until(lastAskedAt + (lastHour?.ms ?? 0));
  const report = new UsageReportBuilder(calendar, period, filter);
  for (const totals of replayedDays(replayed, calendar, chosen)) report.add(totals);

  const gaps = (coverage?.watched ?? []).flatMap((pool) => {
    const watched = pool.periods.map(([from, to]) => ({ from: start + from, to: start + to }));
    return gapsIn(until(lastAskedAt), poolLabel(pool), watched);
  });
  return {
    ...report.finish(days, gaps, replayed.pools),
    desktopsMissing: (coverage?.unwatched ?? []).map(poolLabel).filter((pool) => pool === (filter.pool ?? pool)),
    noSeat: withoutSeat(replayed, period, filter),
  };
}
