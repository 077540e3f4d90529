import { keepPreviousData, skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ScenarioInput, SimulationAnswer, SimulationResult } from "@usher/simulator";
import { API_ROOT, apiFetch } from "../../../api/client.ts";
import type { Scenario } from "./setup.ts";
import type { TriedDraft } from "./tried-draft.ts";

interface RunInput {
  scenario: Scenario;
  draft?: TriedDraft;
}

export interface Run extends RunInput, SimulationAnswer {
  /** With the saved rules alone, where there is a draft to leave out. */
  withoutDraft?: SimulationAnswer;
}

export interface Explained {
  run: Run;
  index: number;
  result: SimulationResult & Required<Pick<SimulationResult, "trace">>;
  /** It would be another if nobody in particular held the seats that are in use. */
  dependsOnHolders: boolean;
}

/** One request of a run, with what it was answered. */
export interface DryRunRequest {
  scenario: Scenario;
  index: number;
  result: SimulationResult;
}

function differ(one: SimulationResult, other: SimulationResult | undefined): boolean {
  return (["outcome", "server", "startMs"] as const).some((key) => one[key] !== other?.[key]);
}

/** The requests whose answer or start the draft changes. */
export function changedByDraft({ results, withoutDraft }: Run): number[] {
  return withoutDraft
    ? results.flatMap((result, index) => (differ(result, withoutDraft.results[index]) ? index : []))
    : [];
}

async function simulate(body: ScenarioInput, signal: AbortSignal): Promise<SimulationAnswer> {
  const headers = { "Content-Type": "application/json" };
  const response = await apiFetch(`${API_ROOT}/simulate`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
    signal,
  });
  return response.json();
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
          const { scenario, draft } = input;
          const [answer, withoutDraft] = await Promise.all([
            simulate({ ...scenario, edits: draft?.edits }, signal),
            draft && simulate(scenario, signal),
          ]);
          return { ...input, ...answer, withoutDraft };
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
          const scenario = { ...run.scenario, edits: run.draft?.edits };
          const [{ results }, alone] = await Promise.all([
            simulate({ ...scenario, explain: [index] }, signal),
            scenario.heldNow && !scenario.waiting ? simulate({ ...scenario, heldNow: false }, signal) : undefined,
          ]);
          const result = results[index] as Explained["result"];
          return { run, index, result, dependsOnHolders: alone !== undefined && differ(result, alone.results[index]) };
        }
      : skipToken,
  });
}
