import { addressOf, type Locale, type PoolName, poolLabel } from "@usher/engine";
import type { LiveState } from "../state/live-state.ts";
import type { Inspection } from "./schemas.ts";
import { totalSeats } from "./usable-seats.ts";

export function inspectPool(state: LiveState, pool: PoolName, locale: Locale): Inspection {
  const { ledger } = state.pool(pool);
  const needed = [pool, ...ledger.draws.map(({ feature }) => ({ vendor: pool.vendor, feature }))];
  const servers = ledger.servers.map((server) => {
    const address = addressOf(server);
    const observations = needed.flatMap((each) => state.polled(each, address)?.observation ?? []);
    return {
      server: address,
      manager: server.manager,
      healthy: needed.every((each) => state.pool(each).ledger.serversNamed(address)[0]?.healthy),
      isPolled: observations.length > 0,
      problem: observations.find(({ problem }) => problem)?.problem?.[locale],
    };
  });
  return { pool: poolLabel(pool), total: totalSeats(state, pool), servers };
}
