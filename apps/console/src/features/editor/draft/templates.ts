import { addressOf, CANDIDATE, type CascadeStep, type FactName, type Operator, type Pool } from "@usher/engine";
import type { LooseAction } from "./action-draft.ts";
import type { Comparison, DraftValue } from "./comparison.ts";
import type { LooseDocument } from "./draft.ts";

export const TEMPLATE_NAMES = [
  "prepaid-first",
  "spread-evenly",
  "spread-by-size",
  "drain-server",
  "shed-load",
  "deny-login-node",
  "pace-burst",
  "cap-user-seats",
] as const;
export type TemplateName = (typeof TEMPLATE_NAMES)[number];

/** Ahead of the default, so that an ordinary SendTo cannot end the pass first. */
const GUARD_PRIORITY = 10;

function compare(fact: FactName, op: Operator, value?: DraftValue): Comparison {
  return { type: "compare", fact, op, value };
}

function rule(items: Comparison[], action: LooseAction): LooseDocument {
  return { when: { type: "allOf", items }, then: [action] };
}

/** A rule that refuses jobs or keeps them off servers. */
function guard(items: Comparison[], action: LooseAction): LooseDocument {
  return { ...rule(items, action), priority: GUARD_PRIORITY };
}

/** The pool on which a choice of server matters most: one with both prepaid and metered seats. */
function examplePool(pools: readonly Pool[]): Pool | undefined {
  const isMixed = ({ servers }: Pool): boolean => new Set(servers.map((each) => each.costPerSeatHour > 0)).size > 1;
  return pools.find(isMixed) ?? pools.find(({ servers }) => servers.length > 1) ?? pools[0];
}

function cheapestFirst(pool: Pool | undefined): CascadeStep[] {
  const targets = pool?.servers.toSorted((a, b) => a.costPerSeatHour - b.costPerSeatHour).map(addressOf);
  return targets?.length ? targets : ["", ""];
}

/** Filled in from the inventory. Whom to deny and what to drain are left blank, since a guess could do harm. */
export function templateOf(name: TemplateName, pools: readonly Pool[]): LooseDocument {
  const pool = examplePool(pools);
  const feature = compare("feature", "eq", pool?.feature);
  const keepOffAll: LooseAction = { kind: "KeepOff", params: { target: CANDIDATE } };
  switch (name) {
    case "prepaid-first":
      return rule([feature], { kind: "Cascade", params: { servers: cheapestFirst(pool) } });
    case "spread-evenly":
      return rule([feature], { kind: "RoundRobin" });
    case "spread-by-size": {
      const servers = pool?.servers.map((server) => ({ target: addressOf(server), weight: server.total }));
      return rule([feature], { kind: "WeightedRoundRobin", params: { servers } });
    }
    case "drain-server":
      return guard([], { kind: "KeepOff" });
    case "shed-load":
      return guard([compare("serverSaturationPct", "gte", 95)], keepOffAll);
    case "deny-login-node":
      return guard([compare("clientHost", "matches")], { kind: "Deny" });
    case "pace-burst":
      return rule([feature], { kind: "Throttle", params: { maxPerSecond: 10, maxHoldSeconds: 5 } });
    case "cap-user-seats":
      // With every server kept off the answer is NoCapacity, on which a job waits. On a Deny it would fail.
      return guard([feature, compare("userSeats", "gt", 8)], keepOffAll);
  }
}

/** `wanted`, or `wanted-2` and so on if that is taken. */
export function freeId(wanted: string, taken: ReadonlySet<string>): string {
  let id = wanted;
  for (let count = 2; taken.has(id); count++) id = `${wanted}-${count}`;
  return id;
}
