import { keepPreviousData, skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Trace } from "@usher/engine";
import type { RequestResult, ScenarioInput, SimulationAnswer } from "@usher/simulator";
import { API_ROOT, apiFetch } from "../../api/client.ts";
import type { Draft } from "./guess-request.ts";
import type { Scenario } from "./setup.ts";

export interface RunInput {
  scenario: Scenario;
  draft?: Draft & { replaces?: string };
}

export interface Run extends RunInput {
  results: RequestResult[];
  /** With the saved rules alone, where there is a draft to leave out. */
  withoutDraft?: RequestResult[];
}

export interface Explained {
  run: Run;
  index: number;
  trace: Trace;
}

async function simulate(body: ScenarioInput, signal: AbortSignal): Promise<SimulationAnswer["results"]> {
  const headers = { "Content-Type": "application/json" };
  const response = await apiFetch(`${API_ROOT}/simulate`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
    signal,
  });
  return (await response.json()).results;
}

// The last answer stays on screen while the next is on its way. None is kept after that: a trace can be large.
const FOLLOWING = { placeholderData: keepPreviousData, gcTime: 0, structuralSharing: false, retry: false } as const;

/** Runs the scenario on the server, over the saved rules, with the draft and without it. */
export function useRun(input: RunInput | undefined): UseQueryResult<Run> {
  return useQuery({
    ...FOLLOWING,
    queryKey: ["dry-run", input],
    queryFn: input
      ? async ({ signal }): Promise<Run> => {
          const { scenario, draft } = input;
          const [results, withoutDraft] = await Promise.all([
            simulate({ ...scenario, draft }, signal),
            draft && simulate(scenario, signal),
          ]);
          return { ...input, results, withoutDraft };
        }
      : skipToken,
  });
}

/** Apart from the run, so that the bars do not wait for the trace of every rule. */
export function useExplained(run: Run | undefined, index: number): UseQueryResult<Explained> {
  return useQuery({
    ...FOLLOWING,
    queryKey: ["dry-run-trace", run?.scenario, run?.draft, index],
    queryFn: run
      ? async ({ signal }): Promise<Explained> => {
          const results = await simulate({ ...run.scenario, draft: run.draft, explain: [index] }, signal);
          return { run, index, trace: results[index]?.trace as Trace };
        }
      : skipToken,
  });
}
