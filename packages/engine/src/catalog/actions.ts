import type { ActionKind } from "../model/rule.ts";

export const ACTION_KINDS = [
  "Cascade",
  "RoundRobin",
  "WeightedRoundRobin",
  "Prefer",
  "SendTo",
  "KeepOff",
  "Deny",
  "Throttle",
] as const satisfies readonly ActionKind[];

/** Strongest first: a stronger kind wins whatever its rule's priority. */
export const DISTRIBUTIONS = ["Cascade", "WeightedRoundRobin", "RoundRobin"] as const;

export const THROTTLE_DEFAULTS = { maxPerSecond: 100, maxHoldSeconds: 5 } as const;
