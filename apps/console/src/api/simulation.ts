import { queryOptions } from "@tanstack/react-query";
import type { SimulationRoutes } from "@usher/server/contract";
import { createClient, json } from "./client.ts";
import { queryClient } from "./query-client.ts";

export type { Run, RunSettings, SavedScenario, WorkloadInfo } from "@usher/server/contract";

export const api = createClient<SimulationRoutes>();
export const runApi = api.runs[":id"];

export const workloadsQuery = queryOptions({
  queryKey: ["simulation", "library", "workloads"],
  queryFn: async () => (await json(api.workloads.$get())).workloads,
});

/** The last four weeks of live traffic, or null if there has been none. It stays as it is while it is being looked at. */
export const recentWorkloadQuery = queryOptions({
  queryKey: ["simulation", "recent"],
  queryFn: async () => (await json(api.workloads.recent.$post({ query: {} }))).workload,
  staleTime: "static",
  gcTime: 0,
});

export const scenariosQuery = queryOptions({
  queryKey: ["simulation", "library", "scenarios"],
  queryFn: async () => (await json(api.scenarios.$get())).scenarios,
});

export function refreshLibrary(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ["simulation", "library"] });
}

/** A finished run's results never change. */
export const OF_FINISHED_RUN = { staleTime: Infinity } as const;
