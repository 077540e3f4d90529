import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { json } from "../../api/client.ts";
import { queryClient } from "../../api/query-client.ts";
import { toastError } from "../../ui/toast.tsx";
import { api, type Run, type RunSettings, runApi } from "./api.ts";

export interface RunControl {
  run: Run | undefined;
  error: Error | null;
  cancel(): void;
  restart(): void;
}

const POLL_MS = 200;

const keyOf = (id: string | undefined): unknown[] => ["simulation", "run", id];

export function isUnderWay(run: Run | undefined): boolean {
  return run?.state === "queued" || run?.state === "running";
}

/** Starts the run for these settings, or finds it done already, and follows it. */
export function useRun(settings: RunSettings): RunControl {
  const started = useQuery({
    queryKey: ["simulation", "start", settings],
    async queryFn() {
      const { id } = await json(api.runs.$post({ json: settings }));
      // The same run may have been seen before, cancelled.
      void queryClient.invalidateQueries({ queryKey: keyOf(id) });
      return id;
    },
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  const id = started.data;
  const param = { id: id ?? "" };
  const followed = useQuery({
    queryKey: keyOf(id),
    queryFn: async (): Promise<Run> => json(runApi.$get({ param })),
    enabled: id !== undefined,
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchInterval: ({ state }) => isUnderWay(state.data) && POLL_MS,
  });

  // A run that nobody waits for should not keep others in the queue.
  useEffect(
    () => () => {
      if (id === undefined || !isUnderWay(queryClient.getQueryData(keyOf(id)))) return;
      runApi.cancel.$post({ param: { id } }).catch(() => {});
    },
    [id],
  );

  return {
    run: followed.data,
    error: started.error ?? followed.error,
    cancel: () => void runApi.cancel.$post({ param }).then(() => followed.refetch(), toastError),
    restart: () => void started.refetch(),
  };
}
