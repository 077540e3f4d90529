import { type PoolName, poolLabel } from "@usher/engine";
import type { Basis } from "../basis.ts";
import { replayUsage } from "../usage/replay-usage.ts";
import type { GroupReplay } from "./pool-trials.ts";

/** As Usage reports it. */
export interface PoolUse {
  peak: number;
  hoursFull: number;
  users: number;
}

export function useByPool({ conditions }: Basis, played: GroupReplay): (pool: PoolName) => PoolUse {
  const rows = new Map(replayUsage({ ...conditions, ...played }).by.pool.map((row) => [row.name, row]));
  return (pool) => {
    const { peak = 0, hoursFull = 0, users = 0 } = rows.get(poolLabel(pool)) ?? {};
    return { peak, hoursFull, users };
  };
}
