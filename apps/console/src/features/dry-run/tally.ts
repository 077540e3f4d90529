import type { SimulationResult } from "@usher/simulator";
import type { Scenario } from "./setup.ts";
import type { Run } from "./use-dry-run.ts";

/** What a job is told. One that is deferred keeps its seats and asks again, so it may still start. */
export type Answer = SimulationResult["outcome"];

export interface Tally {
  /** The most seats that the run held at once, by `host:port`. */
  seats: Map<string, number>;
  answers: Map<Answer, number>;
  /** Of the jobs that a throttle held and did not defer. */
  longestHoldMs: number;
  waitedCount: number;
  longestWaitMs: number;
}

export function answerTo({ outcome, deferrals }: SimulationResult): Answer {
  return outcome === "Admitted" && deferrals ? "ThrottleDeferred" : outcome;
}

/** From admission to start. */
export function heldMs({ startMs = 0, waitedMs = 0 }: SimulationResult, request: { atMs: number } | undefined): number {
  return Math.max(0, startMs - waitedMs - (request?.atMs ?? 0));
}

function peakSeats({ requests }: Scenario, results: readonly SimulationResult[]): Map<string, number> {
  const changes = results.flatMap(({ server, startMs = 0, waitedMs = 0 }, index) => {
    const { seats = 1, atMs = 0, durationMs = Number.MAX_SAFE_INTEGER } = requests[index] ?? {};
    if (server === undefined) return [];
    return [
      { server, atMs: atMs + waitedMs, seats },
      { server, atMs: startMs + durationMs, seats: -seats },
    ];
  });
  const [held, peaks] = [new Map<string, number>(), new Map<string, number>()];
  for (const { server, seats } of changes.sort((a, b) => a.atMs - b.atMs || a.seats - b.seats)) {
    const now = (held.get(server) ?? 0) + seats;
    held.set(server, now);
    peaks.set(server, Math.max(now, peaks.get(server) ?? 0));
  }
  return peaks;
}

export function tally(scenario: Scenario, results: readonly SimulationResult[]): Tally {
  const sum: Tally = {
    seats: peakSeats(scenario, results),
    answers: new Map(),
    longestHoldMs: 0,
    waitedCount: 0,
    longestWaitMs: 0,
  };
  for (const [index, result] of results.entries()) {
    const { waitedMs = 0 } = result;
    const answer = answerTo(result);
    sum.answers.set(answer, (sum.answers.get(answer) ?? 0) + 1);
    if (answer === "Admitted")
      sum.longestHoldMs = Math.max(sum.longestHoldMs, heldMs(result, scenario.requests[index]));
    if (waitedMs > 0) sum.waitedCount++;
    sum.longestWaitMs = Math.max(sum.longestWaitMs, waitedMs);
  }
  return sum;
}

const COMPARED = ["outcome", "server", "startMs", "deferrals"] as const;

/** The requests whose answer or start the draft changes. */
export function changedByDraft({ results, withoutDraft = results }: Run): number[] {
  return [...results.keys()].filter((index) =>
    COMPARED.some((key) => results[index]?.[key] !== withoutDraft[index]?.[key]),
  );
}
