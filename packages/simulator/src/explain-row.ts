import type { Trace } from "@usher/engine";
import { replay, type Story } from "./replay.ts";
import type { RequestTable } from "./request-table.ts";
import type { Setup } from "./setup.ts";

export interface ExplainedRow {
  /** The decision on arrival. An outside request has none. */
  trace?: Trace;
  story: Story;
}

export function explainRow(table: RequestTable, setup: Setup, row: number): ExplainedRow {
  const { traces, stories } = replay(table, setup, { untilRow: row, explain: (other) => other === row });
  return { trace: traces.get(row), story: stories.get(row) as Story };
}
