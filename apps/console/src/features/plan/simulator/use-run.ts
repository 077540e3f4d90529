import type { Report } from "@usher/simulator";
import { api, type Run, type RunSettings } from "../../../api/simulation.ts";
import { type Task, useTask } from "../../../api/use-task.ts";

export type FinishedRun = Run & { report: Report };

/** Its id is found as soon as it has started. */
export interface RunControl extends Task<FinishedRun, Pick<Run, "id">> {
  run: FinishedRun | undefined;
}

/** Starts the run for these settings, or finds it started already, and follows it. Leaving stops it for nobody else. */
export function useRun(settings: RunSettings): RunControl {
  const task = useTask<FinishedRun, Pick<Run, "id">>(
    ["simulation", "run", settings],
    ({ signal, headers }) => api.runs.$post({ json: settings, query: {} }, { headers, init: { signal } }),
    { gcTime: 0 },
  );
  return { ...task, run: task.answer };
}
