import type { SpendingFact } from "../catalog/facts.ts";
import type { Policy } from "../decide/policy.ts";
import type { Spending } from "../ledger/spending.ts";
import { addressOf, ownSeats, type Pool, poolLabel } from "../model/pool.ts";
import { NOBODY } from "../model/request.ts";
import { statusAt } from "../model/schedule.ts";
import { type Budget, budgetsOf } from "./budgets.ts";

/** What one server, project or user has spent of one budget. */
export interface BudgetUse {
  ruleId: string;
  fact: SpendingFact;
  amount: number;
  /** A `host:port`, a project or a user. Null where nobody whom the budget covers has spent anything. */
  name: string | null;
  /** As `vendor:feature`, for seat-hours. */
  pool?: string;
  spent: number;
  /** What the seats in use now add to it. */
  perHour: number;
}

type Spender = Pick<BudgetUse, "pool" | "spent"> & { name: string };
type Rated = Pick<BudgetUse, "name" | "pool" | "spent" | "perHour">;
type SpentByName = ReadonlyMap<string, number>;

/** Those of the pool that cost something, and that the budget covers. */
function meteredServers(budget: Budget, pool: Pool, spent: SpentByName): Spender[] {
  return pool.servers.flatMap((server) => {
    const name = addressOf(server);
    const cost = spent.get(name.toLowerCase()) ?? 0;
    const isMetered = cost > 0 || server.costPerSeatHour > 0;
    return isMetered && budget.coversPool(pool, { ...server, total: ownSeats(server) }) ? { name, spent: cost } : [];
  });
}

function people(budget: Budget, per: "user" | "project", spent: SpentByName, pool?: Pool): Spender[] {
  return [...(budget.namesOf(per) ?? spent.keys())]
    .filter((name) => name !== NOBODY && budget.covers(per === "user" ? { user: name } : { project: name }, pool))
    .map((name) => ({ name, pool: pool && poolLabel(pool), spent: spent.get(name) ?? 0 }));
}

function* spendersOf(budget: Budget, pools: readonly Pool[], spending: Spending, now: number): Generator<Rated[]> {
  const { fact } = budget;
  const rated = (spenders: Spender[], pool?: Pool): Rated[] =>
    spenders.map((spender) => ({ ...spender, perHour: spending.perHour(fact, spender.name, pool) }));
  if (fact === "projectCostThisMonth") yield rated(people(budget, "project", spending.amountsOf(fact, now)));
  else if (fact === "serverCostThisMonth") {
    const spent = spending.amountsOf(fact, now);
    for (const pool of pools) yield rated(meteredServers(budget, pool, spent));
  } else {
    const per = fact === "userSeatHoursThisMonth" ? "user" : "project";
    for (const pool of pools)
      yield budget.coversPool(pool) ? rated(people(budget, per, spending.amountsOf(fact, now, pool), pool), pool) : [];
  }
}

/**
 * Each budget of the rules that are in effect, for each of those whom it covers.
 * They come a pool at a time, as a large site has a hundred thousand.
 */
export function* budgetUses(
  policy: Policy,
  pools: readonly Pool[],
  spending: Spending,
  now: number,
): Generator<BudgetUse[]> {
  const inEffect = new Set(policy.rules.filter((rule) => statusAt(rule, now) === "enabled").map(({ id }) => id));
  const seen = new Set<string>();
  for (const budget of policy.compiled.filter(({ id }) => inEffect.has(id)).flatMap(budgetsOf)) {
    const { ruleId, fact, amount } = budget;
    // A server is in several pools, and a rule's alternatives may set one amount twice.
    const unseen = (spenders: Rated[]): BudgetUse[] =>
      spenders.flatMap((spender) => {
        const key = JSON.stringify([ruleId, fact, amount, spender.name, spender.pool]);
        if (seen.has(key)) return [];
        seen.add(key);
        return { ruleId, fact, amount, ...spender };
      });
    let isUntouched = true;
    for (const spenders of spendersOf(budget, pools, spending, now)) {
      isUntouched &&= spenders.length === 0;
      yield unseen(spenders);
    }
    if (isUntouched) yield unseen([{ name: null, spent: 0, perHour: 0 }]);
  }
}
