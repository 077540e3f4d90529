import { addressOf, type Pool, type PoolName } from "@usher/engine";
import type { Holder } from "@usher/simulator";
import type { LiveService } from "../live/service.ts";

type Live = Pick<LiveService, "heldSeats">;

/** The running jobs and outside checkouts of these pools. */
export function holdersNow(live: Live, pools: readonly PoolName[]): Holder[] {
  return pools.flatMap((pool) => live.heldSeats(pool)?.held ?? []);
}

/** With every seat that is held now in its counts. Undefined if the inventory lacks it. */
export function poolNow(live: Live, { vendor, feature }: PoolName): Pool | undefined {
  const seats = live.heldSeats({ vendor, feature });
  if (seats === undefined) return undefined;
  const servers = new Map(seats.servers.map((server) => [addressOf(server).toLowerCase(), { ...server }]));
  for (const { request, server: address, started } of seats.held) {
    const server = servers.get(address.toLowerCase());
    if (server) server[started ? "consumed" : "reserved"] += request.seats;
  }
  return { vendor, feature, servers: [...servers.values()] };
}
