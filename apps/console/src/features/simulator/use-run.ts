import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { json } from "../../api/client.ts";
import { queryClient } from "../../api/query-client.ts";
import { toastError } from "../../ui/toast.tsx";
import { randomKey } from "../draft/random-key.ts";
import { api, type Run, type RunSettings, runApi } from "./api.ts";

export interface RunControl {
  run: Run | undefined;
  error: Error | null;
  cancel(): void;
  restart(): void;
}

const POLL_MS = 100;

const runKey = (id: string | undefined): unknown[] => ["simulation", "run", id];

function isUnderWay(run: Run | undefined): boolean {
  return run?.state === "queued" || run?.state === "running";
}

/** Starts the run for these settings, or finds it started already, and follows it. Leaving stops it for nobody else. */
export function useRun(settings: RunSettings): RunControl {
  const [follower] = useState(randomKey);
  const [leftId, setLeftId] = useState<string>();
  const started = useQuery({
    queryKey: ["simulation", "start", follower, settings],
    async queryFn() {
      const { id } = await json(api.runs.$post({ json: settings, query: { follower } }));
      // The same run may have been seen before, cancelled.
      void queryClient.invalidateQueries({ queryKey: runKey(id) });
      setLeftId(undefined);
      return id;
    },
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  const id = started.data;
  const param = { id: id ?? "" };
  const hasLeft = id !== undefined && id === leftId;
  const followed = useQuery({
    queryKey: runKey(id),
    queryFn: async (): Promise<Run> => json(runApi.$get({ param })),
    enabled: id !== undefined && !hasLeft,
    gcTime: 0,
    refetchOnWindowFocus: false,
    refetchInterval: ({ state }) => isUnderWay(state.data) && POLL_MS,
  });

  useEffect(() => {
    if (id === undefined) return;
    const leave = (): void => {
      if (queryClient.getQueryData<Run>(runKey(id))?.report) return;
      runApi.cancel.$post({ param: { id }, query: { follower } }, { init: { keepalive: true } }).catch(() => {});
    };
    addEventListener("pagehide", leave);
    return () => {
      removeEventListener("pagehide", leave);
      leave();
    };
  }, [id, follower]);

  const run = followed.data;
  return {
    run: run && hasLeft && isUnderWay(run) ? { ...run, state: "cancelled" } : run,
    error: started.error ?? followed.error,
    cancel: () => void runApi.cancel.$post({ param, query: { follower } }).then(() => setLeftId(id), toastError),
    restart: () => void started.refetch(),
  };
}
