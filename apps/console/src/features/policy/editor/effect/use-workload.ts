import { useQuery } from "@tanstack/react-query";
import { MINUTE_MS } from "@usher/engine";
import { useEffect, useState } from "react";
import { recentWorkloadQuery, type WorkloadInfo, workloadsQuery } from "../../../../api/simulation.ts";
import {
  lastWorkloadId,
  pickForComparing,
  rememberWorkload,
  showWorkload,
} from "../../../plan/simulator/last-workload.ts";

/** Between two copies of live traffic, every key is answered from the same baseline. */
const REFRESH_MS = 5 * MINUTE_MS;

export interface WorkloadChoice {
  /** Live traffic first. */
  workloads: WorkloadInfo[];
  /** Undefined while they load, null if there is none. */
  workload: WorkloadInfo | null | undefined;
  error: Error | null;
  choose(id: string): void;
  reload(): void;
}

export function useWorkload(): WorkloadChoice {
  const stored = useQuery(workloadsQuery);
  const live = useQuery({
    queryKey: ["effect", "live-traffic"],
    queryFn: recentWorkloadQuery.queryFn,
    staleTime: ({ state }) => (state.data ? REFRESH_MS : 0),
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
  const [wanted, setWanted] = useState(lastWorkloadId);
  const listed = stored.data ?? [];
  const isLoaded = stored.data !== undefined && live.data !== undefined;
  const workload = isLoaded
    ? (pickForComparing(listed, live.data, wanted) ?? null)
    : listed.find(({ id }) => id === wanted);
  // Once a default is shown, a newer import must not take its place.
  if (workload && workload.id !== wanted && !stored.isFetching) setWanted(workload.id);
  useEffect(() => showWorkload(workload?.id), [workload?.id]);
  return {
    workloads: live.data ? [live.data, ...listed.filter(({ id }) => id !== live.data?.id)] : listed,
    workload,
    error: stored.error ?? live.error,
    choose(id) {
      rememberWorkload(id);
      setWanted(id);
    },
    reload: () => void Promise.all([stored.refetch(), live.refetch()]),
  };
}
