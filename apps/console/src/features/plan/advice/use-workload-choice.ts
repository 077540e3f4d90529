import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { useEffect } from "react";
import { hasStatus } from "../../../api/api-error.ts";
import { json } from "../../../api/client.ts";
import { api, type WorkloadInfo } from "../../../api/simulation.ts";
import { useLocale } from "../../../i18n/locale.ts";
import { useChangeSearch } from "../../../ui/search.ts";
import { pickWorkload, rememberWorkload } from "../simulator/last-workload.ts";

/** The periods of live traffic, each with what stands for it in the page's address. */
export const LIVE_PERIODS = [1, 4, 13, 52].map((weeks) => ({ weeks, id: `live-${weeks}` }));
export const USUAL_LIVE = "live-13";

interface WorkloadChoice {
  id: string;
  isLive: boolean;
  /** Its data is null if the workload has been deleted, or the period had no traffic. */
  query: UseQueryResult<WorkloadInfo | null>;
  choose(id: string): void;
}

async function findStored(id: string): Promise<WorkloadInfo | null> {
  try {
    return await json(api.workloads[":id"].$get({ param: { id: encodeURIComponent(id) } }));
  } catch (error) {
    if (hasStatus(error, 404)) return null;
    throw error;
  }
}

async function takeLive(weeks: number): Promise<WorkloadInfo | null> {
  return (await json(api.workloads.recent.$post({ query: { days: `${weeks * 7}` } }))).workload;
}

export function useWorkloadChoice(listed: WorkloadInfo[]): WorkloadChoice {
  const search = useSearch({ strict: false });
  const change = useChangeSearch<"advice">();
  const id = search.workload ?? pickWorkload(listed, undefined)?.id ?? USUAL_LIVE;
  const live = LIVE_PERIODS.find((period) => period.id === id);
  const query = useQuery({
    queryKey: ["advice", "workload", id, useLocale()],
    queryFn: () => (live ? takeLive(live.weeks) : (listed.find((each) => each.id === id) ?? findStored(id))),
    // Live traffic stays as it is while it is being looked at.
    staleTime: live ? "static" : 0,
    gcTime: 0,
  });

  // Without it in the address, a copied link would open whichever workload its reader used last.
  const isUnnamed = search.workload === undefined && Boolean(query.data);
  useEffect(() => {
    if (isUnnamed) change({ workload: id });
  });

  function choose(chosen: string): void {
    if (!LIVE_PERIODS.some((period) => period.id === chosen)) rememberWorkload(chosen);
    change({ workload: chosen, pool: undefined });
  }
  return { id, isLive: live !== undefined, query, choose };
}
