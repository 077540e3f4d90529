import { useQuery } from "@tanstack/react-query";
import type { Pool } from "@usher/engine";
import type { LiveRoutes } from "@usher/server/live/routes.ts";
import { useMemo } from "react";
import { createClient, json } from "../../../api/client.ts";
import { type Inventory, inventoryOf } from "../review/inventory.ts";

const api = createClient<LiveRoutes>();
const REFRESH_MS = 30_000;

/** With the load and health of this moment. Until it has loaded, nothing is suggested or warned of. */
export function useInventory(): Inventory {
  const { data: pools } = useQuery({
    queryKey: ["editor", "pools"],
    queryFn: async (): Promise<Pool[]> => (await json(api.stats.$get())).pools,
    refetchInterval: REFRESH_MS,
  });
  return useMemo(() => inventoryOf(pools ?? []), [pools]);
}
