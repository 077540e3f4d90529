import type { Trace } from "@usher/engine";
import { chosenRows } from "./explain-choice.ts";
import { type Replayed, replay, type Story } from "./replay.ts";
import { tabulate } from "./request-table.ts";
import { type RequestResult, resultAt } from "./result-table.ts";
import type { Scenario } from "./scenario.ts";
import { type Stored, setupOf } from "./setup.ts";
import { type Summary, summarise } from "./summary.ts";

export interface SimulationResult extends RequestResult {
  /** Where a scenario has `explain`: how often the throttle told it to ask again, if ever. */
  deferrals?: number;
  trace?: Trace;
  story?: Story;
}

export interface SimulationAnswer {
  /** One for each request, in input order. */
  results: SimulationResult[];
  summary: Summary;
}

export function answerAt(replayed: Replayed, row: number, isExplaining: boolean): SimulationResult {
  const result: SimulationResult = resultAt(replayed.results, row);
  if (!isExplaining) return result;
  if (replayed.deferrals[row]) result.deferrals = replayed.deferrals[row];
  const [trace, story] = [replayed.traces.get(row), replayed.stories.get(row)];
  return { ...result, ...(trace && { trace }), ...(story && { story }) };
}

/** Runs a validated scenario whole. For a large one, use `replay` and read its tables. */
export function simulate(scenario: Scenario, stored: Stored): SimulationAnswer {
  const table = tabulate(scenario.requests);
  const setup = setupOf(scenario, stored);
  const replayed = replay(table, setup, { explain: chosenRows(scenario.explain) });
  return {
    results: Array.from({ length: table.count }, (_, row) => answerAt(replayed, row, Boolean(scenario.explain))),
    summary: summarise(table, setup.pools, replayed),
  };
}
