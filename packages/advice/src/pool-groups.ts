import { type Pool, PoolMap } from "@usher/engine";
import { poolCodeAt, type RequestTable, textAt } from "@usher/simulator";
import { jobLeaders } from "./request-rows.ts";

/** Pools that jobs of several licences tie together. What happens in one group changes nothing in another. */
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

function poolPositions(table: RequestTable, pools: readonly Pool[]): Int32Array {
  const byName = new PoolMap<number>();
  for (const [position, pool] of pools.entries()) byName.set(pool, position);
  const byCode = new Map<number, number>();
  const positions = new Int32Array(table.count);
  for (let row = 0; row < table.count; row++) {
    const code = poolCodeAt(table, row);
    let position = byCode.get(code);
    if (position === undefined) {
      const name = { vendor: textAt(table, table.vendor, row), feature: textAt(table, table.feature, row) };
      position = byName.get(name) ?? -1;
      byCode.set(code, position);
    }
    positions[row] = position;
  }
  return positions;
}

export function groupPools(table: RequestTable, pools: readonly Pool[]): GroupedPools {
  const poolAt = poolPositions(table, pools);
  // A forest of pools. The place after the last stands for every unknown pool.
  const parents = Uint32Array.from({ length: pools.length + 1 }, (_, position) => position);
  function root(row: number): number {
    let position = poolAt[row] === -1 ? pools.length : (poolAt[row] as number);
    while (parents[position] !== position) {
      parents[position] = parents[parents[position] as number] as number;
      position = parents[position] as number;
    }
    return position;
  }

  // A job that never ends is paid for until the last pool falls quiet, which ties them all.
  const isMetered = pools.map(({ servers }) => servers.some(({ costPerSeatHour }) => costPerSeatHour > 0));
  const tiesAll = table.durationMs.some((ms, row) => ms === Infinity && isMetered[poolAt[row] as number]);
  const leaders = tiesAll ? new Uint32Array(table.count) : jobLeaders(table);
  for (let row = 0; row < table.count; row++) {
    if (leaders[row] !== row) parents[root(row)] = root(leaders[row] as number);
  }

  const members = new Map<number, { positions: Set<number>; rows: number[] }>();
  for (let row = 0; row < table.count; row++) {
    let group = members.get(root(row));
    if (group === undefined) {
      group = { positions: new Set(), rows: [] };
      members.set(root(row), group);
    }
    group.positions.add(poolAt[row] as number);
    group.rows.push(row);
  }
  const groups = Array.from(members.values(), ({ positions, rows }) => ({
    pools: [...positions].sort((a, b) => a - b).flatMap((position) => pools[position] ?? []),
    rows: Uint32Array.from(rows),
  }));
  return { groups, poolAt };
}
