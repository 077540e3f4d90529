import { queryOptions } from "@tanstack/react-query";
import type { AttentionRoutes } from "@usher/server/contract";
import { createClient, json } from "../../../api/client.ts";

export const attentionApi = createClient<AttentionRoutes>().attention;

const REFRESH_MS = 30_000;

export const attentionQuery = queryOptions({
  // Under "live", so that releasing seats or forgetting an agent loads it again.
  queryKey: ["live", "attention"],
  queryFn: () => json(attentionApi.$get()),
  refetchInterval: REFRESH_MS,
});
