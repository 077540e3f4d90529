import { queryOptions } from "@tanstack/react-query";
import type { Inventory, PolicyRoutes } from "@usher/server/contract";
import { createClient, json } from "./client.ts";
import { queryClient } from "./query-client.ts";

export const policyApi = createClient<PolicyRoutes>();

const ALL = { query: { all: "true" } };

/** Every rule in running order, the disabled and the built-in ones included. */
export const rulesQuery = queryOptions({
  queryKey: ["policy", "rules"],
  queryFn: () => json(policyApi.rules["router-admission"].$get(ALL)),
});

export const reservationsQuery = queryOptions({
  queryKey: ["policy", "reservations"],
  queryFn: () => json(policyApi.reservations.$get(ALL)),
});

export const listsQuery = queryOptions({ queryKey: ["policy", "lists"], queryFn: () => json(policyApi.lists.$get()) });

export const checksQuery = queryOptions({
  queryKey: ["policy", "checks"],
  queryFn: () => json(policyApi.checks.$get()),
});

export const poolsQuery = queryOptions({
  queryKey: ["policy", "pools"],
  queryFn: async (): Promise<Inventory & { etag: string }> => {
    const response = await policyApi.pools.$get();
    return { ...(await response.json()), etag: response.headers.get("ETag") ?? "" };
  },
});

export function ifMatch(etag: string): { headers: Record<string, string> } {
  return { headers: { "If-Match": etag } };
}

/** Call after any write. Findings, checks, history and dry runs all follow from the policy, so all are loaded again. */
export function invalidatePolicy(): Promise<void> {
  void queryClient.invalidateQueries({ predicate: ({ queryKey: [area] }) => area !== "policy" && area !== "session" });
  return queryClient.invalidateQueries({ queryKey: ["policy"] });
}
