import { type CompiledRule, leavesIn, type Policy, type Pool } from "@usher/engine";
import { rowsReached } from "../matching/drawn-rows.ts";
import { listRows } from "../matching/row-set.ts";
import { isOutside, type RequestTable } from "../request-table.ts";
import type { Setup } from "../setup.ts";
import type { GroupedPools } from "./pool-groups.ts";

/** Where, in one group, a change of the policy can first be felt: everywhere, or at these arrivals, in rising order. */
export type Reach = "everywhere" | number[];

function isSameJson(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** Whether a replay under one can start from the results of a replay under the other. */
export function isComparable(earlier: Setup, setup: Setup): boolean {
  const conditions = ({ policy, start, events, maxRetries, waiting, overtakeMs, held, pools }: Setup): unknown => [
    [policy.timeZone, start, events, maxRetries, waiting, overtakeMs, held],
    pools.map(({ servers }) => servers.length),
  ];
  return isSameJson(conditions(earlier), conditions(setup));
}

/** Those that only one of the policies has. A rule keeps its compiled form until it, or a list that it uses, changes. */
export function changedRules(earlier: Policy, policy: Policy): CompiledRule[] {
  const left = new Set(earlier.compiled);
  return [...policy.compiled.filter((rule) => !left.delete(rule)), ...left];
}

function reservationsOf({ reservationsByPool }: Policy, pool: Pool): unknown {
  return reservationsByPool
    .get(pool)
    ?.map(({ source, form }) => [source, leavesIn(form).map(({ members }) => members)]);
}

/** By group; nothing for one that the change cannot reach. */
export function reachOf(
  table: RequestTable,
  grouped: GroupedPools,
  earlier: Setup,
  setup: Setup,
): (Reach | undefined)[] {
  const hasChanged = (position: number): boolean => {
    const pool = setup.pools[position] as Pool;
    return !(
      isSameJson(pool, earlier.pools[position]) &&
      isSameJson(reservationsOf(setup.policy, pool), reservationsOf(earlier.policy, pool))
    );
  };
  const reach = grouped.groups.map(({ pools }): Reach | undefined =>
    pools.some(hasChanged) ? "everywhere" : undefined,
  );

  const changed = changedRules(earlier.policy, setup.policy);
  const bindsDesktops = changed.some((rule) => rule.bindsDesktops);
  const rows = rowsReached(
    table,
    setup.pools,
    grouped.poolAt,
    changed.map(({ form }) => form),
  );
  for (const row of listRows(rows)) {
    const group = grouped.groupAt[row] as number;
    if ((isOutside(table, row) && !bindsDesktops) || reach[group] === "everywhere") continue;
    reach[group] ??= [];
    reach[group].push(grouped.arrivalAt[row] as number);
  }
  return reach.map((each) => (Array.isArray(each) ? each.sort((a, b) => a - b) : each));
}
