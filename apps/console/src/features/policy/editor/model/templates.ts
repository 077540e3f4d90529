import { addressOf, CANDIDATE, type CascadeStep, type FactName, type Operator, type Pool } from "@usher/engine";
import type { LooseAction } from "./action-values.ts";
import type { Comparison, DraftValue } from "./comparison.ts";
import type { LooseDocument } from "./rule-draft.ts";

export const TEMPLATE_NAMES = [
  "prepaid-first",
  "spread-evenly",
  "spread-by-size",
  "drain-server",
  "shed-load",
  "deny-login-node",
  "pace-burst",
  "cap-user-seats",
  "cap-group",
  "fair-shares",
  "leave-for-desktops",
  "big-jobs-at-night",
  "metered-after-15-minutes",
  "metered-budget",
  "project-budget",
  "user-quota",
] as const;
export type TemplateName = (typeof TEMPLATE_NAMES)[number];

/** Ahead of the default, so that an ordinary SendTo cannot end the pass first. */
const GUARD_PRIORITY = 10;

function compare(fact: FactName, op: Operator, value?: DraftValue): Comparison {
  return { type: "compare", fact, op, value };
}

function rule(items: Comparison[], ...then: LooseAction[]): LooseDocument {
  return { when: { type: "allOf", items }, then };
}

/** A rule that refuses jobs, holds them back or keeps them off servers. */
function guard(items: Comparison[], ...then: LooseAction[]): LooseDocument {
  return { ...rule(items, ...then), priority: GUARD_PRIORITY };
}

/** The pool on which a choice of server matters most: one with both prepaid and metered seats. */
function examplePool(inventory: readonly Pool[]): Pool | undefined {
  // Templates take their numbers from the pool's own seats.
  const pools = inventory.filter(({ servers }) => servers.every(({ total }) => total !== undefined));
  const isMixed = ({ servers }: Pool): boolean => new Set(servers.map((each) => each.costPerSeatHour > 0)).size > 1;
  return pools.find(isMixed) ?? pools.find(({ servers }) => servers.length > 1) ?? pools[0];
}

function cheapestFirst(pool: Pool | undefined): CascadeStep[] {
  const targets = pool?.servers.toSorted((a, b) => a.costPerSeatHour - b.costPerSeatHour).map(addressOf);
  return targets?.length ? targets : ["", ""];
}

/** In whole seats, and at least one. */
function partOfPool(pool: Pool | undefined, percent: number): number {
  const seats = pool?.servers.reduce((sum, { total = 0 }) => sum + total, 0) ?? 0;
  return Math.max(1, Math.round((seats * percent) / 100));
}

/** Filled in from the inventory. Whom to deny or cap, what to drain and how much to spend are left blank, since a guess could do harm. */
export function fillTemplate(name: TemplateName, pools: readonly Pool[]): LooseDocument {
  const pool = examplePool(pools);
  const feature = compare("feature", "eq", pool?.feature);
  const isMetered = compare("serverCostPerSeatHour", "gt", 0);
  const keepOffMatched: LooseAction = { kind: "KeepOff", params: { target: CANDIDATE } };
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
      return guard([compare("serverSaturationPct", "gte", 95)], keepOffMatched);
    case "deny-login-node":
      return guard([compare("clientHost", "matches")], { kind: "Deny" });
    case "pace-burst":
      return rule([feature], { kind: "Throttle", params: { maxPerSecond: 10, maxHoldSeconds: 5 } });
    case "cap-user-seats":
      return guard([feature], { kind: "Limit", params: { seats: 8, per: "user" } });
    case "cap-group":
      return guard([feature, compare("userGroups", "containsAny", [])], { kind: "Limit", params: { pct: 30 } });
    case "fair-shares":
      return guard([feature], { kind: "Limit", params: { pct: 25, per: "project", borrow: true } });
    case "leave-for-desktops":
      return guard([feature, compare("poolFreeSeatsAfter", "lt", partOfPool(pool, 10))], { kind: "Wait" });
    case "big-jobs-at-night": {
      const isBig = compare("seatsRequested", "gte", Math.max(2, partOfPool(pool, 25)));
      return guard([feature, isBig, compare("timeOfDay", "between", ["08:00", "18:00"])], { kind: "Wait" });
    }
    case "metered-after-15-minutes": {
      const metered = pool?.servers.filter(({ costPerSeatHour }) => costPerSeatHour > 0).map(addressOf);
      const keepOffs = (metered?.length ? metered : [""]).map(
        (target): LooseAction => ({ kind: "KeepOff", params: { target } }),
      );
      return guard([feature, compare("minutesWaited", "lt", 15)], ...keepOffs);
    }
    case "metered-budget":
      return guard([compare("serverCostThisMonth", "gte"), isMetered], keepOffMatched);
    case "project-budget":
      return guard([compare("projectCostThisMonth", "gte"), isMetered], keepOffMatched);
    case "user-quota":
      return guard([feature, compare("userSeatHoursThisMonth", "gte")], { kind: "Wait" });
  }
}
