import type { ActionKind } from "../model/rule.ts";

export interface ActionTraits {
  /** `places` picks among the servers that are left; `narrows` takes servers away; `refuses` stops the request. */
  effect: "places" | "narrows" | "refuses" | "paces";
  /** Rules of a larger priority number do not run after it. */
  endsPass: boolean;
  /** Its target may be `@candidate`. */
  takesCandidate: boolean;
  /** What a parameter means when it is left out. */
  defaults: Readonly<Record<string, string | number | boolean>>;
}

export const THROTTLE_DEFAULTS = { maxPerSecond: 100, maxHoldSeconds: 5 } as const;
export const LIMIT_DEFAULTS = { per: "all", borrow: false } as const;

// biome-ignore format: one action a line reads as a table
export const ACTIONS: Readonly<Record<ActionKind, ActionTraits>> = {
  Cascade: { effect: "places", endsPass: false, takesCandidate: false, defaults: {} },
  RoundRobin: { effect: "places", endsPass: false, takesCandidate: false, defaults: {} },
  WeightedRoundRobin: { effect: "places", endsPass: false, takesCandidate: false, defaults: {} },
  Prefer: { effect: "places", endsPass: false, takesCandidate: true, defaults: {} },
  SendTo: { effect: "narrows", endsPass: true, takesCandidate: false, defaults: {} },
  KeepOff: { effect: "narrows", endsPass: false, takesCandidate: true, defaults: {} },
  Deny: { effect: "refuses", endsPass: true, takesCandidate: false, defaults: {} },
  Throttle: { effect: "paces", endsPass: false, takesCandidate: false, defaults: THROTTLE_DEFAULTS },
  Wait: { effect: "refuses", endsPass: false, takesCandidate: false, defaults: {} },
  Limit: { effect: "refuses", endsPass: false, takesCandidate: false, defaults: LIMIT_DEFAULTS },
};

export const ACTION_KINDS = Object.keys(ACTIONS) as readonly ActionKind[];

/** Strongest first: a stronger kind wins whatever its rule's priority. */
export const DISTRIBUTIONS = ["Cascade", "WeightedRoundRobin", "RoundRobin"] as const;
