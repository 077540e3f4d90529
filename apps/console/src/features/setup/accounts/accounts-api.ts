import { queryOptions } from "@tanstack/react-query";
import type { AccountRoutes } from "@usher/server/contract";
import { createClient, json } from "../../../api/client.ts";
import { queryClient } from "../../../api/query-client.ts";

export const api = createClient<AccountRoutes>();

export const usersQuery = queryOptions({ queryKey: ["accounts", "users"], queryFn: () => json(api.users.$get()) });
export const tokensQuery = queryOptions({ queryKey: ["accounts", "tokens"], queryFn: () => json(api.tokens.$get()) });

export function refreshAccounts(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ["accounts"] });
}
