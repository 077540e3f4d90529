import {
  keepPreviousData,
  type UseInfiniteQueryResult,
  type UseQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import { MINUTE_MS, type Pool, poolLabel } from "@usher/engine";
import type {
  AgentStatus,
  DecisionQuery,
  DecisionSummary,
  ExplainedDecision,
  Holders,
  LiveRoutes,
  LoadHistory,
  PoolPage,
  QueuePage,
  Span,
} from "@usher/server/contract";
import { createClient, json } from "../../../api/client.ts";
import { queryClient } from "../../../api/query-client.ts";
import { useLocale } from "../../../i18n/locale.ts";

const api = createClient<LiveRoutes>();

const REFRESH_MS = 2000;
const CHART_REFRESH_MS = MINUTE_MS;
/** A search may read the whole record, so the pause after it is this many times as long as it took. */
const PAUSE_FACTOR = 10;
const DECISIONS_IN_PAGE = 25;

export interface QueueFilter {
  pool?: string;
  user?: string;
  job?: string;
  search?: string;
}

export interface HolderFilter extends QueueFilter {
  server?: string;
  only?: "strays" | "admitted";
}

/** Asked again and again, and kept on screen while its next form loads. */
function usePolled<Data>(key: unknown[], queryFn: () => Promise<Data>, everyMs = REFRESH_MS): UseQueryResult<Data> {
  const queryKey = ["live", useLocale(), ...key];
  return useQuery({ queryKey, queryFn, refetchInterval: everyMs, placeholderData: keepPreviousData });
}

export function usePools(search: string, limit: number, pool?: string): UseQueryResult<PoolPage> {
  const query = { search, pool, limit: `${limit}` };
  return usePolled(["pools", query], () => json(api.live.pools.$get({ query })));
}

/** The pool, and those that it draws on. */
export function usePoolNow(pool: Pool): UseQueryResult<PoolPage> {
  return usePools("", 1 + (pool.draws?.length ?? 0), poolLabel(pool));
}

export function useHolders(filter: HolderFilter, limit: number): UseQueryResult<Holders> {
  const query = { ...filter, limit: `${limit}` };
  return usePolled(["holders", query], () => json(api.live.holders.$get({ query })));
}

export function useQueue(filter: QueueFilter, limit: number): UseQueryResult<QueuePage> {
  const query = { ...filter, limit: `${limit}` };
  return usePolled(["queue", query], () => json(api.queue.$get({ query })));
}

export function useAgents(): UseQueryResult<{ agents: AgentStatus[] }> {
  return usePolled(["agents"], () => json(api.live.agents.$get()));
}

export function useLoadHistory(span: Span, pool: string | undefined): UseQueryResult<LoadHistory> {
  const query = { span, pool };
  return usePolled(["history", query], () => json(api.live.history.$get({ query })), CHART_REFRESH_MS);
}

/** A refresh reads every open page again, each from the end of the one before, so new decisions leave no gap. */
export function useDecisions(
  search: string,
  outcome: DecisionQuery["outcome"],
): UseInfiniteQueryResult<DecisionSummary[]> {
  return useInfiniteQuery({
    queryKey: ["live", "decisions", search, outcome],
    async queryFn({ pageParam: before }) {
      const began = performance.now();
      const query = { search, outcome, before, limit: `${DECISIONS_IN_PAGE}` };
      return { ...(await json(api.live.decisions.$get({ query }))), tookMs: performance.now() - began };
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ decisions, more }) => (more ? decisions.at(-1)?.id : undefined),
    select: ({ pages }) => pages.flatMap(({ decisions }) => decisions),
    refetchInterval: ({ state }) =>
      Math.max(REFRESH_MS, PAUSE_FACTOR * (state.data?.pages.reduce((sum, { tookMs }) => sum + tookMs, 0) ?? 0)),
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

export async function forgetAgent(name: string): Promise<void> {
  await api.live.agents[":name"].$delete({ param: { name: encodeURIComponent(name) } });
  await queryClient.invalidateQueries({ queryKey: ["live"] });
}

export async function forgetPolls(server: string): Promise<void> {
  await api.live.polls[":server"].$delete({ param: { server: encodeURIComponent(server) } });
  await queryClient.invalidateQueries({ queryKey: ["live"] });
}
