import { freeSeats, type Locale, type PoolName, type Server, usedSeats } from "@usher/engine";
import { messages } from "../messages.ts";
import type { LiveState, Outcome } from "../state/live-state.ts";
import type { Observation } from "../state/observation.ts";
import { serverKey } from "../state/pool-state.ts";
import type { InForce } from "../state/turn.ts";
import { drainsOf } from "./drains.ts";

export interface ServerStats extends Server {
  free: number;
  /** Seats promised or in use beyond the total. */
  shortfall: number;
  /** Why it is unhealthy. */
  problem?: string;
  /** ISO 8601. */
  polledAt?: string;
  /** Whether that poll is too old to trust. */
  stale?: boolean;
  /** The rule that keeps every new job off it. */
  drainedBy?: string;
}

export interface PoolStats extends PoolName {
  servers: ServerStats[];
}

export interface Stats {
  pools: PoolStats[];
  decisions: Record<Outcome, number>;
}

export function shortfallOf(server: Server): number {
  return Math.max(0, usedSeats(server) - server.total);
}

function problemOf(observation: Observation | undefined, locale: Locale): string {
  if (observation === undefined) return messages[locale].markedUnhealthy;
  return observation.problem?.[locale] ?? messages[locale].stalePoll;
}

export function statsOf(state: LiveState, { pools, policy }: InForce, now: number, locale: Locale): Stats {
  return {
    pools: pools.map((inventory) => {
      const { name, ledger, observations } = state.poolOf(inventory);
      const drains = drainsOf(policy, inventory, now);
      const servers = ledger.servers.map((server, index) => {
        const observation = observations.get(serverKey(server));
        return {
          ...server,
          free: freeSeats(server),
          shortfall: shortfallOf(server),
          problem: server.healthy ? undefined : problemOf(observation, locale),
          polledAt: observation && new Date(observation.at).toISOString(),
          stale: observation && now > observation.staleAt,
          drainedBy: drains[index],
        };
      });
      return { ...name, servers };
    }),
    decisions: { ...state.outcomes },
  };
}
