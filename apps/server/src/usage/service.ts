import type { Period } from "@usher/advice";
import { Calendar, DAY_MS, HOUR_MS } from "@usher/engine";
import pLimit from "p-limit";
import type { Core } from "../core.ts";
import type { HistoryService } from "../history/service.ts";
import type { PolicyService } from "../policy/service.ts";
import type { SimulationService } from "../simulation/service.ts";
import type { Workers } from "../threads/service.ts";
import type { LivePeriod, UsageSupplies } from "./live-usage.ts";
import { storeRuleHits } from "./rule-stats.ts";
import { SampleHistory } from "./sample-history.ts";
import { StoredTotals } from "./stored-totals.ts";
import type { tasks } from "./tasks.ts";

interface UsageDeps extends Core {
  policy: Pick<PolicyService, "current" | "refresh" | "onChange" | "hasSamples">;
  history: HistoryService;
  simulation: Pick<SimulationService, "supplies" | "runs">;
}

export interface UsageService {
  workers: Workers<typeof tasks>;
  /** The date in the server's time zone, counted from 1970-01-01. */
  today(): number;
  /** Sums the days that are over, and says where a report on `days` finds them. It also runs by itself. */
  prepare(days: Period): Promise<LivePeriod>;
  close(): Promise<void>;
}

export interface UsageServices extends UsageDeps {
  usage: UsageService;
}

/** Three years, a leap day included. */
export const USAGE_DAYS = 1096;
/** A poll may place a checkout a little in the past, so a day is summed this long after its end. */
const SETTLE_MS = HOUR_MS;
const SUM_EVERY_MS = HOUR_MS / 4;
/** Bounds a worker's memory. */
const DAYS_AT_ONCE = 7;

/** Keeps daily totals of the history, which outlast it and make a year quick to report. */
export async function startUsage(deps: UsageDeps): Promise<UsageService> {
  const { store, config, log, now, stopping, history, simulation } = deps;
  const { timeZone } = config;
  const calendar = new Calendar(timeZone);
  const today = (): number => calendar.dayAt(now());
  const totals = new StoredTotals(store);
  const isNew = await totals.begin(calendar.dayStart(today()));
  const sample = new SampleHistory(deps);
  if (isNew) await sample.add((await totals.place()).first_at);
  history.keepFrom(async () => (await totals.place()).summed_until);
  history.countDecisions((trx, decisions) => storeRuleHits(trx, decisions, calendar, today()));

  const workers: UsageService["workers"] = deps.threads.workers("usage", "short", {
    ...simulation.supplies,
    ...history.supplies,
    watches: history.watches,
    storedTotals: (days) => totals.read(days),
  } satisfies UsageSupplies);

  const inTurn = pLimit(1);
  async function sumFinishedDays(): Promise<void> {
    const settledUntil = calendar.dayStart(calendar.dayAt(now() - SETTLE_MS));
    for (
      let place = await totals.place();
      place.summed_until < settledUntil && !stopping.aborted;
      place = await totals.place()
    ) {
      const from = place.summed_until;
      const lastDay = calendar.dayAt(Math.max(from, place.upgraded_at) + DAYS_AT_ONCE * DAY_MS);
      const period = { from, to: Math.min(settledUntil, calendar.dayStart(lastDay)) };
      const rows = await workers.run(
        "sumDays",
        { period, place, now: now(), timeZone, locale: "en" },
        { signal: stopping },
      );
      await totals.append(period, rows, today() - USAGE_DAYS);
    }
  }
  const timer = setInterval(
    () => inTurn(sumFinishedDays).catch((err) => stopping.aborted || log.warn({ err }, "could not sum the usage")),
    SUM_EVERY_MS,
  ).unref();

  return {
    workers,
    today,
    async prepare(days) {
      // A store that cannot be written must not keep people from reading.
      await inTurn(sumFinishedDays).catch((err) => log.warn({ err }, "could not sum the usage"));
      const hasSamples = await sample.isKept();
      const place = await totals.place();
      const firstAt = Math.min(place.first_at || place.upgraded_at, (await history.firstRecordedAt()) ?? now());
      const firstKnownDay = Math.min(calendar.dayAt(firstAt), (await totals.firstDay()) ?? today());
      const showsSamples = hasSamples && calendar.dayStart(days.from) < place.first_at;
      return { days, firstKnownDay, place, now: now(), timeZone, hasSamples: showsSamples };
    },
    async close() {
      clearInterval(timer);
      await sample.close();
      await inTurn(() => {});
    },
  };
}
