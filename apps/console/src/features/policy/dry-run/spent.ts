import {
  addressOf,
  comparesOf,
  isSpendingFact,
  type PoolName,
  type Server,
  SPENDING_FACTS,
  type SpendingFact,
  type SpentAmount,
} from "@usher/engine";
import type { TriedDraft } from "./tried-draft.ts";

/** The budget facts that rules test, and what they would read before anything is typed. */
export interface SpentSoFar {
  facts: readonly SpendingFact[];
  spent: readonly SpentAmount[];
}

type Unspent<Spent> = Spent extends SpentAmount ? Omit<Spent, "amount"> : never;
type Spender = Unspent<SpentAmount>;

/** One box of the dry run. Blank is zero. */
export interface SpentField {
  key: string;
  spender: Spender;
  amount: number | null;
}

interface MockedPool extends PoolName {
  servers: readonly Pick<Server, "host" | "port" | "costPerSeatHour">[];
}

function keyOf(spender: Spender): string {
  const name = spender.fact === "serverCostThisMonth" ? spender.name.toLowerCase() : spender.name;
  return JSON.stringify([spender.fact, name, "vendor" in spender && [spender.vendor, spender.feature]]);
}

export function spendingFactsOf(draft: TriedDraft | undefined): SpendingFact[] {
  return draft ? Array.from(comparesOf(draft.document.when), ({ compare }) => compare.fact).filter(isSpendingFact) : [];
}

/** `pools` are the one that is asked for and those that it draws on. `typed` is by a field's key. */
export function spentFields(
  { facts, spent }: SpentSoFar,
  { user, project }: { user: string; project: string },
  pools: readonly MockedPool[],
  typed: Readonly<Record<string, number | null>> = {},
): SpentField[] {
  const amounts = new Map(spent.map((each) => [keyOf(each), each.amount]));

  function spendersOf(fact: SpendingFact): Spender[] {
    if (fact === "projectCostThisMonth") return [{ fact, name: project }];
    if (fact !== "serverCostThisMonth") {
      const name = fact === "userSeatHoursThisMonth" ? user : project;
      return pools.map(({ vendor, feature }) => ({ fact, vendor, feature, name }));
    }
    const servers = pools
      .flatMap((pool) => pool.servers)
      .map((server) => ({ spender: { fact, name: addressOf(server) }, price: server.costPerSeatHour }));
    const metered = servers.filter(({ spender, price }) => price > 0 || amounts.has(keyOf(spender)));
    return (metered.length > 0 ? metered : servers).map(({ spender }) => spender);
  }

  const tested = SPENDING_FACTS.filter(isSpendingFact).filter((fact) => facts.includes(fact));
  const spenders = new Map(tested.flatMap(spendersOf).map((spender) => [keyOf(spender), spender]));
  return Array.from(spenders, ([key, spender]) => ({
    key,
    spender,
    // Cut off, not rounded: a budget that is nearly spent must not look spent.
    amount: key in typed ? (typed[key] ?? null) : Math.floor((amounts.get(key) ?? 0) * 100 + 1e-6) / 100,
  }));
}
