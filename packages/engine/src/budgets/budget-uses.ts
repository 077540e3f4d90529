import type { SpendingFact } from "../catalog/facts.ts";
import type { Policy } from "../decide/policy.ts";
import { groupBy } from "../group-by.ts";
import { addressOf, ownSeats, type Pool, poolLabel } from "../model/pool.ts";
import { NOBODY } from "../model/request.ts";
import { statusAt } from "../model/schedule.ts";
import type { SpentAmount } from "../schema/spent.ts";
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
}

type Spender = Pick<BudgetUse, "name" | "pool" | "spent">;
type SpentByName = ReadonlyMap<string, number>;

/** Those that cost something, in any pool that the budget covers. */
function meteredServers(budget: Budget, pools: readonly Pool[], spent: SpentByName): Spender[] {
  return pools.flatMap((pool) =>
    pool.servers.flatMap((server) => {
      const name = addressOf(server);
      const cost = spent.get(name.toLowerCase()) ?? 0;
      const isMetered = cost > 0 || server.costPerSeatHour > 0;
      return isMetered && budget.coversPool(pool, { ...server, total: ownSeats(server) }) ? { name, spent: cost } : [];
    }),
  );
}

function people(budget: Budget, per: "user" | "project", spent: SpentByName, pool?: Pool): Spender[] {
  return [...(budget.namesOf(per) ?? spent.keys())]
    .filter((name) => name !== NOBODY && budget.covers(per === "user" ? { user: name } : { project: name }, pool))
    .map((name) => ({ name, pool: pool && poolLabel(pool), spent: spent.get(name) ?? 0 }));
}

/** Each budget of the rules that are in effect, for each of those whom it covers. */
export function budgetUses(
  policy: Policy,
  pools: readonly Pool[],
  amounts: readonly SpentAmount[],
  now: number,
): BudgetUse[] {
  const grouped = groupBy(amounts, (each) => `${each.fact} ${"vendor" in each ? poolLabel(each) : ""}`);
  const spentBy = new Map(
    Array.from(grouped, ([key, same]) => [key, new Map(same.map(({ name, amount }) => [name, amount]))]),
  );

  function spendersOf(budget: Budget): Spender[] {
    const { fact } = budget;
    const spentIn = (pool = ""): SpentByName => spentBy.get(`${fact} ${pool}`) ?? new Map();
    if (fact === "serverCostThisMonth") return meteredServers(budget, pools, spentIn());
    if (fact === "projectCostThisMonth") return people(budget, "project", spentIn());
    const per = fact === "userSeatHoursThisMonth" ? "user" : "project";
    return pools
      .filter((pool) => budget.coversPool(pool))
      .flatMap((pool) => people(budget, per, spentIn(poolLabel(pool)), pool));
  }

  const inEffect = new Set(policy.rules.filter((rule) => statusAt(rule, now) === "enabled").map(({ id }) => id));
  const all = policy.compiled
    .filter(({ id }) => inEffect.has(id))
    .flatMap(budgetsOf)
    .flatMap((budget) => {
      const { ruleId, fact, amount } = budget;
      const spenders = spendersOf(budget);
      return (spenders.length > 0 ? spenders : [{ name: null, spent: 0 }]).map((spender) => ({
        ruleId,
        fact,
        amount,
        ...spender,
      }));
    });
  // A server is in several pools, and a rule's alternatives may set one amount twice.
  return [...new Map(all.map((use) => [JSON.stringify(use), use])).values()];
}
