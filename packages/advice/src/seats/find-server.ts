import { addressOf, type Locale, type Pool, poolLabel, type Server, targetKeysOf, type Validated } from "@usher/engine";
import { messages } from "../messages.ts";
import type { SeatQuestion } from "./question.ts";

export interface PoolServer {
  pool: Pool;
  server: Server;
}

/** The server that a question is about. A bare host must name just one of the pool's. */
export function findServer(
  pools: readonly Pool[],
  asked: Pick<SeatQuestion, "vendor" | "feature" | "server">,
  locale: Locale,
): Validated<PoolServer> {
  const t = messages[locale];
  const pool = pools.find(({ vendor, feature }) => vendor === asked.vendor && feature === asked.feature);
  if (pool === undefined) return { ok: false, errors: [{ path: "feature", message: t.noPool(poolLabel(asked)) }] };
  const target = asked.server?.toLowerCase();
  const [server, another] =
    target === undefined
      ? pool.servers.slice(0, 1)
      : pool.servers.filter((each) => targetKeysOf(each).includes(target));
  if (server === undefined || another !== undefined)
    return { ok: false, errors: [{ path: "server", message: t.nameOneServer(pool.servers.map(addressOf)) }] };
  if (server.total !== undefined) return { ok: true, value: { pool, server } };
  return {
    ok: false,
    errors: [{ path: "feature", message: t.noOwnSeats(poolLabel(pool), t.draws(pool.draws ?? [])) }],
  };
}
