import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { isSamePool, type Pool, type PoolName, type SpendingFact } from "@usher/engine";
import { json } from "../../../api/client.ts";
import { api } from "../../../api/simulation.ts";
import { api as budgetsApi } from "../../monitor/budgets/api.ts";
import type { RequestFields } from "./setup.ts";
import type { SpentSoFar } from "./spent.ts";

const FOLLOWING = { placeholderData: keepPreviousData, refetchInterval: 10_000 };

/**
 * The pool, and then those that it draws on, with the counts and health that they have now.
 * Undefined until they are known, and for one that the inventory lacks.
 */
export function usePoolsNow(asked: PoolName, inventory: readonly Pool[], isWanted: boolean): Pool[] | undefined {
  const { vendor } = asked;
  const draws = inventory.find((pool) => isSamePool(pool, asked))?.draws ?? [];
  const features = [asked, ...draws].map(({ feature }) => feature);
  const { data } = useQuery({
    ...FOLLOWING,
    queryKey: ["policy", "pools", "now", vendor, features],
    queryFn: async () => {
      const answers = features.map((feature) => json(api.simulate.pool.$get({ query: { vendor, feature } })));
      return (await Promise.all(answers)).flatMap(({ pool }) => pool ?? []);
    },
    enabled: isWanted,
  });
  return isWanted && data?.[0] && isSamePool(data[0], asked) ? data : undefined;
}

/** `drafted` are the budget facts that the draft tests. */
export function useSpentNow(
  { vendor, user, project }: RequestFields,
  drafted: readonly SpendingFact[],
): SpentSoFar | undefined {
  const query = { vendor, user, project, always: drafted.length > 0 ? "true" : "false" } as const;
  return useQuery({
    ...FOLLOWING,
    queryKey: ["policy", "budgets", "spent", query],
    queryFn: () => json(budgetsApi.budgets.spent.$get({ query })),
  }).data;
}
