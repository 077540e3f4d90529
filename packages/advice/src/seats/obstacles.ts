import { addressOf, type Locale, poolLabel, type Server } from "@usher/engine";
import { messages } from "../messages.ts";
import type { PoolInGroup } from "../site.ts";
import type { Trial } from "./pool-trials.ts";

const MOST_NAMED = 3;

/** Says that no number of seats is enough, and what kept jobs waiting in a replay that had `plenty`. */
export function describeObstacles(
  { setup, pool, products, rows, poolOf }: PoolInGroup,
  server: Server,
  plenty: Trial,
  locale: Locale,
): string {
  const t = messages[locale].obstacles;
  const named = [...new Set(plenty.lateFor.flatMap(({ by }) => by ?? []))];
  const others = setup.pools.filter((other) => other !== pool && !products.has(other)).map(poolLabel);
  const asked = new Set(Array.from(rows, poolOf));
  const counted = [...products.keys()].filter(
    (each) => asked.has(each) && each.servers.some(({ total }) => total !== undefined),
  );
  const lacksSeats = plenty.lateFor.some(({ by }) => by === undefined);
  const obstacles = [
    named.length > 0 && t.rules(named.slice(0, MOST_NAMED)),
    lacksSeats && server.limit !== undefined && t.limit(server.limit),
    lacksSeats && counted.length > 0 && t.ownCounts(counted.slice(0, MOST_NAMED).map(poolLabel)),
    lacksSeats && others.length > 0 && t.otherPools(others.slice(0, MOST_NAMED)),
    (lacksSeats || plenty.totals.outside.foundNoSeat > 0) &&
      (!server.healthy || setup.events.some(({ healthy }) => !healthy)) &&
      t.outage,
  ];
  return t.sentence(
    addressOf(server),
    obstacles.filter((obstacle) => obstacle !== false),
  );
}
