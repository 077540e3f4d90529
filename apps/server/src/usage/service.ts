import { setImmediate as nextTurn } from "node:timers/promises";
import { Calendar, DailyUsage } from "@usher/advice";
import type { Core } from "../core.ts";
import type { Use } from "../live/activity.ts";
import type { LiveService } from "../live/service.ts";
import type { PolicyService } from "../policy/service.ts";
import type { SimulationService } from "../simulation/service.ts";
import type { StoreTransaction } from "../store/store.ts";
import { WorkerPool } from "../threads/worker-pool.ts";
import { RULE_DAYS, storeRuleHits } from "./rule-stats.ts";
import { sumActivity } from "./sum-usage.ts";
import { readPage, usageTables } from "./tables.ts";
import type { tasks, UsageSupplies } from "./tasks.ts";
import { storeUsage } from "./usage-days.ts";

interface UsageDeps extends Core {
  policy: Pick<PolicyService, "current" | "refresh">;
  live: Pick<LiveService, "follow" | "read" | "running">;
  simulation: Pick<SimulationService, "supplies" | "runs">;
}

export interface UsageService {
  workers: WorkerPool<typeof tasks, UsageSupplies>;
  /** The date in the server's time zone, counted from 1970-01-01. */
  today(): number;
  /** Resolves once the totals have everything that any instance has committed. */
  catchUp(): Promise<void>;
  close(): Promise<void>;
}

export interface UsageServices extends UsageDeps {
  usage: UsageService;
}

/** Three years, a leap day included. */
export const USAGE_DAYS = 1096;
const USES_IN_SLICE = 2000;

async function stringifyInSlices(uses: Iterable<Use>): Promise<string[]> {
  const slices: string[] = [];
  const slice: Use[] = [];
  for (const use of uses) {
    if (slice.push(use) < USES_IN_SLICE) continue;
    slices.push(JSON.stringify(slice.splice(0)));
    await nextTurn();
  }
  return [...slices, JSON.stringify(slice)];
}

/** Keeps daily totals of live traffic, which outlast the journal that they are summed from. */
export function startUsage({ store, config, log, now, policy, live, simulation }: UsageDeps): UsageService {
  const calendar = new Calendar(config.timeZone);
  const today = (): number => calendar.dayAt(now());

  async function forgetOldDays(trx: StoreTransaction): Promise<void> {
    const tables = usageTables(trx);
    await tables
      .deleteFrom("usage_days")
      .where("day", "<", today() - USAGE_DAYS)
      .execute();
    await tables
      .deleteFrom("rule_days")
      .where("day", "<", today() - RULE_DAYS)
      .execute();
  }

  const follower = live.follow("usage", async (trx, activities) => {
    const usage = new DailyUsage(calendar);
    const { pools } = policy.current();
    for (const activity of activities) sumActivity(usage, activity, pools);
    await storeUsage(trx, usage);
    await storeRuleHits(trx, activities, calendar);
    await forgetOldDays(trx);
  });

  // Takes its place in the journal before the first trim can pass it.
  follower.catchUp().catch((err) => log.warn({ err }, "could not sum the admission journal"));

  const supplies: UsageSupplies = {
    ...simulation.supplies,
    usageDays: ({ after, lastDay }) => readPage(store.db, "usage_days", after, lastDay),
    // The totals may hold a release by another instance, which must not count here as still running.
    running: () => live.read(() => stringifyInSlices(live.running())),
  };
  const workers: UsageService["workers"] = new WorkerPool(
    "usage",
    { workers: 2, waiting: 100, idleMs: 300_000 },
    supplies,
  );

  return {
    workers,
    today,
    catchUp: follower.catchUp,
    async close() {
      await Promise.all([follower.close(), workers.close()]);
    },
  };
}
