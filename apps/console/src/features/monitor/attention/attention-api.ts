import { queryOptions } from "@tanstack/react-query";
import type { AttentionRoutes } from "@usher/server/contract";
import { createClient, json } from "../../../api/client.ts";

export const attentionApi = createClient<AttentionRoutes>().attention;

const REFRESH_MS = 30_000;

export const attentionQuery = queryOptions({
  queryKey: ["attention"],
  queryFn: () => json(attentionApi.$get()),
  refetchInterval: REFRESH_MS,
});
