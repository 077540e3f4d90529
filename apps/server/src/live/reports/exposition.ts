import { addressOf, DAY_MS, EXPIRY_WARNING_MS, type Pool, poolLabel, type Server } from "@usher/engine";
import { batches, paced } from "../../http/pace.ts";
import type { LiveView } from "../state/commit-group.ts";
import type { LiveState } from "../state/live-state.ts";
import { type CountedNow, countedServers } from "./counted-servers.ts";
import { shortfall, type WaitingCount } from "./stats.ts";

const POOLS_PER_CHUNK = 50;

type Reading = (server: CountedNow, now: number, pool: Pool, state: LiveState) => number | undefined;

/** A licence is good through the day of its expiry. */
const endOfDay = (date: string): number => Date.parse(date) + DAY_MS;

/** An expiry that gives no count may be of every seat. */
function expiringSeats({ expiries, total = 0 }: Server, now: number): number | undefined {
  const soon = expiries?.filter(({ date }) => Date.parse(date) <= now + EXPIRY_WARNING_MS);
  return (
    soon &&
    Math.min(
      total,
      soon.reduce((sum, { seats = total }) => sum + seats, 0),
    )
  );
}

const SERVER_GAUGES: [name: string, help: string, read: Reading][] = [
  ["usher_seats_issued", "Seats that the server has", ({ total }) => total],
  ["usher_seats_consumed", "Seats in use", ({ consumed }) => consumed],
  ["usher_seats_reserved", "Seats admitted and not yet started", ({ reserved }) => reserved],
  ["usher_seats_free", "Seats neither in use nor admitted", ({ free }) => free],
  [
    "usher_seats_shortfall",
    "Seats in use or admitted beyond the total",
    (server, _, pool, state) => shortfall(state, pool, server),
  ],
  ["usher_seats_expiring", "Seats that expire within 60 days, or have expired", expiringSeats],
  [
    "usher_licence_expiry_seconds",
    "Time until the server's first seats expire",
    ({ expiries }, now) =>
      expiries?.length ? (Math.min(...expiries.map(({ date }) => endOfDay(date))) - now) / 1000 : undefined,
  ],
  ["usher_server_healthy", "1 if the server is healthy", ({ healthy }) => Number(healthy)],
  [
    "usher_poll_age_seconds",
    "Time since the last poll began",
    (server, now, pool, state) => {
      const observation = state.polled(pool, addressOf(server))?.observation;
      return observation && (now - observation.at) / 1000;
    },
  ],
];

/** The text format escapes these three in a label's value. */
const quoted = (value: string): string =>
  `"${value.replace(/[\\"\n]/g, (found) => (found === "\n" ? "\\n" : `\\${found}`))}"`;

/**
 * The gauges of every pool and server in Prometheus's text format, a chunk at a time.
 * A large site has 300,000 of them, which prom-client could only write while everything else waited.
 */
export async function* poolGauges({ state, inForce, now }: LiveView, waiting: WaitingCount): AsyncGenerator<string> {
  async function* gauge(
    name: string,
    help: string,
    lines: (pool: Pool, series: string) => string,
  ): AsyncGenerator<string> {
    yield `\n# HELP ${name} ${help}\n# TYPE ${name} gauge\n`;
    for await (const pools of paced(batches(inForce.pools, POOLS_PER_CHUNK))) {
      yield pools.map((pool) => lines(pool, `${name}{pool=${quoted(poolLabel(pool))}`)).join("");
    }
  }

  yield* gauge("usher_jobs_waiting", "Jobs that wait for the pool", (pool, series) => `${series}} ${waiting(pool)}\n`);
  for (const [name, help, read] of SERVER_GAUGES) {
    yield* gauge(name, help, (pool, series) => {
      let lines = "";
      for (const server of countedServers(state, pool)) {
        const value = read(server, now, pool, state);
        if (value !== undefined) lines += `${series},server=${quoted(addressOf(server))}} ${value}\n`;
      }
      return lines;
    });
  }
}
