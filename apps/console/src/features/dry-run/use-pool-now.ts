import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { isSamePool, type Pool, type PoolName } from "@usher/engine";
import { json } from "../../api/client.ts";
import { api } from "../simulator/api.ts";

const REFRESH_MS = 10_000;

/** The pool with the counts and health that it has now. Undefined until they are known, and for one that the inventory lacks. */
export function usePoolNow({ vendor, feature }: PoolName, isWanted: boolean): Pool | undefined {
  const { data } = useQuery({
    queryKey: ["policy", "pools", "now", vendor, feature],
    queryFn: async () => (await json(api.simulate.pool.$get({ query: { vendor, feature } }))).pool,
    enabled: isWanted,
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
  });
  return isWanted && data && isSamePool(data, { vendor, feature }) ? data : undefined;
}
