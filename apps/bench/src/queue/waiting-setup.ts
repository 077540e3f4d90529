import { compilePolicy, type Pool, type Rule } from "@usher/engine";
import type { Setup } from "@usher/simulator";
import { START, TIME_ZONE } from "../workloads.ts";

export function waitingSetup(rules: Rule[], pools: Pool[], overtakeMs?: number): Setup {
  const policy = compilePolicy({ rules, timeZone: TIME_ZONE });
  return { policy, pools, start: Date.parse(START), events: [], maxRetries: 3, waiting: true, overtakeMs };
}
