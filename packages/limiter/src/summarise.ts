import type { TokenRequest, TokenResult } from "./simulate.ts";

/** Waits run from a request's first try to its grant; refused requests are not in them. */
export type Tally = { requests: number; refused: number; meanWaitMs: number; longestWaitMs: number };
export type TokenSummary = { total: Tally; users: (Tally & { user: string })[] };

/** Users come busiest first. */
export function summariseTokens(requests: readonly TokenRequest[], results: readonly TokenResult[]): TokenSummary {
  const total = emptyTally();
  const users = new Map<string, Tally>();
  requests.forEach(({ user, atMs }, index) => {
    const result = results[index] as TokenResult;
    const waitMs = result.outcome === "Granted" ? result.grantedAtMs - atMs : undefined;
    const tally = users.get(user) ?? emptyTally();
    users.set(user, tally);
    count(tally, waitMs);
    count(total, waitMs);
  });
  const rows = Array.from(users, ([user, tally]) => ({ user, ...tally }));
  return { total, users: rows.sort((a, b) => b.requests - a.requests) };
}

function emptyTally(): Tally {
  return { requests: 0, refused: 0, meanWaitMs: 0, longestWaitMs: 0 };
}

function count(tally: Tally, waitMs: number | undefined): void {
  tally.requests++;
  if (waitMs === undefined) {
    tally.refused++;
    return;
  }
  tally.meanWaitMs += (waitMs - tally.meanWaitMs) / (tally.requests - tally.refused);
  tally.longestWaitMs = Math.max(tally.longestWaitMs, waitMs);
}

function holdings(requests: readonly TokenRequest[], results: readonly TokenResult[]): [Float64Array, Float64Array] {
  const starts: number[] = [];
  const ends: number[] = [];
  results.forEach((result, index) => {
    if (result.outcome !== "Granted") return;
    starts.push(result.grantedAtMs);
    ends.push(result.grantedAtMs + (requests[index] as TokenRequest).durationMs);
  });
  return [Float64Array.from(starts).sort(), Float64Array.from(ends).sort()];
}

/** The most tokens in use during each `stepMs` from time 0, until the last one is back. Give it one category. */
export function tokensInUse(
  requests: readonly TokenRequest[],
  results: readonly TokenResult[],
  stepMs: number,
): number[] {
  const [starts, ends] = holdings(requests, results);
  const peaks: number[] = [];
  let started = 0;
  let ended = 0;
  const inUseAt = (time: number): number => {
    while ((starts[started] ?? Number.POSITIVE_INFINITY) <= time) started++;
    while ((ends[ended] ?? Number.POSITIVE_INFINITY) <= time) ended++;
    return started - ended;
  };
  for (let from = 0; ended < ends.length; from += stepMs) {
    let peak = inUseAt(from);
    while ((starts[started] ?? Number.POSITIVE_INFINITY) < from + stepMs) {
      peak = Math.max(peak, inUseAt(starts[started] as number));
    }
    peaks.push(peak);
  }
  return peaks;
}
