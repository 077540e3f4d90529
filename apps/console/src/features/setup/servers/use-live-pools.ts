import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { addressOf, type PoolName, poolLabel } from "@usher/engine";
import type { LiveRoutes, PoolStats, Stats } from "@usher/server/contract";
import { createClient, json } from "../../../api/client.ts";
import { poolsQuery } from "../../../api/policy.ts";

const api = createClient<LiveRoutes>();

/** It is the whole inventory, so it is read less often than the Live page. */
const REFRESH_MS = 15_000;

/** By address, why a server's polls fail. */
type Failures = ReadonlyMap<string, string>;

interface LivePools {
  pools: PoolStats[];
  failuresOf(pool: PoolName): Failures | undefined;
}

function withFailures({ pools }: Pick<Stats, "pools">): LivePools {
  const failures = new Map<string, Map<string, string>>();
  for (const pool of pools) {
    for (const { polledAt, problem, ...server } of pool.servers) {
      if (polledAt === undefined || problem === undefined) continue;
      failures.set(poolLabel(pool), (failures.get(poolLabel(pool)) ?? new Map()).set(addressOf(server), problem));
    }
  }
  return { pools, failuresOf: (pool) => failures.get(poolLabel(pool)) };
}

/** The saved inventory with what polls have found, which its own fields do not show. */
export function useLivePools(): LivePools | undefined {
  const revision = useQuery(poolsQuery).data?.revision;
  return useQuery({
    queryKey: ["live", "stats", revision],
    queryFn: async () => (await json(api.stats.$get())) as Stats,
    select: withFailures,
    refetchInterval: REFRESH_MS,
    placeholderData: keepPreviousData,
  }).data;
}
