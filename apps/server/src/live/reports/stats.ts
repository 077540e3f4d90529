import {
  addressAsIn,
  addressOf,
  type Draw,
  type Locale,
  type Outcome,
  type Pool,
  type PoolName,
  poolLabel,
  type Server,
  usedSeats,
} from "@usher/engine";
import type { IdleReservation } from "@usher/importers";
import { paced } from "../../http/pace.ts";
import { messages } from "../messages.ts";
import type { LiveView } from "../state/commit-group.ts";
import type { LiveState } from "../state/live-state.ts";
import { idleSeats, type Observation } from "../state/observation.ts";
import { type CountedNow, countedServers, hasOwnSeats } from "./counted-servers.ts";
import { drainsUnder } from "./drains.ts";
import { withDrawnPools } from "./drawn-pools.ts";
import { unknownSeats } from "./holders.ts";
import { findMachines, type Machine } from "./machines.ts";

export interface ServerStats extends CountedNow {
  /** Seats promised or in use beyond the total. */
  shortfall: number;
  /** Seats in use with no known holder. */
  unknownSeats: number;
  /** Seats that the licence server keeps idle for some, and counts as in use. */
  idleReservations?: readonly IdleReservation[];
  /** Why it is unhealthy. */
  problem?: string;
  /** ISO 8601. */
  polledAt?: string;
  /** Whether that poll is too old to trust. */
  stale?: boolean;
  /** The rule that keeps every new job off it. */
  drainedBy?: string;
  /** Beside `drainedBy`. The machine is drained once both of its counts are 0. */
  machine?: Machine;
}

export interface PoolStats extends PoolName {
  draws?: Draw[];
  servers: ServerStats[];
  /** Jobs that wait for it, in Usher or in a scheduler. */
  waiting: number;
}

export interface Stats {
  pools: PoolStats[];
  decisions: Record<Outcome, number>;
}

export interface PoolPage extends Stats {
  /** How many pools match; `pools` has the first of them, those that need attention first. */
  total: number;
  /** Of the whole inventory, whatever the search. */
  summary: { pools: number; needAttention: number; seats: number; inUse: number; waiting: number };
}

/** Jobs that wait in Usher or in a scheduler: for one pool, or for any. */
export type WaitingCount = (pool?: PoolName) => number;

/** Until the next poll, a job that was admitted to an idle reservation is counted both there and as itself. */
export function shortfall(state: LiveState, pool: PoolName, server: Server): number {
  const excess = usedSeats(server) - (server.total ?? Infinity);
  if (excess <= 0) return 0;
  return Math.max(0, excess - idleSeats(state.polled(pool, addressOf(server))?.observation.counts?.reservations));
}

export function whyUnhealthy(observation: Observation | undefined, locale: Locale): string {
  if (observation === undefined) return messages[locale].markedUnhealthy;
  return observation.problem?.[locale] ?? messages[locale].stalePoll;
}

async function describePools(
  view: LiveView,
  inventory: readonly Pool[],
  waiting: WaitingCount,
  locale: Locale,
): Promise<PoolStats[]> {
  const { state, inForce, now } = view;
  let machines: Map<string, Machine> | undefined;
  const drains = await drainsUnder(inForce.policy);
  const pools: PoolStats[] = [];
  for await (const listed of paced(inventory)) {
    const drainedBy = drains.ruleIds(listed, now);
    if (drainedBy.some(Boolean)) machines ??= await findMachines(view);
    const servers = countedServers(state, listed).map((server, index): ServerStats => {
      const observation = state.polled(listed, addressOf(server))?.observation;
      return Object.assign(server, {
        shortfall: shortfall(state, listed, server),
        unknownSeats: unknownSeats(state, listed, index),
        idleReservations: observation?.counts?.reservations,
        problem: server.healthy ? undefined : whyUnhealthy(observation, locale),
        polledAt: observation && new Date(observation.at).toISOString(),
        stale: observation && now > observation.staleAt,
        drainedBy: drainedBy[index],
        machine: drainedBy[index] === undefined ? undefined : machines?.get(server.host.toLowerCase()),
      });
    });
    pools.push({
      vendor: listed.vendor,
      feature: listed.feature,
      draws: listed.draws,
      servers,
      waiting: waiting(listed),
    });
  }
  return pools;
}

export async function allStats(view: LiveView, waiting: WaitingCount, locale: Locale): Promise<Stats> {
  const decisions = { ...view.state.outcomes };
  return { pools: await describePools(view, view.inForce.pools, waiting, locale), decisions };
}

export async function findPools(
  view: LiveView,
  waiting: WaitingCount,
  query: { search: string; pool?: string; limit: number },
  locale: Locale,
): Promise<PoolPage> {
  const { state, inForce, now } = view;
  const search = query.search.trim().toLowerCase();
  const isNamed = (name: string): boolean => name.toLowerCase().includes(search);
  const summary = { pools: inForce.pools.length, needAttention: 0, seats: 0, inUse: 0, waiting: waiting() };
  const [urgent, queued, others]: [Pool[], Pool[], Pool[]] = [[], [], []];

  const drains = await drainsUnder(inForce.policy);
  for await (const pool of paced(inForce.pools)) {
    const drainedBy = drains.ruleIds(pool, now);
    let needsAttention = false;
    for (const [index, server] of state.pool(pool).ledger.servers.entries()) {
      const isDraining = drainedBy[index] !== undefined && usedSeats(server) > 0;
      needsAttention ||= !server.healthy || shortfall(state, pool, server) > 0 || isDraining;
      if (!hasOwnSeats(pool, server)) continue;
      summary.seats += server.total;
      summary.inUse += usedSeats(server);
    }
    summary.needAttention += Number(needsAttention);
    if (
      search !== "" &&
      !isNamed(poolLabel(pool)) &&
      !pool.servers.some((server) => isNamed(addressAsIn(search, server)))
    )
      continue;
    (needsAttention ? urgent : waiting(pool) > 0 ? queued : others).push(pool);
  }
  const found =
    query.pool === undefined ? [...urgent, ...queued, ...others] : withDrawnPools(inForce.pools, query.pool);
  const pools = await describePools(view, found.slice(0, query.limit), waiting, locale);
  return { total: found.length, pools, summary, decisions: { ...state.outcomes } };
}
