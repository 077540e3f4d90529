import { type BudgetUse, budgetUses, calendarOf, groupBy, HOUR_MS, type SpentAmount } from "@usher/engine";
import type { Core } from "../core.ts";
import type { HistoryService } from "../history/service.ts";
import { paced } from "../http/pace.ts";
import type { LiveService } from "../live/service.ts";
import type { PolicyService } from "../policy/service.ts";

interface BudgetsDeps extends Core {
  policy: Pick<PolicyService, "current" | "refresh">;
  live: Pick<LiveService, "spending" | "pools" | "read" | "holdings">;
  history: Pick<HistoryService, "firstRecordedAt">;
}

export interface BudgetForecast extends BudgetUse {
  /** `runningOut`: it is spent at `runsOutAt`, at this month's mean rate or that of the seats in use, whichever is higher. */
  state: "spent" | "runningOut" | "within";
  runsOutAt: string | null;
  /** Whether it is running out at the mean rate alone. */
  isTrend: boolean;
}

export interface BudgetReport {
  /** When the next month begins, and every sum returns to zero. */
  renewsAt: string;
  /** The most nearly spent first. */
  budgets: BudgetForecast[];
}

export interface BudgetsService {
  report(): Promise<BudgetReport>;
  /** Every sum of this month that is above zero. */
  spent(): Promise<SpentAmount[]>;
}

export interface BudgetsServices extends BudgetsDeps {
  budgets: BudgetsService;
}

/** The first minutes of a month say nothing of its mean rate. */
const LEAST_BASIS_MS = HOUR_MS;

function forecastOf(use: BudgetUse, now: number, basisMs: number, monthEnd: number): BudgetForecast {
  const { spent, amount, perHour } = use;
  if (spent >= amount) return { ...use, state: "spent", runsOutAt: null, isTrend: false };
  const atMeanRate = now + ((amount - spent) / spent) * basisMs;
  const at = Math.min(atMeanRate, now + ((amount - spent) / perHour) * HOUR_MS);
  return at < monthEnd
    ? { ...use, state: "runningOut", runsOutAt: new Date(at).toISOString(), isTrend: atMeanRate < monthEnd }
    : { ...use, state: "within", runsOutAt: null, isTrend: false };
}

function shareSpent({ spent, amount }: BudgetUse): number {
  return amount > 0 ? spent / amount : 1;
}

/** Sorts one percent at a time, so that no single sort holds up admissions. */
async function mostSpentFirst(budgets: BudgetForecast[]): Promise<BudgetForecast[]> {
  const byPercent = groupBy(budgets, (budget) => Math.floor(shareSpent(budget) * 100));
  const sorted: BudgetForecast[] = [];
  for await (const [, same] of paced([...byPercent].sort(([a], [b]) => b - a)))
    for (const budget of same.sort((a, b) => shareSpent(b) - shareSpent(a))) sorted.push(budget);
  return sorted;
}

/** The figures are those that live decisions read. */
export function startBudgets({ config, now, policy, live, history }: BudgetsDeps): BudgetsService {
  const calendar = calendarOf(config.timeZone);
  async function spent(): Promise<SpentAmount[]> {
    const current = await live.spending();
    return current.spending.amounts(current.now);
  }

  /** Days from before Usher ran would thin out the rate. The history has only what has ended. */
  async function watchedSince(monthStart: number): Promise<number> {
    let first = (await history.firstRecordedAt()) ?? now();
    if (first > monthStart) {
      await live.read(async () => {
        for await (const { askedAt } of paced(live.holdings())) first = Math.min(first, askedAt);
      });
    }
    return Math.max(monthStart, first);
  }

  return {
    spent,
    async report() {
      await policy.refresh();
      const { policy: compiled } = policy.current();
      const at = now();
      const monthEnd = calendar.monthStart(at, 1);
      const renewsAt = new Date(monthEnd).toISOString();
      if (compiled.spendingFacts.size === 0) return { renewsAt, budgets: [] };

      const basisMs = Math.max(LEAST_BASIS_MS, at - (await watchedSince(calendar.monthStart(at))));
      const current = await live.spending();
      const budgets: BudgetForecast[] = [];
      for await (const uses of paced(budgetUses(compiled, live.pools(), current.spending, current.now)))
        for (const use of uses) budgets.push(forecastOf(use, at, basisMs, monthEnd));
      return { renewsAt, budgets: await mostSpentFirst(budgets) };
    },
  };
}
