import { requestAt } from "@usher/simulator";
import type { Basis } from "./basis.ts";

const REQUESTS_IN_PIECE = 2000;

/** The basis as JSON for `POST /simulate`, in pieces. It leaves nothing to the store or the clock. */
export function* writeScenario({ workload: { table, profile }, set, conditions }: Basis): Generator<string> {
  const { rules, reservations, lists, pools } = set;
  const start = new Date(conditions.start).toISOString();
  const { estimatedDurations, missingFacts, coverage } = profile;
  const history = { start, estimatedDurations, missingFacts, coverage };
  const settings = { ...conditions, ...history, waiting: true, rules, reservations, lists, pools };
  yield `${JSON.stringify(settings).slice(0, -1)},"requests":[`;
  for (let first = 0; first < table.count; first += REQUESTS_IN_PIECE) {
    const length = Math.min(REQUESTS_IN_PIECE, table.count - first);
    const lines = Array.from({ length }, (_, offset) => JSON.stringify(requestAt(table, first + offset)));
    yield `${first === 0 ? "" : ","}\n${lines.join(",\n")}`;
  }
  yield "\n]}\n";
}
