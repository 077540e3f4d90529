import type { Policy, Pool } from "@usher/engine";
import { groupPools as groupForReplay, type RequestTable } from "@usher/simulator";
import { rowsWhere } from "./request-rows.ts";

/** Pools that are sized together. What happens in one group changes nothing in another. */
export interface PoolGroup {
  pools: Pool[];
  rows: Uint32Array;
}

export interface GroupedPools {
  /** Each row is in one group. Pools that nobody asks for are in none. */
  groups: PoolGroup[];
  /** For each row, its pool's position in the inventory, or -1. */
  poolAt: Int32Array;
}

export function groupPools(table: RequestTable, pools: readonly Pool[], policy: Policy): GroupedPools {
  const { groups: tied, groupAt, poolAt } = groupForReplay(table, pools, policy);
  const asked = new Set(poolAt);
  const poolsAt = (positions: Iterable<number>): Pool[] =>
    [...positions].filter((position) => asked.has(position)).map((position) => pools[position] as Pool);

  // A job that never ends is paid for until the last pool falls quiet, which ties them all.
  const isMetered = pools.map(({ servers }) => servers.some(({ costPerSeatHour }) => costPerSeatHour > 0));
  if (table.durationMs.some((ms, row) => ms === Infinity && isMetered[poolAt[row] as number])) {
    return { groups: [{ pools: poolsAt(pools.keys()), rows: rowsWhere(table, () => true) }], poolAt };
  }

  const rowsByGroup = tied.map((): number[] => []);
  for (let row = 0; row < table.count; row++) rowsByGroup[groupAt[row] as number]?.push(row);
  const groups = tied.map((group, at) => ({
    pools: poolsAt(group.pools),
    rows: Uint32Array.from(rowsByGroup[at] as number[]),
  }));
  return { groups: groups.filter(({ rows }) => rows.length > 0), poolAt };
}
