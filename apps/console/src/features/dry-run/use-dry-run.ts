import { keepPreviousData, skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ScenarioInput, SimulationResult } from "@usher/simulator";
import { API_ROOT, apiFetch } from "../../api/client.ts";
import type { Scenario } from "./setup.ts";
import type { TriedDraft } from "./tried-draft.ts";

export interface RunInput {
  scenario: Scenario;
  draft?: TriedDraft;
}

export interface Run extends RunInput {
  results: SimulationResult[];
  /** With the saved rules alone, where there is a draft to leave out. */
  withoutDraft?: SimulationResult[];
}

export interface Explained {
  run: Run;
  index: number;
  result: SimulationResult & Required<Pick<SimulationResult, "trace">>;
}

async function simulate(body: ScenarioInput, signal: AbortSignal): Promise<SimulationResult[]> {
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
    queryKey: ["dry-run", input?.scenario, input?.draft?.edits],
    queryFn: input
      ? async ({ signal }): Promise<Run> => {
          const { draft } = input;
          // Asking for an explanation, even of no request, has the deferrals counted.
          const scenario = { ...input.scenario, explain: [] };
          const [results, withoutDraft] = await Promise.all([
            simulate({ ...scenario, edits: draft?.edits }, signal),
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
    queryKey: ["dry-run-trace", run?.scenario, run?.draft?.edits, index],
    queryFn: run
      ? async ({ signal }): Promise<Explained> => {
          const results = await simulate({ ...run.scenario, edits: run.draft?.edits, explain: [index] }, signal);
          return { run, index, result: results[index] as Explained["result"] };
        }
      : skipToken,
  });
}
