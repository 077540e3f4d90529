import { useQuery } from "@tanstack/react-query";
import type { Pool } from "@usher/engine";
import type { LiveRoutes } from "@usher/server/live/routes.ts";
import { useMemo } from "react";
import { createClient, json } from "../../../api/client.ts";
import { listsQuery } from "../../../api/policy.ts";
import type { Kind } from "../model/rule-draft.ts";
import { describeSite, type Site } from "../review/site.ts";
import { idsQuery } from "../saving/stored-documents.ts";

const api = createClient<LiveRoutes>();
const REFRESH_MS = 30_000;

/**
 * With the load and health of this moment. Until it has loaded, nothing is suggested or warned of. The saved ids
 * are loaded only once the draft has an id that it was not opened with.
 */
export function useSite(kind: Kind, needsIds: boolean): Site {
  const { data: pools } = useQuery({
    queryKey: ["editor", "pools"],
    queryFn: async (): Promise<Pool[]> => (await json(api.stats.$get())).pools,
    refetchInterval: REFRESH_MS,
  });
  const lists = useQuery(listsQuery).data?.lists;
  const { data: ids } = useQuery({ ...idsQuery(kind), enabled: needsIds });
  return useMemo(() => describeSite(pools ?? [], lists, ids), [pools, lists, ids]);
}
