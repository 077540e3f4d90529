import type { RequestResult } from "@usher/simulator";
import type { Scenario } from "./setup.ts";
import type { Run } from "./use-dry-run.ts";

export interface Tally {
  /** Seats that landed, by `host:port`. */
  seats: Map<string, number>;
  outcomes: Map<RequestResult["outcome"], number>;
  longestHoldMs: number;
}

export function tally({ requests }: Scenario, results: readonly RequestResult[]): Tally {
  const sum: Tally = { seats: new Map(), outcomes: new Map(), longestHoldMs: 0 };
  for (const [index, { outcome, server, startMs = 0 }] of results.entries()) {
    const { seats = 1, atMs = 0 } = requests[index] ?? {};
    sum.outcomes.set(outcome, (sum.outcomes.get(outcome) ?? 0) + 1);
    if (server) sum.seats.set(server, (sum.seats.get(server) ?? 0) + seats);
    sum.longestHoldMs = Math.max(sum.longestHoldMs, startMs - atMs);
  }
  return sum;
}

/** The requests whose answer or start the draft changes. */
export function changedByDraft({ results, withoutDraft = results }: Run): number[] {
  return [...results.keys()].filter((index) =>
    (["outcome", "server", "startMs"] as const).some((key) => results[index]?.[key] !== withoutDraft[index]?.[key]),
  );
}
