import type { Trace } from "@usher/engine";
import { chosenRows } from "./explain-choice.ts";
import { type Replayed, replay, type Story } from "./replay.ts";
import { tabulate } from "./request-table.ts";
import { type RequestResult, resultAt } from "./result-table.ts";
import type { Scenario } from "./scenario.ts";
import { type Stored, setupOf } from "./setup.ts";
import { type Summary, summarise } from "./summary.ts";

export interface SimulationResult extends RequestResult {
  trace?: Trace;
  /** With the trace, where jobs wait. */
  story?: Story;
}

export interface SimulationAnswer {
  /** One for each request, in input order. */
  results: SimulationResult[];
  summary: Summary;
}

export function answerAt({ results, traces, stories }: Replayed, row: number): SimulationResult {
  const trace = traces.get(row);
  if (trace === undefined) return resultAt(results, row);
  return { ...resultAt(results, row), trace, ...(results.waiting && { story: stories.get(row) }) };
}

/** Runs a validated scenario whole. For a large one, use `replay` and read its tables. */
export function simulate(scenario: Scenario, stored: Stored): SimulationAnswer {
  const table = tabulate(scenario.requests);
  const setup = setupOf(scenario, stored);
  const replayed = replay(table, setup, { explain: chosenRows(scenario.explain) });
  return {
    results: Array.from({ length: table.count }, (_, row) => answerAt(replayed, row)),
    summary: summarise(table, setup.pools, replayed),
  };
}
