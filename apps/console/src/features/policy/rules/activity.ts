import { queryOptions } from "@tanstack/react-query";
import { MINUTE_MS } from "@usher/engine";
import type { UsageRoutes } from "@usher/server/contract";
import { createClient, json } from "../../../api/client.ts";

export interface ItemActivity {
  matched: number;
  decided: number;
  lastMatchedAt: string | null;
  /** Matches on each of the seven days, today last. */
  daily: number[];
}

/** By `rule:<id>` and `reservation:<id>`. One that is absent never fired. */
export type Activity = Readonly<Partial<Record<string, ItemActivity>>>;

const api = createClient<UsageRoutes>();
const REFRESH_MS = MINUTE_MS;

/** What each rule did in the last seven days. Null without live traffic, when no rule can be said never to fire. */
export const activityQuery = queryOptions({
  queryKey: ["rule-activity"],
  async queryFn(): Promise<Activity | null> {
    const { requests, rules, reservations } = await json(api.stats.rules.$get({ query: { fired: "true" } }));
    if (requests === 0) return null;
    return Object.fromEntries([
      ...rules.map((each) => [`rule:${each.id}`, each]),
      ...reservations.map((each) => [`reservation:${each.id}`, each]),
    ]);
  },
  refetchInterval: REFRESH_MS,
});
