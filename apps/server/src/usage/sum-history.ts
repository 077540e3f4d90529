import {
  type Asker,
  DayCounter,
  type DayTotals,
  gapsIn,
  type Period,
  type SeatsHeld,
  type SeatsRefused,
} from "@usher/advice";
import { addressOf, type Calendar, groupBy, ownSeats, type Pool, poolLabel } from "@usher/engine";
import type { RecordedHolding } from "../history/activity.ts";
import type { Watch } from "../history/watches.ts";

const REFUSALS: Partial<Record<string, SeatsRefused["outcome"]>> = {
  left: "NoCapacity",
  noSeat: "NoCapacity",
  denied: "PolicyDenied",
  unknownPool: "UnknownPool",
};

function askerOf({ request, outside = false, jobId }: RecordedHolding): Asker {
  const { project, user, groups } = request;
  return { project, user, groups, pool: poolLabel(request), outside, job: jobId };
}

/** What a job is known by when it asks again. */
function nameOf({ schedulerJob, key }: RecordedHolding): string | undefined {
  return schedulerJob ? JSON.stringify([schedulerJob.scheduler, schedulerJob.id]) : key;
}

interface Day {
  counter: DayCounter;
  period: Period;
  refusals: SeatsRefused[];
  /** By name. A job that is turned away and starts later that day did not go without. */
  admitted: Set<string | undefined>;
}

/** Sums a period of the live history into days. */
export class HistoryCounter {
  readonly #days = new Map<number, Day>();
  readonly #inventory: Map<string, Pool>;

  /** Seats that are still held count until `now`. What jobs did up to `upgradedAt` is in other totals. */
  constructor(
    private readonly calendar: Calendar,
    pools: readonly Pool[],
    private readonly period: Period,
    private readonly now: number,
    private readonly upgradedAt: number,
  ) {
    this.#inventory = new Map(pools.map((pool) => [poolLabel(pool), pool]));
  }

  add(holding: RecordedHolding): void {
    const { admittedAt, endedAt, ending = "", outside } = holding;
    if (!outside && endedAt !== undefined && endedAt <= this.upgradedAt) return;
    const outcome = REFUSALS[ending];
    if (admittedAt !== undefined) this.#addHeld(holding, admittedAt);
    else if (outcome && endedAt !== undefined && endedAt < this.period.to) {
      const refusal = { ...askerOf(holding), job: nameOf(holding) ?? holding.jobId, outcome };
      this.#day(this.calendar.dayAt(endedAt)).refusals.push(refusal);
    }
  }

  /** A server has the seats that polls showed, and at other times those of the inventory. */
  finish(watches: readonly Watch[]): (DayTotals & { until: number })[] {
    const watchesByPool = groupBy(watches, poolLabel);
    return Array.from(this.#days.values(), ({ counter, period, refusals, admitted }) => {
      for (const refusal of refusals)
        if (refusal.job === undefined || !admitted.has(refusal.job)) counter.addRefused(refusal);
      for (const pool of counter.load.pools()) {
        const watched = watchesByPool.get(pool) ?? [];
        for (const { total, from, to } of watched) counter.load.addIssued(pool, total, from, to);
        for (const server of this.#inventory.get(pool)?.servers ?? []) {
          const own = watched.filter((watch) => watch.server.toLowerCase() === addressOf(server).toLowerCase());
          for (const { from, to } of gapsIn(period, pool, own))
            counter.load.addIssued(pool, ownSeats(server), from, to);
        }
      }
      return { ...counter.finish(), until: period.to };
    });
  }

  #addHeld(holding: RecordedHolding, admittedAt: number): void {
    const { calendar, period } = this;
    const { request, askedAt, server = "", costPerSeatHour = 0, neverCheckedOut, outside } = holding;
    const endedAt = holding.endedAt ?? this.now;
    // A job that is still to be dispatched has not left its seats unused yet.
    const isPending = holding.endedAt === undefined && holding.startedAt === undefined;
    const startedAt = isPending ? endedAt : holding.startedAt;
    const held: SeatsHeld = Object.assign(askerOf(holding), {
      server,
      seats: request.seats,
      costPerSeatHour,
      waitedMs: admittedAt - askedAt,
      admittedAt,
      startedAt,
      endedAt,
      neverCheckedOut,
      isTimeOnly: isPending || (!outside && (startedAt ?? 0) <= this.upgradedAt),
    });
    if (admittedAt >= period.to) return;
    if (outside) {
      const draws = this.#inventory.get(held.pool)?.draws;
      held.draws = draws?.map(({ feature, seats }) => ({
        pool: poolLabel({ vendor: request.vendor, feature }),
        seats,
      }));
    }
    if (holding.stray) held.stray = { kind: holding.stray, where: holding.schedulerJob?.id ?? request.clientHost };
    const drawn = holding.drawn?.map(({ feature, seats, costPerSeatHour = 0 }) => ({
      ...held,
      pool: poolLabel({ vendor: request.vendor, feature }),
      seats,
      costPerSeatHour,
      isDrawn: true,
    }));
    const lastDay = calendar.dayAt(Math.min(endedAt, period.to - 1));
    for (let day = calendar.dayAt(Math.max(admittedAt, period.from)); day <= lastDay; day++) {
      const { counter, admitted } = this.#day(day);
      counter.addHeld(held);
      for (const part of drawn ?? []) counter.addHeld(part);
      if (!outside) admitted.add(nameOf(holding));
    }
  }

  #day(day: number): Day {
    let known = this.#days.get(day);
    if (known === undefined) {
      const { calendar } = this;
      const from = Math.max(this.period.from, calendar.dayStart(day));
      const period = { from, to: Math.min(this.period.to, calendar.dayStart(day + 1)) };
      known = { counter: new DayCounter(calendar, day, period), period, refusals: [], admitted: new Set() };
      this.#days.set(day, known);
    }
    return known;
  }
}
