import { countedName, limitsCounting } from "../decide/limits.ts";
import type { Policy } from "../decide/policy.ts";
import type { ServerState } from "../model/pool.ts";
import {
  BY_RESERVATION,
  BY_USER,
  type LimitsEnforced,
  type SeatRequest,
  type Situation,
  type Spent,
} from "../model/request.ts";
import { SeatCounts } from "./seat-counts.ts";

/** What one decision read, as plain JSON, less what the inventory already says. With the policy and the time, it replays the decision. */
export interface PackedSituation {
  /** For each server in turn: total, consumed, reserved, and 1 if it was healthy. */
  counts: number[];
  userSeatsHeld: number;
  recentRequests: number;
  lastRoundRobin?: string;
  /** Seats charged to each reservation, by id. */
  charged?: Record<string, number>;
  /** Seats counted with this request under each `Limit`, by its scope. */
  underLimits?: Record<string, number>;
  minutesWaited?: number;
  limits?: LimitsEnforced;
  /** Where a rule tests any: the user's and the project's seat-hours, the project's cost, and each server's. */
  spent?: number[];
  /** The same of each pool that the request's own draws on, with the seats that it asks there. */
  drawn?: (PackedSituation & { feature: string; seats: number })[];
}

function nonZero(counts: [string, number][] | undefined): Record<string, number> | undefined {
  const kept = counts?.filter(([, seats]) => seats !== 0);
  return kept?.length ? Object.fromEntries(kept) : undefined;
}

export function packSituation(
  policy: Policy,
  request: SeatRequest,
  situation: Situation,
  now: number,
): PackedSituation {
  const { servers, held, spent } = situation;
  const counts: number[] = [];
  for (const server of servers) counts.push(server.total, server.consumed, server.reserved, server.healthy ? 1 : 0);
  return {
    counts,
    userSeatsHeld: held.count(BY_USER, request.user),
    recentRequests: situation.recentRequests,
    lastRoundRobin: situation.lastRoundRobin,
    charged: nonZero(
      policy.reservationsByPool.get(request)?.map(({ source: { id } }) => [id, held.count(BY_RESERVATION, id)]),
    ),
    underLimits: nonZero(
      limitsCounting(policy, request).map((limit) => [
        limit.scope,
        held.count(limit.scope, countedName(limit, request)),
      ]),
    ),
    minutesWaited: situation.minutesWaited || undefined,
    limits: situation.limits === "caps" ? undefined : situation.limits,
    spent:
      policy.spendingFacts.size === 0
        ? undefined
        : [
            spent.seatHours("user", request, now),
            spent.seatHours("project", request, now),
            spent.projectCost(request.project, now),
            ...servers.map((server) => spent.serverCost(server, now)),
          ],
  };
}

export function unpackSituation(
  policy: Policy,
  request: SeatRequest,
  packed: PackedSituation,
  inventory: readonly Omit<ServerState, "total">[],
): Situation {
  const { counts, charged = {}, underLimits = {}, recentRequests, lastRoundRobin } = packed;
  const servers = inventory.map((server, index) => {
    const [total = 0, consumed = 0, reserved = 0, healthy] = counts.slice(index * 4, index * 4 + 4);
    return { ...server, total, consumed, reserved, healthy: healthy === 1 };
  });
  const held = new SeatCounts();
  held.add(BY_USER, request.user, packed.userSeatsHeld);
  for (const [id, seats] of Object.entries(charged)) held.add(BY_RESERVATION, id, seats);
  const byScope = new Map(limitsCounting(policy, request).map((limit) => [limit.scope, countedName(limit, request)]));
  for (const [scope, name] of byScope) held.add(scope, name, underLimits[scope] ?? 0);
  const { minutesWaited = 0, limits = "caps" } = packed;
  const [userHours = 0, projectHours = 0, projectCost = 0, ...serverCosts] = packed.spent ?? [];
  const spent: Spent = {
    seatHours: (per) => (per === "user" ? userHours : projectHours),
    projectCost: () => projectCost,
    serverCost: (server) => serverCosts[servers.indexOf(server)] ?? 0,
  };
  return { servers, held, spent, recentRequests, lastRoundRobin, minutesWaited, limits };
}
