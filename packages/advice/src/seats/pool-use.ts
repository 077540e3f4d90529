import { HOUR_MS, NOBODY, ownSeats, usedSeats } from "@usher/engine";
import { isAdmitted, textAt, usedMsAt } from "@usher/simulator";
import type { PoolInGroup } from "../site.ts";
import { PoolLoad } from "../usage/pool-load.ts";
import type { GroupReplay } from "./pool-trials.ts";

/** As Usage reports it. */
export interface PoolUse {
  peak: number;
  hoursFull: number;
  users: number;
}

export function useOf({ table, pool, rows, seatsAt }: PoolInGroup, played: GroupReplay): PoolUse {
  const { results, endMs } = played;
  const load = new PoolLoad({ from: 0, to: endMs });
  const users = new Set<string>();
  for (const row of rows) {
    if (!isAdmitted(results, row)) continue;
    const admittedMs = (table.atMs[row] as number) + (results.waitedMs[row] as number);
    load.add("", seatsAt(row), admittedMs, (results.startMs[row] as number) + usedMsAt(played, row));
    users.add(textAt(table, table.user, row));
  }
  for (const server of users.size > 0 ? pool.servers : []) {
    load.addIssued("", ownSeats(server));
    load.add("", usedSeats(server), 0, endMs);
  }
  users.delete(NOBODY);
  const { peak = 0, fullMs = 0 } = load.finish()[0] ?? {};
  return { peak, hoursFull: fullMs / HOUR_MS, users: users.size };
}
