import { compilePolicy, PoolLedger, PoolMap } from "@usher/engine";
import { makePools, makeRequests, START, TIME_ZONE } from "../workloads.ts";
import type { Case } from "./peer-facts.ts";

const STEP_MS = 10;

/** Requests to busy pools, each parsed from JSON as it would arrive. */
export function makeCases(count: number): Case[] {
  const policy = compilePolicy({ rules: [], timeZone: TIME_ZONE });
  const ledgers = new PoolMap<PoolLedger>();
  for (const pool of makePools({ isBusy: true })) ledgers.set(pool, new PoolLedger(pool));
  return makeRequests(count).map((drawn, index) => {
    const request = JSON.parse(JSON.stringify(drawn));
    const now = Date.parse(START) + index * STEP_MS;
    return { request, now, situation: (ledgers.get(request) as PoolLedger).situation(policy, request, now) };
  });
}

/** Answers a second, over as many of the cases as fit in the time. */
export function rateOf(answer: (asked: Case) => unknown, cases: readonly Case[], forMs: number): number {
  const start = performance.now();
  let done = 0;
  // Batches grow, so that reading the clock costs a fast contestant nothing and a slow one still stops in time.
  for (let batch = 4; performance.now() - start < forMs; batch = Math.min(batch * 2, 1_024)) {
    for (const end = done + batch; done < end; done++) answer(cases[done % cases.length] as Case);
  }
  return (done * 1_000) / (performance.now() - start);
}

const WARM_UP_CALLS = 15_000;

/** A peer compiles functions for its rules, and reaches its full speed only after many calls of each. */
export function warmUp(answer: (asked: Case) => unknown, cases: readonly Case[]): void {
  for (let calls = 0; calls < WARM_UP_CALLS; calls++) answer(cases[calls % cases.length] as Case);
}
