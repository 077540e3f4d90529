import {
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import type { DecisionSummary, ExplainedDecision } from "@usher/server/live/reports/decisions.ts";
import type { Holders } from "@usher/server/live/reports/holders.ts";
import type { Stats } from "@usher/server/live/reports/stats.ts";
import type { LiveRoutes } from "@usher/server/live/routes.ts";
import type { Outcome } from "@usher/server/live/state/live-state.ts";
import { createClient, json } from "../../api/client.ts";
import { queryClient } from "../../api/query-client.ts";
import { useLocale } from "../../i18n/locale.ts";

const api = createClient<LiveRoutes>();

const REFRESH_MS = 2000;
/** A search may read the whole record, so it is repeated less often. */
const SEARCH_REFRESH_MS = 15_000;
const DECISIONS_IN_PAGE = 25;

export interface HolderFilter {
  pool?: string;
  server?: string;
  search: string;
}

export function useStats(): UseQueryResult<Stats> {
  return useQuery({
    queryKey: ["live", "stats", useLocale()],
    queryFn: (): Promise<Stats> => json(api.stats.$get()),
    refetchInterval: REFRESH_MS,
    placeholderData: keepPreviousData,
  });
}

export function useHolders(filter: HolderFilter, limit: number): UseQueryResult<Holders> {
  return useQuery({
    queryKey: ["live", "holders", filter, limit],
    queryFn: (): Promise<Holders> => json(api.live.holders.$get({ query: { ...filter, limit: String(limit) } })),
    refetchInterval: REFRESH_MS,
    placeholderData: keepPreviousData,
  });
}

export function useDecisions(search: string, outcome: Outcome | undefined): UseInfiniteQueryResult<DecisionSummary[]> {
  return useInfiniteQuery({
    queryKey: ["live", "decisions", search, outcome],
    queryFn: ({ pageParam }) =>
      json(
        api.live.decisions.$get({ query: { search, outcome, before: pageParam, limit: String(DECISIONS_IN_PAGE) } }),
      ),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ decisions, more }) => (more ? decisions.at(-1)?.id : undefined),
    select: ({ pages }) => pages.flatMap(({ decisions }) => decisions),
    // Someone who has asked for older decisions is reading, so the list stands still.
    refetchInterval: ({ state }) =>
      (state.data?.pages.length ?? 1) === 1 && (search || outcome ? SEARCH_REFRESH_MS : REFRESH_MS),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function useDecision(id: string): UseQueryResult<ExplainedDecision> {
  return useQuery({
    queryKey: ["live-decision", id],
    queryFn: () => json(api.live.decisions[":id"].$get({ param: { id: encodeURIComponent(id) } })),
    staleTime: Infinity,
  });
}

export async function releaseSeats(id: string): Promise<void> {
  await api.live.holders[":id"].$delete({ param: { id } });
  await queryClient.invalidateQueries({ queryKey: ["live"] });
}

export async function forgetPolls(server: string): Promise<void> {
  await api.live.polls[":server"].$delete({ param: { server: encodeURIComponent(server) } });
  await queryClient.invalidateQueries({ queryKey: ["live"] });
}
