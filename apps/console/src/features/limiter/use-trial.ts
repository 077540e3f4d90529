import { useEffect, useRef, useState } from "react";
import type { Outcome, Trial } from "./trial.ts";

interface TrialState {
  /** Those of the last trial that finished. */
  outcomes?: Outcome[];
  isStale: boolean;
  hasFailed: boolean;
}

/** Runs trials in a worker, so that typing never waits. A run that is overtaken is ended. */
export function useTrial(trial: Trial | undefined): TrialState {
  const [finished, setFinished] = useState<{ trial: Trial; outcomes?: Outcome[] }>();
  const idle = useRef<Worker>(undefined);

  useEffect(() => {
    if (trial === undefined) return;
    const worker = idle.current ?? new Worker(new URL("./trial-worker.ts", import.meta.url), { type: "module" });
    idle.current = undefined;
    worker.onmessage = ({ data: outcomes }: MessageEvent<Outcome[]>): void => {
      idle.current = worker;
      setFinished({ trial, outcomes });
    };
    worker.onerror = (): void => setFinished({ trial });
    worker.postMessage(trial);
    return (): void => {
      if (idle.current !== worker) worker.terminate();
    };
  }, [trial]);

  useEffect(
    () => (): void => {
      idle.current?.terminate();
      idle.current = undefined;
    },
    [],
  );

  return {
    outcomes: finished?.outcomes,
    isStale: finished?.trial !== trial,
    hasFailed: finished !== undefined && finished.outcomes === undefined,
  };
}
