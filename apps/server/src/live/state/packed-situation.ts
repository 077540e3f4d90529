import type { Server, Situation } from "@usher/engine";

/** A situation without what the inventory of its revision already says, since one is stored with every decision. */
export interface PackedSituation extends Omit<Situation, "servers" | "charged"> {
  charged?: Situation["charged"];
  /** For each server in turn: total, consumed, reserved, and 1 if it was healthy. */
  counts: number[];
}

export function packSituation({
  servers,
  userSeatsHeld,
  recentRequests,
  lastRoundRobin,
  charged,
}: Situation): PackedSituation {
  const counts: number[] = [];
  for (const server of servers) counts.push(server.total, server.consumed, server.reserved, server.healthy ? 1 : 0);
  return {
    counts,
    userSeatsHeld,
    recentRequests,
    lastRoundRobin,
    charged: Object.keys(charged).length > 0 ? { ...charged } : undefined,
  };
}

export function unpackSituation(
  { counts, charged = {}, ...rest }: PackedSituation,
  inventory: readonly Server[],
): Situation {
  const servers = inventory.map((server, index) => {
    const [total = 0, consumed = 0, reserved = 0, healthy] = counts.slice(index * 4, index * 4 + 4);
    return { ...server, total, consumed, reserved, healthy: healthy === 1 };
  });
  return { servers, charged, ...rest };
}
