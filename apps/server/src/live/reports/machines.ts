import { addressOf, usedSeats } from "@usher/engine";
import { paced } from "../../http/pace.ts";
import type { LiveView } from "../state/commit-group.ts";
import { idleSeats } from "../state/observation.ts";
import { hasOwnSeats } from "./counted-servers.ts";
import { drainsUnder } from "./drains.ts";

/** One host, over all the pools and ports that it serves. */
export interface Machine {
  seatsInUse: number;
  /** The pools in which a new job can still land on it. */
  openPools: number;
}

/** By host, in lower case. */
export async function findMachines({ state, inForce, now }: LiveView): Promise<Map<string, Machine>> {
  const drains = await drainsUnder(inForce.policy);
  const machines = new Map<string, Machine>();
  for await (const pool of paced(inForce.pools)) {
    const drainedBy = drains.ruleIds(pool, now);
    for (const [index, server] of state.pool(pool).ledger.servers.entries()) {
      const machine = machines.get(server.host.toLowerCase()) ?? { seatsInUse: 0, openPools: 0 };
      machines.set(server.host.toLowerCase(), machine);
      const idle = idleSeats(state.polled(pool, addressOf(server))?.observation.counts?.reservations);
      if (hasOwnSeats(pool, server)) machine.seatsInUse += Math.max(0, usedSeats(server) - idle);
      if (drainedBy[index] === undefined) machine.openPools++;
    }
  }
  return machines;
}
