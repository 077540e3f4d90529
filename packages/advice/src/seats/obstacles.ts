import { addressOf, type Locale, type PolicySet, poolLabel, type Server } from "@usher/engine";
import { messages } from "../messages.ts";
import type { PoolInGroup } from "./pool-sizer.ts";

/** Says that no number of seats is enough, and what else in this scenario can keep a job waiting. */
export function describeObstacles(
  { setup, pool }: PoolInGroup,
  server: Server,
  { rules, reservations }: PolicySet,
  locale: Locale,
): string {
  const t = messages[locale].obstacles;
  const others = setup.pools.filter((other) => other !== pool).map(poolLabel);
  const obstacles = [
    server.limit !== undefined && t.limit(server.limit),
    others.length > 0 && t.otherPools(others.slice(0, 3)),
    (!server.healthy || setup.events.some(({ healthy }) => !healthy)) && t.outage,
    rules.length + reservations.length > 0 && t.rules,
  ];
  return t.sentence(
    addressOf(server),
    obstacles.filter((obstacle) => obstacle !== false),
  );
}
